#include "space/atlas.h"
