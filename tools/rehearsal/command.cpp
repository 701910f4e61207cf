// `greenroom rehearse`.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "opening.h"
#include "rehearsal/reports/reports.h"
#include "soccer/teams.h"

namespace greenroom::rehearsal {
namespace {

namespace fs = std::filesystem;

// How far a recording goes on after its last finding, to show what came of it.
constexpr gr_time kAftermath = 5 * GR_SECOND;

/// Calls `task` for each number below `count`, lowest first, until Ctrl-C or until one throws.
void share_out(size_t count, const tools::RehearseCommand& command,
               const std::function<void(size_t)>& task) {
    const size_t wanted = command.threads.value_or(std::thread::hardware_concurrency());
    const auto threads =
        static_cast<uint32_t>(std::clamp<size_t>(std::min(wanted, count), 1, jobs::kMostThreads));
    std::atomic<size_t> next = 0;
    std::vector<std::exception_ptr> failures(threads);
    auto work = [&](uint32_t lane) {
        try {
            for (size_t each = next++; each < count && !tools::is_interrupted(); each = next++)
                task(each);
        } catch (...) {
            failures[lane] = std::current_exception();
            next = count;
        }
    };
    const jobs::ThreadPool pool(threads);
    if (const gr_job_system system = pool.job_system(); system.run != nullptr) {
        const auto job = [](void* it, uint32_t lane) { (*static_cast<decltype(work)*>(it))(lane); };
        system.run(system.user, threads, job, &work);
    } else {
        work(0);
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

Report play_every_run(const Programme& programme, tools::Console& console) {
    Progress progress("Rehearsing", programme.command.runs, programme.end, console);
    Tally tally(programme);
    std::mutex mutex;
    share_out(programme.command.runs, programme.command, [&](size_t run) {
        std::optional<Outcome> outcome = play_run(programme, run, progress);
        const std::scoped_lock lock(mutex);
        if (outcome) tally.add(run, std::move(*outcome));
    });
    return tally.finish();
}

std::string recording_for(const Programme& programme, size_t run) {
    const auto stem = [](const fs::path& path) { return path.stem().string(); };
    const tools::RehearseCommand& command = programme.command;
    std::error_code ignored;
    const std::string name =
        fmt::format("{}{}-{}-{}.recording", stem(fs::canonical(command.path, ignored)),
                    command.stage ? "-" + stem(*command.stage) : "",
                    stem(programme.player_of(run).name), programme.seed_of(run));
    return (fs::path(command.recordings) / name).string();
}

// Runs are played again for this, so that those which find nothing pay nothing.
void record_the_findings(Report& report, tools::Console& console) {
    const Programme& programme = report.programme;
    const auto needs_one = [](const Finding& it) { return it.has_moment() && !it.is_expected; };
    std::map<size_t, gr_time> last_moments;
    for (const Finding& finding : report.findings) {
        if (needs_one(finding))
            last_moments[finding.run] = std::max(last_moments[finding.run], finding.first.time);
    }
    if (last_moments.empty() || tools::is_interrupted()) return;
    std::error_code error;
    fs::create_directories(programme.command.recordings, error);
    if (error) {
        throw tools::Refusal(programme.command.recordings,
                             "cannot keep recordings here: " + error.message(),
                             "choose another folder with --recordings, or give --no-recordings");
    }
    const std::vector<std::pair<size_t, gr_time>> runs(last_moments.begin(), last_moments.end());
    Progress progress("Recording", runs.size(), programme.end, console);
    share_out(runs.size(), programme.command, [&](size_t index) {
        const size_t run = runs[index].first;
        const std::string path = recording_for(programme, run);
        const gr_time until = std::min(runs[index].second + kAftermath, programme.end);
        if (!record_run(programme, run, until, path, progress)) return;
        for (Finding& finding : report.findings) {
            if (finding.run == run && needs_one(finding)) finding.recording = path;
        }
    });
}

tools::Exit rehearse(const Programme& programme, tools::Console& console) {
    const tools::RehearseCommand& command = programme.command;
    if (command.junit) tools::check_writable(*command.junit, tools::FileKind::Junit);
    if (command.html) tools::check_writable(*command.html, tools::FileKind::Page);
    tools::catch_interruptions();
    Report report = play_every_run(programme, console);

    // Nothing that was found is lost because one file cannot be written.
    bool is_kept = true;
    const auto attempt = [&](const auto& write) {
        try {
            write();
        } catch (const tools::Refusal& refusal) {
            console.complain(refusal.what());
            is_kept = false;
        }
    };
    if (command.keeps_recordings) attempt([&] { record_the_findings(report, console); });
    console.print(command.json ? as_records(report) : as_summary(report));
    if (command.junit)
        attempt(
            [&] { write_atomically(*command.junit, tools::FileKind::Junit, as_junit(report)); });
    if (command.html)
        attempt([&] { write_atomically(*command.html, tools::FileKind::Page, as_page(report)); });
    return is_kept && !report.has_failed() ? tools::Exit::Fine : tools::Exit::InputAtFault;
}

}  // namespace
}  // namespace greenroom::rehearsal

namespace greenroom::tools {

Exit execute(const RehearseCommand& command, Console& console) {
    Production production(command.path, command.stage);
    if (is_a_team(production)) {
        throw Refusal(command.path,
                      "this is a soccer team, and a rehearsal needs a stage and its player",
                      "play practice matches with 'greenroom soccer PATH --seed N', which tells of "
                      "errors and violated assertions");
    }
    std::optional<stage::Layout> layout = set_the_stage(production, console);
    if (!layout) return Exit::InputAtFault;
    try {
        return rehearsal::rehearse(
            rehearsal::draw_up(command, production.program(), std::move(*layout)), console);
    } catch (const stage::Mistake& mistake) {
        console.complain(error_at({}, mistake.message, mistake.help).rendered);
        return Exit::WrongUsage;
    }
}

}  // namespace greenroom::tools
