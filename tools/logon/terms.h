// Values from JSON, in the forms that `run --json` writes. Only the declared type can tell a time
// from a number, or a name from text. Whatever does not fit is thrown as a Mistake.
#pragma once

#include <span>

#include "logon/messages.h"

namespace greenroom::logon {

/// `type` is as a script writes it.
stage::Value read_value(const stage::Stage& stage, const Json& value, std::string_view type,
                        std::string_view what);

/// From the message's `args`. Those that are optional may be left off the end, unless `is_whole`.
stage::Term read_term(const stage::Stage& stage, const Json& message, gr_name name,
                      std::span<const gr_parameter> parameters, bool is_whole);

}  // namespace greenroom::logon
