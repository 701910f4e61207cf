// What the scripts declare, as a client needs to know it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "logon/messages.h"

namespace greenroom::logon {

inline std::span<const gr_parameter> parameters_of(const gr_declaration& declared) {
    return {declared.parameters, declared.parameter_count};
}
std::vector<gr_parameter> parameters_of_goal(const gr_program* program, gr_name role, gr_name goal);

/// Leaving out what is innate.
stage::Words names_declared(const gr_program* program, gr_declaration_kind kind);
/// The one that the message's `name` picks out of `choices`. Throws a Mistake.
const gr_declaration& declaration_in(const Json& message, const gr_program* program,
                                     std::string_view noun, const stage::Words& choices);

/// What an action or an event travels by: its channel or its sense, if it has one.
std::string modality_of(const gr_program* program, gr_name name);

Json describe_declarations(const gr_program* program, const stage::Words& names);
Json describe_goals(const gr_program* program, gr_name role, stage::Words names);
Json describe_enumerations(const gr_program* program);

}  // namespace greenroom::logon
