// A script and a cast, driven through the C API, with the outputs as lines of text.
#pragma once

#include <string>
#include <vector>

#include "greenroom/greenroom.hpp"

namespace engine_test {

using Lines = std::vector<std::string>;
inline constexpr gr_time kMs = GR_MILLISECOND;

struct Script {
    std::string module;
    std::string text;
};

greenroom::Compiled compile(const std::vector<Script>& scripts);
/// As main.role.
greenroom::Compiled compile(const std::string& text);
/// All the diagnostics, as they would be printed.
std::string rendered(const greenroom::Compiled& compiled);
/// The failures of the program's `test` blocks, one to a line.
std::string failures(const gr_program* program, uint64_t seed = 0);

/// Starts a thread for each job.
gr_job_system on_threads(uint32_t threads);

/// Such as "ann start walk(1)".
std::string describe(const gr_cast* cast, const gr_output& output);

class Play {
public:
    /// Throws if the script does not compile.
    explicit Play(const std::string& script, gr_cast_options options = gr_default_cast_options())
        : Play(std::vector{Script{"main", script}}, options) {}
    explicit Play(const std::vector<Script>& scripts,
                  gr_cast_options options = gr_default_cast_options());

    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(gr_program_of(cast()), text); }
    /// The arguments last as long as the play.
    gr_term term(const char* text, std::vector<gr_value> arguments = {});
    gr_entity spawn(const char* kind, const char* called);
    std::string error() const { return gr_last_error(cast()); }

    /// Steps, and gives the outputs without their times, such as "ann start walk(1)".
    Lines step(gr_time elapsed = 0, uint64_t budget = GR_UNLIMITED);
    std::string describe(const gr_output& output) const {
        return engine_test::describe(cast(), output);
    }
    /// Throws if the script does not compile. The next step swaps it in.
    void reload(const std::string& script);
    /// What the latest load or reload changed, such as "ann: restarted 'walk': ...".
    Lines changes() const;
    /// Each sentence after its line number, indented by its depth.
    std::string why(gr_entity who, const char* about = "") const;
    /// The latest action to start or be announced, and the time of the latest output.
    gr_ticket last_ticket = 0;
    gr_time last_time = 0;

private:
    greenroom::Compiled compiled_;
    greenroom::Cast cast_;
    std::vector<std::vector<gr_value>> arguments_;
};

}  // namespace engine_test
