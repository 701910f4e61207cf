// The stage measures as characters do.
#pragma once

#include "space/geometry.h"

namespace greenroom::stage {

using gr::space::Vec;
using gr::space::wrap;

}  // namespace greenroom::stage
