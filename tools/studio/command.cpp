// `greenroom studio`.
#include <fmt/core.h>

#include <filesystem>

#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "remote/host.h"
#include "soccer/teams.h"
#include "studio/session.h"
#include "studio/shows/match_show.h"
#include "studio/shows/replay_show.h"
#include "studio/shows/stage_show.h"
#include "studio/web/browser.h"
#include "studio/web/server.h"
#include "translations.h"

namespace greenroom::tools {
namespace {

// Any other file is taken for a script, and the compiler says what is wrong with it.
bool is_for_replay(const StudioCommand& command) {
    std::error_code ignored;
    if (command.game) return true;
    if (!std::filesystem::is_regular_file(*command.path, ignored)) return false;
    const FileKind kind = InputFile(*command.path).kind();
    return kind != FileKind::Other && kind != FileKind::Empty;
}

constexpr const char* kLeaveOutFixture = "leave out --against and --unopposed";

bool is_given(const Fixture& fixture) { return fixture.against || fixture.is_unopposed; }

void check_options(const StudioCommand& command, bool is_replay) {
    const std::string& subject = command.game ? *command.game : *command.path;
    std::error_code ignored;
    if (!is_replay && command.scripts) {
        throw Refusal(subject, "--scripts is only for a recording or a game",
                      "leave it out: a production has its own");
    }
    if (is_replay && command.seed)
        throw Refusal(subject, "--seed cannot change a recording or a game", "leave it out");
    if (is_replay && is_given(command.fixture))
        throw Refusal(subject, "a recording or a game has had its opponents", kLeaveOutFixture);
    if (is_replay && command.hosting.nats.url)
        throw Refusal(subject, "a recording is replayed in this process", "leave out --nats");
    if (command.scripts && !std::filesystem::exists(*command.scripts, ignored))
        throw Refusal(*command.scripts, "there is no such file or folder");
}

std::unique_ptr<studio::Show> open_production(Production production, const StudioCommand& command,
                                              gr_job_system jobs, studio::House house, Host* host,
                                              Console& console) {
    const uint64_t seed = command.seed.value_or(0);
    if (!is_a_team(production) && !is_given(command.fixture))
        return studio::open_stage(std::move(production), {.seed = seed, .jobs = jobs}, house, host,
                                  console);
    if (host != nullptr)
        throw Refusal(*command.path, "a soccer team thinks in this process", "leave out --nats");
    if (command.stage)
        throw Refusal(*command.path, "a soccer team plays on the pitch", "leave out --stage");
    return studio::open_match(std::move(production), command.fixture, seed, house, console);
}

void find_the_moment(const StudioCommand& command, bool is_replay, studio::Session& session) {
    const std::string& subject = command.game ? *command.game : *command.path;
    if (command.at) {
        const gr_time reached = session.skip_to(*command.at);
        if (reached != *command.at && !is_interrupted()) {
            throw Refusal(subject,
                          fmt::format("it {} at {}, so there is no {}",
                                      reached < *command.at ? "ends" : "begins",
                                      words_for_time(reached), words_for_time(*command.at)));
        }
    } else if (!is_replay) {
        session.skip_the_prologue();
    }
    try {
        if (command.who) session.open_on(*command.who);
    } catch (const studio::Rejection& rejection) {
        throw Refusal(subject, rejection.what(), rejection.help());
    }
}

}  // namespace

Exit execute(const StudioCommand& command, Console& console) {
    const bool is_replay = is_for_replay(command);
    check_options(command, is_replay);
    const jobs::ThreadPool threads(command.threads);
    studio::Workspace workspace(is_replay ? command.scripts : command.path, command.stage);
    std::optional<Host> host;
    if (command.hosting.nats.url) host.emplace(command.hosting, threads.job_system());
    studio::Session session(workspace);
    if (host) {
        session.house().playbill.worker_of = [&host](const gr_cast* cast, gr_entity who) {
            return host->worker_of(cast, who);
        };
    }
    session.house().playbill.translation = open_translation(
        command.translation,
        command.translation && workspace.path() ? workspace.open().program() : nullptr, console);
    std::unique_ptr<studio::Show> show;
    if (command.game) {
        show = studio::attach_to_game(*command.game, session.house(), threads.job_system());
    } else if (is_replay) {
        show = studio::open_replay(*command.path, session.house(), threads.job_system());
    } else {
        show = open_production(workspace.open(), command, threads.job_system(), session.house(),
                               host ? &*host : nullptr, console);
    }
    if (!show) return Exit::InputAtFault;
    session.put_on(std::move(show), command.starts_paused || command.at);
    find_the_moment(command, is_replay, session);

    studio::Listening listening{.port = command.port};
    listening.host = command.host.value_or(listening.host);
    studio::Server server(listening, session.api());
    catch_interruptions();
    const bool is_opened = command.opens_browser && studio::open_in_browser(server.invitation());
    console.print(fmt::format("{} {}\nCtrl-C ends it.\n",
                              is_opened ? "The Studio is opening at" : "Open the Studio at",
                              server.address()));
    console.flush();
    while (!is_interrupted()) server.serve_until(session.keep_time());
    return Exit::Fine;
}

}  // namespace greenroom::tools
