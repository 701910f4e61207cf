#include "stage/surprises.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "stage/vocabulary.h"

namespace greenroom::stage {
namespace {

Surprise wrong_types(std::string_view name, std::string_view consequence) {
    return {
        fmt::format("'{}' does not have the types of the stage's own, so {}", name, consequence),
        "the standard library declares it as the stage does"};
}

std::optional<Surprise> surprise_in_sensor(gr_name sensor, std::string_view name,
                                           const Layout& layout) {
    const auto gives_it = [sensor](const Cue& cue) { return cue.term.name == sensor; };
    if (std::ranges::any_of(layout.cues, gives_it)) return std::nullopt;
    if (is_body_sensor(name)) return wrong_types(name, "it reads unknown");
    return Surprise{fmt::format("the stage has no sensor '{}', so it reads unknown", name),
                    fmt::format("a stage file can say 'give WHO {} = VALUE'", name)};
}

std::optional<Surprise> surprise_in_action(const gr_declaration& action, std::string_view name,
                                           const Layout& layout) {
    const Assumption* assumption = layout.assumption_for(action.name);
    if (assumption == nullptr && body_action_named(name) != nullptr) {
        return wrong_types(name, "it takes a second and moves nothing");
    }
    const bool has_outcome =
        assumption != nullptr && (assumption->failure || assumption->result.type != GR_UNKNOWN);
    if (action.result.type == GR_UNKNOWN || has_outcome) return std::nullopt;
    return Surprise{fmt::format("the stage cannot perform '{}', so its result is unknown", name),
                    fmt::format("a stage file can say 'assume {} gives VALUE'", name)};
}

}  // namespace

std::optional<Surprise> surprise_in(const gr_declaration& declaration, const gr_program* program,
                                    const Layout& layout, const Senses& senses) {
    const gr_name name = declaration.name;
    if (declaration.innate || body_action_for(program, name) != nullptr) return std::nullopt;
    if (senses.knows(name)) {
        return Surprise{
            fmt::format(
                "'{}' reads unknown, since with std.senses a body knows only what it senses",
                gr_name_text(program, name)),
            "use 'seen', as in 'seen(what).position'"};
    }
    return declaration.kind == GR_DECLARES_SENSOR
               ? surprise_in_sensor(name, gr_name_text(program, name), layout)
               : surprise_in_action(declaration, gr_name_text(program, name), layout);
}

}  // namespace greenroom::stage
