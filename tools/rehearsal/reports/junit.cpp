// The report as JUnit XML. Each fault is a case that has failed, and each kind of fault that never
// came up is one that has passed.
#include <fmt/core.h>

#include <algorithm>

#include "files.h"
#include "rehearsal/reports/reports.h"
#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

class Suite {
public:
    void pass(std::string_view group, std::string_view name) { add(group, name, {}, ""); }

    void fail(std::string_view group, std::string_view name, const Place& place,
              std::string_view message, std::string_view detail) {
        ++failures_;
        add(group, name, place,
            fmt::format(R"(<failure message="{}">{}</failure>)", escaped(message),
                        escaped(detail)));
    }

    void skip(std::string_view group, std::string_view name, const Place& place,
              std::string_view message) {
        ++skipped_;
        add(group, name, place, fmt::format(R"(<skipped message="{}"/>)", escaped(message)));
    }

    std::string whole(std::string_view name) const {
        return fmt::format(
            "{}\n<testsuites>\n"
            R"(  <testsuite name="{}" tests="{}" failures="{}" errors="0" skipped="{}">)"
            "\n{}  </testsuite>\n</testsuites>\n",
            tools::kJunitOpening, escaped(name), count_, failures_, skipped_, cases_);
    }

private:
    void add(std::string_view group, std::string_view name, const Place& place,
             std::string_view inside) {
        ++count_;
        cases_ +=
            fmt::format(R"(    <testcase classname="rehearse.{}" name="{}")", group, escaped(name));
        if (place.line != 0)
            cases_ += fmt::format(R"( file="{}" line="{}")", escaped(place.file), place.line);
        cases_ += fmt::format(">{}</testcase>\n", inside);
    }

    std::string cases_;
    size_t count_ = 0;
    size_t failures_ = 0;
    size_t skipped_ = 0;
};

void add_findings(Suite& suite, const KindWords& kind, const Report& report) {
    bool is_clean = true;
    for (const Finding& finding : report.findings) {
        const Incident& first = finding.first;
        if (first.kind != kind.kind) continue;
        // The name has nothing of the run in it, so that it stays the same from build to build.
        const std::string name =
            words_for(first.place) + (first.subject.empty() ? "" : " " + first.subject);
        if (!finding.is_fault()) {
            suite.skip(kind.name, name, first.place, first.text);
            continue;
        }
        is_clean = false;
        std::string detail =
            fmt::format("{} {}:\n", frequency_of(finding, report), moment_of(finding, report));
        for (const std::string& command : commands_for(finding, report)) detail += command + "\n";
        suite.fail(kind.name, name, first.place, first.text, detail);
    }
    if (is_clean && kind.kind != Kind::Warning)
        suite.pass(kind.name, fmt::format("{}: none", kind.heading));
}

}  // namespace

std::string as_junit(const Report& report) {
    const tools::RehearseCommand& command = report.programme.command;
    Suite suite;
    if (report.runs.size() < command.runs) suite.skip("runs", "Every run", {}, overview_of(report));
    for (const KindWords& kind : kKinds) add_findings(suite, kind, report);
    for (const Reach& reach : report.reaches) {
        if (!reach.is_missed()) continue;
        const Landmark& it = *reach.landmark;
        const std::string message =
            fmt::format("the {} {} was never reached", noun_for(it.kind), it.name);
        if (command.needs_all_reached) {
            suite.fail("unreached", words_for(it.place), it.place, message, "");
        } else {
            suite.skip("unreached", words_for(it.place), it.place, message);
        }
    }
    if (report.missed() == 0) suite.pass("unreached", "Never reached: none");
    return suite.whole("rehearse " + command.path);
}

}  // namespace greenroom::rehearsal
