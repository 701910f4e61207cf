#include <fmt/core.h>

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "commands.h"
#include "json.h"
#include "narrator.h"
#include "production.h"

namespace greenroom::tools {
namespace {

constexpr size_t kRowsBeforeFailure = 15;

// Runs one test, keeping its failures and what led up to the first.
class Trial {
public:
    Trial(const gr_program* program, size_t index, uint64_t seed)
        : test_(*gr_test_at(program, index)) {
        const auto on_output = [](void* self, const gr_cast* cast, const gr_output* output) {
            static_cast<Trial*>(self)->note(cast, *output);
        };
        const auto on_failure = [](void* self, gr_place place, const char* message) {
            static_cast<Trial*>(self)->failures_.push_back(error_at(place, message));
        };
        const gr_test_options options{sizeof options, seed, on_output, on_failure, this};
        passed_ = gr_run_test(program, index, &options);
    }

    bool passed() const { return passed_; }
    std::string as_json() const { return json::test(test_, failures_); }

    std::string as_text() const {
        std::string text = fmt::format("{}  {}\n", passed_ ? "ok  " : "FAIL", test_.name);
        if (passed_) return text;
        for (const Problem& failure : failures_) text += failure.rendered;
        text += rows_.empty() ? "  Nothing had happened by then.\n" : "  What happened last:\n";
        for (const std::string& row : rows_) text += row;
        return text + "\n";
    }

private:
    void note(const gr_cast* cast, const gr_output& output) {
        if (!narrator_) narrator_.emplace(cast);
        if (!failures_.empty() || !Story(Detail::All).includes(output, gr_program_of(cast))) return;
        // These outnumber the rest, and would crowd out what the character did.
        if (output.kind == GR_SENSOR_ON || output.kind == GR_SENSOR_OFF ||
            is_backstage(output, gr_program_of(cast)))
            return;
        rows_.push_back(
            narrator_->row(output.time, output.who, output.depth, narrator_->sentence_for(output)));
        if (rows_.size() > kRowsBeforeFailure) rows_.pop_front();
    }

    const gr_test& test_;
    std::optional<Narrator> narrator_;
    std::deque<std::string> rows_;
    std::vector<Problem> failures_;
    bool passed_ = false;
};

void report(const Problem& problem, bool as_json, Console& console) {
    if (as_json) {
        console.print(json::problem(problem));
    } else {
        console.complain(problem.rendered);
    }
}

}  // namespace

Exit execute(const TestCommand& command, Console& console) {
    const Production production(command.path);
    for (const Problem& problem : production.problems()) report(problem, command.json, console);
    if (production.program() == nullptr) {
        if (command.json) console.print(json::totals({{"passed", 0}, {"failed", 0}}));
        return Exit::InputAtFault;
    }

    size_t passed = 0;
    size_t failed = 0;
    for (size_t i = 0; const gr_test* test = gr_test_at(production.program(), i); ++i) {
        if (!production.has_script(test->place.path)) continue;
        if (std::string_view(test->name).find(command.filter) == std::string_view::npos) continue;
        const Trial trial(production.program(), i, command.seed);
        ++(trial.passed() ? passed : failed);
        console.print(command.json ? trial.as_json() : trial.as_text());
        console.flush();
    }

    // A misspelt filter must not pass for a clean bill of health.
    const bool missed = passed + failed == 0 && !command.filter.empty();
    if (missed) {
        const std::string message = fmt::format("no test has '{}' in its name", command.filter);
        report(error_at({command.path.c_str(), 0, 0}, message), command.json, console);
    }
    console.print(command.json ? json::totals({{"passed", passed}, {"failed", failed}})
                               : fmt::format("{} passed, {} failed\n", passed, failed));
    return failed == 0 && !missed ? Exit::Fine : Exit::InputAtFault;
}

}  // namespace greenroom::tools
