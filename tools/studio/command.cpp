// `greenroom studio`.
#include <fmt/core.h>

#include <filesystem>

#include "commands.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "studio/session.h"
#include "studio/shows/stage_show.h"
#include "studio/web/browser.h"
#include "studio/web/server.h"

namespace greenroom::tools {

Exit execute(const StudioCommand& command, Console& console) {
    const jobs::ThreadPool threads(command.threads);
    studio::Workspace workspace(command.path, command.stage);
    studio::Session session(workspace);
    std::unique_ptr<studio::Show> show = studio::open_stage(
        workspace.open(), {.seed = command.seed.value_or(0), .jobs = threads.job_system()},
        session.house(), console);
    if (!show) return Exit::InputAtFault;
    session.put_on(std::move(show), command.starts_paused);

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
