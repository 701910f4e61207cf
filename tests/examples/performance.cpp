#include "examples/performance.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "stage/file/stage_file.h"

namespace greenroom::examples {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExamples = GREENROOM_ROOT "/examples";

stage::Layout layout_of(const gr_program* program, const std::string& stage_file) {
    stage::StageFile file = stage::read_stage_file(program, "example.stage", stage_file);
    if (!file.layout) throw std::runtime_error(file.errors[0].rendered);
    return std::move(*file.layout);
}

}  // namespace

std::string text_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(fs::path(kExamples) / path, std::ios::binary).rdbuf();
    return text.str();
}

Program compile_example(const std::string& name) {
    const fs::path folder = fs::path(kExamples) / name;
    std::vector<fs::path> paths;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".role") paths.push_back(entry.path());
    }
    std::ranges::sort(paths);

    std::deque<std::string> texts;
    std::vector<gr_source> sources;
    for (const fs::path& path : paths) {
        std::string dotted = path.lexically_relative(folder).replace_extension().generic_string();
        std::ranges::replace(dotted, '/', '.');
        const std::string& module = texts.emplace_back(std::move(dotted));
        const std::string& bytes = texts.emplace_back(text_of(path));
        sources.push_back({module.c_str(), path.c_str(), bytes.data(), bytes.size()});
    }
    Compiled result = compile(sources);
    if (const gr_diagnostic* first = gr_diagnostic_at(result.diagnostics.get(), 0)) {
        throw std::runtime_error(first->rendered);
    }
    return std::move(result.program);
}

Performance::Performance(const Program& program, const std::string& stage_file, uint64_t seed)
    : program_(program.get()), stage_(program_, layout_of(program_, stage_file), {seed}, *this) {}

Performance::Performance(const Program& program, const std::string& stage_file,
                         std::string_view save)
    : program_(program.get()),
      stage_(program_, layout_of(program_, stage_file), stage::options_of(save), *this, save) {}

Performance& Performance::play(gr_time length) {
    stage_.advance(length);
    return *this;
}

Times Performance::when(const std::string& who, gr_output_kind kind,
                        const std::string& what) const {
    const auto found = history_.find({who, kind, what});
    return found == history_.end() ? Times{} : found->second;
}

stage::Vec Performance::position(const std::string& who) const {
    return stage_.world()[stage_.layout().find(who)].pose.position;
}

void Performance::on_output(const gr_output& output) {
    EXPECT_NE(output.kind, GR_OUTPUT_ERROR) << output.text;
    const bool is_line = output.kind == GR_OUTPUT_LINE;
    if (!is_line && output.term.name == 0) return;
    const std::string who = gr_entity_name(stage_.company().cast(), output.who);
    const std::string what = is_line ? output.text : gr_name_text(program_, output.term.name);
    history_[{who, output.kind, what}].push_back(output.time);
    history_[{who, output.kind, ""}].push_back(output.time);
    on_named(who, what, output);
}

void Performance::on_warning(gr_place /*place*/, std::string_view message,
                             std::string_view /*help*/) {
    ADD_FAILURE() << message;
}

}  // namespace greenroom::examples
