#include "fuzz/scripts.h"

#include <algorithm>

#include "engine/improviser.h"

namespace fuzz {
namespace {

const std::vector<Script>& woggles() {
    static const std::vector<Script> kWoggles = engine_test::scripts_under("examples/woggles");
    return kWoggles;
}

bool find_woggle(void* /*user*/, const char* module, gr_source* source) {
    const auto found = std::ranges::find(woggles(), module, &Script::name);
    if (found == woggles().end()) return false;
    *source = {found->name.c_str(), found->name.c_str(), found->text.data(), found->text.size()};
    return true;
}

}  // namespace

std::vector<Script> project_scripts(uint64_t generated) {
    std::vector<Script> scripts = engine_test::scripts_under("tests/engine/scripts");
    for (const Script& example : engine_test::manual_examples()) scripts.push_back(example);
    for (const Script& woggle : woggles()) scripts.push_back({woggle.name, "use " + woggle.name});
    for (uint64_t seed = 0; seed < generated; ++seed)
        scripts.push_back(
            {"generated " + std::to_string(seed), engine_test::improvise_script(seed)});
    return scripts;
}

greenroom::Compiled compile(std::string_view text) {
    const size_t split = std::min(text.size(), text.find('\f'));
    std::vector<gr_source> sources{{"main", "main.role", text.data(), split}};
    if (split < text.size())
        sources.push_back({"other", "other.role", &text[split] + 1, text.size() - split - 1});
    return greenroom::compile(sources, find_woggle);
}

std::string saved(const gr_program* program) {
    std::string file;
    gr_save_program(program, greenroom::sink(file));
    return file;
}

}  // namespace fuzz
