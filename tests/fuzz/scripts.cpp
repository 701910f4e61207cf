#include "fuzz/scripts.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "engine/improviser.h"

namespace fuzz {
namespace {

namespace fs = std::filesystem;

// Each is named as a module would be.
std::vector<Script> files_under(const char* folder, const char* extension) {
    const fs::path top = fs::path(GREENROOM_SOURCE_DIR) / folder;
    std::vector<Script> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
        if (entry.path().extension() != extension) continue;
        std::string name =
            entry.path().lexically_relative(top).replace_extension().generic_string();
        std::ranges::replace(name, '/', '.');
        std::ostringstream text;
        text << std::ifstream(entry.path()).rdbuf();
        files.push_back({name, text.str()});
    }
    std::ranges::sort(files, {}, &Script::name);
    return files;
}

const std::vector<Script>& woggles() {
    static const std::vector<Script> kWoggles = files_under("examples/woggles", ".role");
    return kWoggles;
}

void add_examples(const Script& page, std::vector<Script>& scripts) {
    constexpr std::string_view kOpening = "```role\n";
    int count = 0;
    for (size_t at = page.text.find(kOpening); at != std::string::npos;
         at = page.text.find(kOpening, at)) {
        at += kOpening.size();
        scripts.push_back({page.name + " " + std::to_string(++count),
                           page.text.substr(at, page.text.find("```", at) - at)});
    }
}

bool find_woggle(void* /*user*/, const char* module, gr_source* source) {
    const auto found = std::ranges::find(woggles(), module, &Script::name);
    if (found == woggles().end()) return false;
    *source = {found->name.c_str(), found->name.c_str(), found->text.data(), found->text.size()};
    return true;
}

}  // namespace

std::vector<Script> project_scripts(uint64_t generated) {
    std::vector<Script> scripts = files_under("tests/engine/scripts", ".role");
    for (const Script& page : files_under("docs", ".md")) add_examples(page, scripts);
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
