// What the names in a stage file stand for, given the scripts and the cast.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "stage/file/syntax.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// Each method throws a Mistake if there is no such meaning.
class Meaning {
public:
    /// Keeps both.
    Meaning(const gr_program* program, const Layout& layout) : program_(program), layout_(layout) {}

    const gr_program* program() const { return program_; }
    /// Zero if the scripts never mention it.
    gr_name name(std::string_view text) const;
    Index member(std::string_view text, Span span) const;
    /// `what` names the `kinds` for a message, as in "action".
    const gr_declaration& declaration(const Call& call, std::string_view what,
                                      std::initializer_list<gr_declaration_kind> kinds) const;

    /// For a goal or a variable, whose types only the engine knows.
    Term untyped_term(const Call& call) const;
    Term goal(const Call& call) const;
    Value untyped_value(const Expression& expression) const;
    Value value(const Expression& expression, const gr_parameter& wanted) const;
    /// One for each parameter, and empty where an optional one was left out.
    std::vector<std::optional<Value>> arguments(const Call& call,
                                                const gr_declaration& declaration) const;
    /// An action for a body with no mind. An argument that is left out is unknown.
    Term action(const Call& call) const;
    /// A fact, an event or a sensor, with all its arguments.
    Term complete_term(const Call& call, const gr_declaration& declaration) const;

    /// Reads what follows `at`: a point, a mark on the map, or a member that has been placed.
    Value spot(Cursor& cursor) const;
    /// Refuses what is the engine's to do or to answer.
    void check_is_not_innate(const gr_declaration& declared, Span span) const;

    Words member_names() const;

private:
    Value position_of(const Expression& expression) const;

    const gr_program* program_;
    const Layout& layout_;
};

}  // namespace greenroom::stage
