// `greenroom bind`.
#include <fmt/core.h>

#include <algorithm>

#include "bind/interface.h"
#include "commands.h"
#include "files.h"
#include "language/text.h"
#include "narrator.h"
#include "text_form.h"

namespace greenroom::tools {
namespace {

auto writer_for(const std::string& output) {
    const std::string extension = extension_of(output);
    if (extension == ".hpp" || extension == ".h" || extension == ".hh") return &bind::write_cpp;
    if (extension == ".cs") return &bind::write_csharp;
    if (extension == ".ts" || extension == ".mts") return &bind::write_typescript;
    throw Refusal(output, "there is no telling what language this should be in",
                  "end its name with .hpp, .cs or .ts");
}

std::string name_for(const BindCommand& command) {
    std::string name = command.name.value_or(std::filesystem::path(command.output).stem().string());
    const auto is_stray = [&](char c) {
        return !language::is_name_byte(c) && !(command.name && (c == '.' || c == ':'));
    };
    if (!command.name) std::ranges::replace_if(name, is_stray, '_');
    if (name.empty() || std::ranges::any_of(name, is_stray) || (name[0] >= '0' && name[0] <= '9'))
        throw Refusal(command.output, fmt::format("'{}' cannot be a name in code", name),
                      "give one with --name");
    return name;
}

}  // namespace

Exit execute(const BindCommand& command, Console& console) {
    const auto write = writer_for(command.output);
    Production production(command.path);
    for (const Problem& problem : production.problems()) console.complain(problem.rendered);
    if (production.program() == nullptr) return Exit::InputAtFault;

    std::error_code ignored;
    const std::string earlier =
        std::filesystem::exists(command.output, ignored) ? read_text_file(command.output) : "";
    if (!earlier.empty() && !plain_text(earlier).starts_with(fmt::format("// {}", bind::kOpening)))
        throw Refusal(command.output,
                      "this was not written by 'greenroom bind', so it will not be replaced",
                      "choose another name, or delete it first");
    const bind::Interface interface = bind::interface_of(production, name_for(command));
    const std::string code = in_the_form_of(earlier, write(interface));
    if (code != earlier && command.only_checks)
        throw Refusal(command.output, "this does not match the scripts",
                      "run 'greenroom bind' without --check");
    // One that is as it should be is left alone, so that the game is not built again.
    Batch batch;
    const bool has_changed = batch.add(command.output, code);
    batch.commit();
    console.print(fmt::format(
        "{} {}: {}, {}, {}\n", command.output, has_changed ? "written" : "is up to date",
        counted(interface.actions.size(), "action"), counted(interface.sensors.size(), "sensor"),
        counted(interface.events.size(), "event")));
    return Exit::Fine;
}

}  // namespace greenroom::tools
