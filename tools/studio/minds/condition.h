// A condition that a user has typed, to be tested on characters from outside.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "greenroom/inspect.h"
#include "studio/playbill.h"

namespace greenroom::studio {

class Condition {
public:
    /// Throws a Rejection that says what is wrong, if it means nothing in the role of `who` or,
    /// without that, in the role of any character.
    Condition(Playbill& playbill, std::string text, const std::optional<std::string>& who);

    /// Changes nothing in the cast. False for a character to whom it means nothing. It is called
    /// for every character twenty times a second, and must follow a reload or another cast.
    bool holds_for(Playbill& playbill, gr_entity who);

private:
    struct Mention {
        std::string name;
        gr_entity entity;
    };

    void compile(Playbill& playbill);
    bool is_current(Playbill& playbill) const;

    std::string text_;
    std::string role_;  ///< Empty for every role.
    std::vector<Mention> mentions_;
    std::shared_ptr<const gr_condition> compiled_;
    const gr_program* hopeless_ = nullptr;  ///< The latest that it would not compile for.
};

}  // namespace greenroom::studio
