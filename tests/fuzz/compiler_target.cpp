// Any bytes, as a script. What compiles must load from a file, and behave the same either way.
#include "fuzz/exercise.h"
#include "fuzz/scripts.h"
#include "fuzz/targets.h"

namespace fuzz {

bool run_compiler(std::string_view input) {
    const greenroom::Compiled compiled = compile(input);
    bool has_errors = false;
    for (size_t i = 0; const gr_diagnostic* next = gr_diagnostic_at(compiled.diagnostics.get(), i);
         ++i) {
        has_errors |= next->is_error;
        insist(std::string_view(next->rendered).find(next->message) != std::string_view::npos,
               "a diagnostic shows its message", next->rendered);
    }
    insist(has_errors == !compiled.program, "a script gives either a program or an error");
    if (has_errors) return false;

    const std::string file = saved(compiled.program.get());
    gr_error error{};
    const greenroom::Program loaded = greenroom::load_program(file, &error);
    insist(loaded != nullptr, "whatever compiles can be loaded", error.message);
    insist(saved(loaded.get()) == file, "a loaded program saves as the same bytes");

    const uint64_t seed = gr::hash_text(input);
    const greenroom::Cast original = populated_cast(compiled.program.get(), seed);
    const greenroom::Cast twin = populated_cast(loaded.get(), seed);
    insist(exercise(original.get(), seed) == exercise(twin.get(), seed),
           "a loaded program behaves as the compiled one does");

    const gr_status status = gr_load(twin.get(), greenroom::bytes(greenroom::save(original.get())));
    insist(status == GR_OK, "a save loads", gr_last_error(twin.get()));
    insist(exercise(original.get(), ~seed) == exercise(twin.get(), ~seed),
           "a save goes on under the loaded program as it would have under the compiled one");
    return true;
}

std::vector<std::string> compiler_seeds() {
    std::vector<std::string> seeds;
    for (Script& script : project_scripts(4)) seeds.push_back(std::move(script.text));
    seeds.emplace_back(
        "use other\nrole Heir extends Base(2):\n    to g(): say f(n)\n\f"
        "function f(x: Number) = \"{x}\"\nrole Base(n: Number):\n    goal g()\n    to g(): wait\n");
    return seeds;
}

}  // namespace fuzz
