// A practice match of scripts that a test writes, and what their players say.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "soccer/match.h"
#include "soccer/player/player.h"

namespace greenroom::soccer {

/// `body` is the inside of the role Player.
inline SharedProgram team_of(const std::string& body) {
    const std::string script = "use std.soccer\nrole Player extends Footballer:\n" + body;
    const gr_source source{"team", "team.role", script.data(), script.size()};
    Compiled compiled = compile({&source, 1});
    if (!compiled.program)
        throw std::runtime_error(gr_diagnostic_at(compiled.diagnostics.get(), 0)->rendered);
    return std::move(compiled.program);
}

class Sideline : public Audience {
public:
    std::vector<std::string> lines;
    std::vector<std::string> calls;

    void on_output(const gr_output& output) override {
        if (output.kind == GR_OUTPUT_LINE) lines.emplace_back(output.text);
        if (output.kind == GR_OUTPUT_ERROR)
            ADD_FAILURE() << output.place.line << ": " << output.text;
    }
    void on_call(std::string_view word) override { calls.emplace_back(word); }

    bool has_heard(std::string_view what) const {
        return std::ranges::count(lines, what) + std::ranges::count(calls, what) > 0;
    }

    /// Returns whether that line or call came in time.
    bool play_until(Match& match, std::string_view what, int most_cycles) const {
        for (int i = 0; i < most_cycles && !has_heard(what); ++i) match.play_cycle();
        return has_heard(what);
    }
};

}  // namespace greenroom::soccer
