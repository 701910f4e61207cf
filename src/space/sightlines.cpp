#include "space/sightlines.h"
