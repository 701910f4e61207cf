#include "studio/files/syntax_trees.h"

#include <cstdint>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "greenroom/syntax.h"
#include "standard_library.h"

namespace greenroom::studio {
namespace {

/// For each offset in bytes, the offset as JavaScript counts it.
std::vector<uint32_t> utf16_offsets(std::string_view text) {
    std::vector<uint32_t> offsets{0};
    for (const char each : text) {
        const auto byte = static_cast<uint8_t>(each);
        const uint32_t units = (byte & 0xc0) == 0x80 ? 0 : byte >= 0xf0 ? 2 : 1;
        offsets.push_back(offsets.back() + units);
    }
    return offsets;
}

struct TreeGrower {
    const std::function<std::string(std::string_view)>& file_of;
    Json scripts = Json::array();
    std::vector<uint32_t> offsets;
    /// The latest node at each depth.
    std::vector<Json*> lineage;
    bool is_standard = false;

    void begin_script(const gr_syntax& script) {
        const std::string_view text(script.script, script.end);
        offsets = utf16_offsets(text);
        is_standard = tools::standard_library().contains(script.name);
        scripts.push_back({{"file", file_of(script.name)},
                           {"text", text},
                           {"isStandard", is_standard},
                           {"words", Json::array()},
                           {"children", Json::array()}});
        lineage = {&scripts.back()};
    }

    void add(const gr_syntax& node) {
        if (node.depth == 0) return begin_script(node);
        if (node.depth > lineage.size()) return;
        lineage.resize(node.depth);
        const std::string_view kind = node.kind;
        // Most of a reply would be the insides of the standard library, which cannot be edited.
        if (is_standard && (kind == "word" || kind == "block")) return;
        if (kind == "word")
            return scripts.back()["words"].push_back({offsets[node.begin], offsets[node.end]});

        Json& siblings = (*lineage.back())["children"];
        siblings.push_back(
            {{"kind", kind}, {"from", offsets[node.begin]}, {"to", offsets[node.end]}});
        Json& added = siblings.back();
        if (*node.name != '\0') added["name"] = kind == "use" ? file_of(node.name) : node.name;
        if (node.name_begin != node.begin) added["nameAt"] = offsets[node.name_begin];
        if (*node.label != '\0') added["label"] = node.label;
        if (*node.type != '\0') added["type"] = node.type;
        lineage.push_back(&added);
    }
};

}  // namespace

Json syntax_trees(const gr_compile_options& scripts,
                  const std::function<std::string(std::string_view)>& file_of) {
    TreeGrower grower{file_of};
    const auto visit = [](void* user, const gr_syntax* node) {
        static_cast<TreeGrower*>(user)->add(*node);
        return true;
    };
    if (gr_for_each_syntax(&scripts, visit, &grower) != GR_OK) return Json::array();
    return std::move(grower.scripts);
}

}  // namespace greenroom::studio
