// One of the examples, played on the real stage, and when each thing happened in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "stage/stage.h"

namespace greenroom::examples {

using Times = std::vector<gr_time>;

/// A warning counts as a failure.
Program compile_example(const std::string& name);
/// Of a file under examples/.
std::string text_of(const std::string& path);

class Performance : public stage::Audience {
public:
    /// Keeps `program`.
    Performance(const Program& program, const std::string& stage_file, uint64_t seed = 0);
    /// Carries on from a save.
    Performance(const Program& program, const std::string& stage_file, std::string_view save);

    Performance& play(gr_time length);

    /// With no `what`, for any goal or action.
    Times when(const std::string& who, gr_output_kind kind, const std::string& what = "") const;
    size_t starts(const std::string& who, const std::string& goal) const {
        return when(who, GR_GOAL_STARTED, goal).size();
    }
    size_t successes(const std::string& who, const std::string& goal) const {
        return when(who, GR_GOAL_SUCCEEDED, goal).size();
    }
    Times when_said(const std::string& who, const std::string& line) const {
        return when(who, GR_OUTPUT_LINE, line);
    }

    const stage::Stage& stage() const { return stage_; }
    /// Where it truly is.
    stage::Vec position(const std::string& who) const;

protected:
    stage::Stage& controls() { return stage_; }

    /// For each output that has a name.
    virtual void on_named(const std::string& /*who*/, const std::string& /*what*/,
                          const gr_output& /*output*/) {}

private:
    void on_output(const gr_output& output) override;
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place place, std::string_view message, std::string_view help) override;

    const gr_program* program_;
    std::map<std::tuple<std::string, gr_output_kind, std::string>, Times> history_;
    stage::Stage stage_;
};

}  // namespace greenroom::examples
