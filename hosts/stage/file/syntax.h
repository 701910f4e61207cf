// Values and calls as they are written, before it is known what their names stand for.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "stage/file/cursor.h"
#include "stage/layout.h"
#include "stage/value.h"

namespace greenroom::stage {

struct Expression {
    Span span;
    Value value;                    ///< For a list, only the type.
    std::string_view name;          ///< If it is a name, in which case it has no value yet.
    std::vector<Expression> items;  ///< Of a list.
    std::string_view label;         ///< In `speed: 2`, "speed".
};

struct Call {
    Span span;
    Span name_span;
    std::string_view name;
    std::vector<Expression> arguments;
};

Expression read_expression(Cursor& cursor);
/// `name`, or `name(arguments)`. `what` is for the message if there is no name.
Call read_call(Cursor& cursor, std::string_view what);
/// `(x, y)`, which must be on the stage, or the name of a mark on the map.
Vec read_position(Cursor& cursor, const Layout& layout);
/// Gives nothing if the map has no mark of that name.
std::optional<Vec> find_mark(std::string_view name, Span span, const Layout& layout);
/// A name, or `(red, green, blue)`.
Vec read_colour(Cursor& cursor);

}  // namespace greenroom::stage
