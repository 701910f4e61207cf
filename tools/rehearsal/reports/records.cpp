// The report as JSON Lines.
#include <nlohmann/json.hpp>

#include "json.h"
#include "rehearsal/reports/reports.h"
#include "rehearsal/reports/wording.h"

namespace greenroom::rehearsal {
namespace {

using tools::json::Json;
using tools::json::line_of;

Json placed(Json record, const Place& place) {
    record["file"] = place.file;
    record["line"] = place.line;
    record["column"] = place.column;
    return record;
}

Json record_of(const Finding& finding, const Report& report) {
    const Incident& first = finding.first;
    const Programme& programme = report.programme;
    Json record = placed({{"kind", "finding"},
                          {"name", words_for(first.kind).name},
                          {"state", finding.is_expected ? "expected"
                                    : first.is_fault    ? "fault"
                                                        : "note"},
                          {"text", first.text},
                          {"help", first.help}},
                         first.place);
    record["runs"] = finding.occasions.size();
    record["seed"] = programme.seed_of(finding.run);
    record["player"] = programme.player_of(finding.run).name;
    if (finding.has_moment()) record["t"] = tools::in_seconds(first.time);
    if (!first.who.empty()) record["who"] = first.who;
    record["others"] = finding.others;
    if (!finding.recording.empty()) record["recording"] = finding.recording;
    record["commands"] = commands_for(finding, report);
    return record;
}

}  // namespace

std::string as_records(const Report& report) {
    const Programme& programme = report.programme;
    std::string text;
    for (const RunSummary& run : report.runs) {
        text += line_of({{"kind", "run"},
                         {"seed", programme.seed_of(run.run)},
                         {"player", programme.player_of(run.run).name},
                         {"seconds", tools::in_seconds(run.length)},
                         {"curtain", run.has_curtain},
                         {"faults", run.faults}});
    }
    for (const Finding& finding : report.findings) text += line_of(record_of(finding, report));
    for (const Reach& reach : report.reaches) {
        const char* state = reach.is_missed() ? "unreached"
                            : reach.runs > 0  ? "reached"
                                              : "expected";
        text += line_of(placed({{"kind", noun_for(reach.landmark->kind)},
                                {"name", reach.landmark->name},
                                {"state", state},
                                {"runs", reach.runs}},
                               reach.landmark->place));
    }
    for (const Cost& cost : report.costs) {
        text += line_of(placed({{"kind", "cost"},
                                {"name", noun_for(cost.kind)},
                                {"text", cost.name},
                                {"evaluations", cost.evaluations},
                                {"work", cost.work}},
                               cost.place));
    }
    return text + tools::json::totals({{"runs", report.runs.size()},
                                       {"faults", report.faults()},
                                       {"unreached", report.missed()}});
}

}  // namespace greenroom::rehearsal
