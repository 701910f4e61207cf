// One session of the Studio, on a production in the worker's own memory. Each call that gives text
// gives a status as HTTP numbers them, then JSON, and it lasts until the next.
#include <fmt/core.h>

#include "soccer/teams.h"
#include "studio/session.h"
#include "studio/shows/match_show.h"
#include "studio/shows/stage_show.h"

namespace {

using namespace greenroom;

struct Playground {
    explicit Playground(const char* folder) : workspace(folder, std::nullopt), session(workspace) {
        tools::Production production = workspace.open();
        std::unique_ptr<studio::Show> show =
            tools::is_a_team(production)
                ? studio::open_match(std::move(production), {}, 0, session.house(), console)
                : studio::open_stage(std::move(production), {}, session.house(), nullptr, console);
        if (!show) throw std::runtime_error("the production has errors");
        session.put_on(std::move(show), false);
        session.skip_the_prologue();
    }

    tools::Console console = tools::Console::muted();  // The page shows what is wrong.
    studio::Workspace workspace;
    studio::Session session;
};

std::optional<Playground> playground;
std::string latest_reply;

const char* keep(const studio::Reply& reply) {
    latest_reply = fmt::format("{}{}", reply.status, reply.json);
    return latest_reply.c_str();
}

}  // namespace

extern "C" {

const char* playground_open(const char* folder) {
    try {
        playground.emplace(folder);
        return keep({.json = "{}"});
    } catch (const std::exception& error) {
        return keep(studio::Reply::refusal(400, error.what()));
    }
}

// These two need a production to be open.
const char* playground_answer(const char* name, const char* body) {
    return keep(playground->session.api().answer(name, body));
}

/// Returns the milliseconds until it should be called again.
double playground_keep_time() {
    const auto due = playground->session.keep_time();
    return std::chrono::duration<double, std::milli>(due - studio::Clock::now()).count();
}
}
