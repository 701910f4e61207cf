// Plays a production on the stage, and prints the hash after each second.
//
//     stroller SECONDS SEED LOAD SAVE STAGE SCRIPT...
//
// LOAD and SAVE are files, or '-' for none. They are the saves of `greenroom run`.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "stage/file/stage_file.h"
#include "stage/stage.h"

namespace {

using namespace greenroom;

class Stalls final : public stage::Audience {
    void on_output(const gr_output& /*output*/) override {}
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}
};

std::string contents_of(const std::string& path) {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(path, std::ios::binary).rdbuf()))
        throw std::runtime_error("cannot read " + path);
    return bytes.str();
}

Program compile_all(const std::filesystem::path& folder, std::span<const std::string> paths) {
    std::vector<std::pair<std::string, std::string>> scripts;
    for (const std::string& path : paths) {
        std::string module = std::filesystem::path(path)
                                 .lexically_relative(folder)
                                 .replace_extension()
                                 .generic_string();
        std::ranges::replace(module, '/', '.');
        scripts.emplace_back(module, contents_of(path));
    }
    std::vector<gr_source> sources;
    for (const auto& [module, bytes] : scripts)
        sources.push_back(
            {module.c_str(), paths[sources.size()].c_str(), bytes.data(), bytes.size()});
    Compiled compiled = compile(sources);
    if (!compiled.program)
        throw std::runtime_error(gr_diagnostic_at(compiled.diagnostics.get(), 0)->rendered);
    return std::move(compiled.program);
}

void play(const std::vector<std::string>& words) {
    const std::string& load = words.at(2);
    const std::string& save = words.at(3);
    const std::string& stage_path = words.at(4);
    const Program program =
        compile_all(std::filesystem::path(stage_path).parent_path(), std::span(words).subspan(5));
    stage::Layout layout =
        stage::read_stage_file(program.get(), stage_path, contents_of(stage_path)).layout.value();

    Stalls stalls;
    std::optional<stage::Stage> played;
    if (load == "-") {
        played.emplace(program.get(), std::move(layout),
                       stage::Options{.seed = std::stoull(words[1])}, stalls);
    } else {
        const std::string saved = contents_of(load);
        played.emplace(program.get(), std::move(layout), stage::options_of(saved), stalls, saved);
    }
    played->advance(0);
    for (int left = std::stoi(words[0]); left > 0; --left) {
        played->advance(GR_SECOND);
        std::cout << std::hex << std::setw(16) << std::setfill('0') << played->hash() << '\n';
    }
    if (save != "-") std::ofstream(save, std::ios::binary) << played->save();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        play({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
