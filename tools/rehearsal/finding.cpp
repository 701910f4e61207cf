#include "rehearsal/finding.h"

#include <string_view>

#include "narrator.h"

namespace greenroom::rehearsal {

Place kept(gr_place place) {
    return place.line == 0 ? Place{} : Place{place.path, place.line, place.column};
}

bool is_authors(gr_place place) {
    return place.line != 0 && !std::string_view(place.path).starts_with("std/");
}

std::string roughly(gr_time time) {
    constexpr gr_time kTenth = GR_SECOND / 10;
    return tools::words_for_time((time + kTenth / 2) / kTenth * kTenth);
}

}  // namespace greenroom::rehearsal
