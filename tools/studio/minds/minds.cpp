#include "studio/minds/minds.h"

namespace greenroom::studio {

void serve_minds(Api& /*api*/, Playbill& /*playbill*/) {}

std::vector<Reading> read_variables(Playbill& /*playbill*/, gr_entity /*who*/) { return {}; }

}  // namespace greenroom::studio
