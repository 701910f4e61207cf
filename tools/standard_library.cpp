#include "standard_library.h"

#include <initializer_list>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

const std::map<std::string_view, std::string_view>& standard_library() {
    static const auto kScripts = [] {
        const std::initializer_list<gr_source> sources{
#include "standard_library.inc"
        };
        std::map<std::string_view, std::string_view> scripts;
        for (const gr_source& each : sources) scripts[each.path] = {each.bytes, each.size};
        return scripts;
    }();
    return kScripts;
}

}  // namespace greenroom::tools
