#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "stage/compiled.h"
#include "stage/file/stage_file.h"
#include "stage/stage.h"

namespace greenroom::stage {

inline constexpr gr_time kMs = GR_MILLISECOND;

/// A script on a stage, with a record of what was seen.
class Show : public Audience {
public:
    Show(const std::string& script, const std::string& stage_file, const Options& options = {})
        : own_program_(compiled(script)),
          program_(own_program_.get()),
          stage_(program_, layout_of(stage_file, no_files), options, *this) {}
    /// These keep `program`.
    Show(const gr_program* program, const std::string& stage_file, const FileSource& files)
        : program_(program), stage_(program_, layout_of(stage_file, files), {}, *this) {}
    Show(const gr_program* program, const std::string& stage_file, const FileSource& files,
         std::string_view save)
        : program_(program), stage_(program_, layout_of(stage_file, files), {}, *this, save) {}

    Show& play(gr_time length) {
        stage_.advance(length);
        return *this;
    }

    Stage& stage() { return stage_; }
    const gr_program* program() const { return program_; }

    std::vector<gr_time> times_of(gr_output_kind kind) const {
        std::vector<gr_time> times;
        for (const auto& [seen, time] : outputs) {
            if (seen == kind) times.push_back(time);
        }
        return times;
    }

    std::vector<std::pair<gr_output_kind, gr_time>> outputs;
    std::vector<std::string> lines;  // Each begins with its time in milliseconds.
    std::vector<std::string> warnings;

private:
    Layout layout_of(const std::string& text, const FileSource& files) const {
        if (text.empty()) return bare_layout(program());
        StageFile file = read_stage_file(program(), "play.stage", text, files);
        if (!file.layout) throw std::runtime_error(file.errors[0].rendered);
        return std::move(*file.layout);
    }

    void on_output(const gr_output& output) override {
        EXPECT_NE(output.kind, GR_OUTPUT_ERROR) << output.text;
        EXPECT_LE(outputs.empty() ? 0 : outputs.back().second, output.time);
        outputs.emplace_back(output.kind, output.time);
        if (output.kind == GR_OUTPUT_LINE)
            lines.push_back(std::to_string(output.time / kMs) + " " + output.text);
    }
    void on_cue(const Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view message,
                    std::string_view /*help*/) override {
        warnings.emplace_back(message);
    }

    Program own_program_;
    const gr_program* program_;
    Stage stage_;
};

}  // namespace greenroom::stage
