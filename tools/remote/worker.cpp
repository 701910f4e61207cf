// `greenroom worker`.
#include <stdexcept>

#include "commands.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "production.h"
#include "remote/exchange.h"

namespace greenroom::tools {

Exit execute(const WorkerCommand& command, Console& console) {
    std::optional<Production> production;
    if (command.path) {
        production.emplace(*command.path);
        for (const Problem& problem : production->problems()) console.complain(problem.rendered);
        if (production->program() == nullptr) return Exit::InputAtFault;
    }
    const jobs::ThreadPool threads(command.threads);
    const gr_nats_options nats = nats_options_for(command.nats);
    const gr_worker_options options{.size = sizeof options,
                                    .name = command.name ? command.name->c_str() : nullptr,
                                    .program = production ? production->program() : nullptr,
                                    .once = command.once,
                                    .jobs = threads.job_system()};
    catch_interruptions();
    print_note("looking for the world '" + command.nats.world.value_or("main") + "'");
    gr_error error{};
    if (gr_run_worker(&nats, &options, &error) != GR_OK) throw std::runtime_error(error.message);
    return Exit::Fine;
}

}  // namespace greenroom::tools
