#include "rehearsal/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "rehearsal/sources.h"

namespace greenroom::rehearsal {
namespace {

void add_occasion(Finding& finding, size_t run, const Incident& incident) {
    if (finding.occasions.empty()) {
        finding.first = incident;
        finding.run = run;
    }
    if (finding.occasions.empty() || finding.occasions.back().first != run)
        finding.occasions.emplace_back(run, incident.time);
    if (!incident.who.empty() && incident.who != finding.first.who)
        finding.others.insert(incident.who);
}

}  // namespace

size_t Report::faults() const { return std::ranges::count_if(findings, &Finding::is_fault); }

size_t Report::missed() const { return std::ranges::count_if(reaches, &Reach::is_missed); }

uint64_t Report::total_work() const {
    uint64_t total = 0;
    for (const Cost& cost : costs) total += cost.work;
    return total;
}

Tally::Tally(const Programme& programme) : report_{programme} {
    for (const Landmark& landmark : programme.landmarks) report_.reaches.push_back({&landmark});
}

void Tally::add(size_t run, Outcome outcome) {
    early_.emplace(run, std::move(outcome));
    for (; !early_.empty() && early_.begin()->first == next_run_; ++next_run_) {
        take(next_run_, early_.begin()->second);
        early_.erase(early_.begin());
    }
}

void Tally::take(size_t run, const Outcome& outcome) {
    report_.runs.push_back({run, outcome.length, outcome.has_curtain});
    for (const Incident& each : outcome.incidents)
        add_occasion(findings_[{each.kind, each.place, each.subject}], run, each);
    for (const Record& record : outcome.records) take(run, record);
    for (Reach& reach : report_.reaches) {
        if (outcome.reached.at(reach.landmark->index) && reach.runs++ == 0)
            reach.runs_needed = report_.runs.size();
    }
    for (const Cost& cost : outcome.costs) {
        const auto [entry, is_new] = costs_.try_emplace({cost.place, cost.kind}, cost);
        if (is_new) continue;
        entry->second.evaluations += cost.evaluations;
        entry->second.work += cost.work;
    }
    report_.shown.add(outcome.shown);
}

void Tally::take(size_t run, const Record& record) {
    Career& career = careers_[record.goal];
    if (career.record.failures == 0) career.record.cause = record.cause;
    career.record.failures += record.failures;
    career.record.has_ended_well |= record.has_ended_well;
    if (record.failures > 0 && !career.record.has_ended_well)
        add_occasion(career.finding, run, record.first_failure);
}

void Tally::find_goals_that_always_fail() {
    const auto always_fails = [this](const GoalKey& goal) {
        const auto found = careers_.find(goal);
        return found != careers_.end() && !found->second.record.has_ended_well &&
               found->second.record.failures >= report_.programme.command.thresholds.failures;
    };
    for (const auto& [goal, career] : careers_) {
        // Whatever needs such a goal fails with it, and would only bury the cause.
        if (!always_fails(goal) || always_fails(career.record.cause)) continue;
        Finding& finding = report_.findings.emplace_back(career.finding);
        finding.first.text =
            fmt::format("{} has never succeeded, in {} tries. At first, {}", finding.first.about,
                        career.record.failures, finding.first.text);
    }
}

Report Tally::finish() {
    for (const auto& [run, outcome] : early_) take(run, outcome);
    for (auto& entry : findings_) report_.findings.push_back(std::move(entry.second));
    find_goals_that_always_fail();

    Sources sources;
    for (Reach& reach : report_.reaches) reach.is_expected = sources.expects(reach.landmark->place);
    for (Finding& finding : report_.findings) {
        finding.is_expected = sources.expects(finding.first.place);
        if (!finding.is_fault()) continue;
        for (const auto& occasion : finding.occasions)
            ++std::ranges::lower_bound(report_.runs, occasion.first, {}, &RunSummary::run)->faults;
    }
    std::ranges::stable_sort(report_.findings, {}, [](const Finding& finding) {
        return std::pair(!finding.is_fault(), finding.first.kind);
    });
    for (auto& entry : costs_) {
        Cost& cost = report_.costs.emplace_back(std::move(entry.second));
        if (cost.name.empty()) cost.name = sources.text_of(cost.place);
    }
    std::ranges::stable_sort(report_.costs, std::greater(), &Cost::work);
    return std::move(report_);
}

}  // namespace greenroom::rehearsal
