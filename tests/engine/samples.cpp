#include "engine/samples.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace engine_test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

std::vector<Sample> files_under(const char* folder, const char* extension) {
    const fs::path top = fs::path(GREENROOM_SOURCE_DIR) / folder;
    std::vector<Sample> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
        if (entry.path().extension() != extension) continue;
        std::string name =
            entry.path().lexically_relative(top).replace_extension().generic_string();
        std::ranges::replace(name, '/', '.');
        files.push_back({name, text_of(entry.path())});
    }
    std::ranges::sort(files, {}, &Sample::name);
    return files;
}

}  // namespace

std::vector<Sample> scripts_under(const char* folder) { return files_under(folder, ".role"); }

std::vector<Sample> manual_examples() {
    constexpr std::string_view kOpening = "```role\n";
    std::vector<Sample> pages = files_under("docs", ".md");
    pages.push_back({"README", text_of(fs::path(GREENROOM_SOURCE_DIR) / "README.md")});
    std::vector<Sample> examples;
    for (const auto& [name, page] : pages) {
        int count = 0;
        for (size_t at = page.find(kOpening); at != std::string::npos;
             at = page.find(kOpening, at)) {
            at += kOpening.size();
            examples.push_back(
                {name + "_" + std::to_string(++count), page.substr(at, page.find("```", at) - at)});
        }
    }
    return examples;
}

}  // namespace engine_test
