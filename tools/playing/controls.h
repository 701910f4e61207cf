// What a player can have a body do, whether from a terminal or from the Studio.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "stage/file/mistake.h"
#include "stage/stage.h"

namespace greenroom::tools {

/// Why `name` cannot be played, if that is so.
std::optional<stage::Mistake> objection_to_playing(std::string_view name,
                                                   const stage::Layout& layout);

/// What the stage file has a body do is only for when nobody is playing it.
stage::Layout handed_over(stage::Layout layout, const std::optional<std::string>& player);

/// Whatever cannot be done is thrown as a Mistake.
class Controls {
public:
    /// Keeps `stage`. Nobody can be asked about, but can do nothing.
    Controls(stage::Stage& stage, stage::Index me) : stage_(stage), me_(me) {}

    /// Returns false if the line is nothing that it knows.
    bool obey(std::string_view line);
    void choose(std::string_view answer);
    void say(std::string_view words);
    void command(const stage::Term& goal);
    void perform(const stage::Term& action);

    /// The number or the words, if the line can only be an answer to a choice.
    std::optional<std::string_view> answer_in(std::string_view line) const;
    bool picks_an_option(std::string_view words) const;
    /// Those that the scripts declare, and that are for actors.
    stage::Words actions() const;
    stage::Words goals() const;
    /// Every word that a command may begin with.
    stage::Words verbs() const;
    bool has_mind() const;

private:
    bool say_to_someone(std::string_view words);
    void go(std::string_view where);
    void step_forward(std::string_view metres);
    void check_is_in_control() const;
    gr_name name(const char* text) const;

    stage::Stage& stage_;
    stage::Index me_;
};

}  // namespace greenroom::tools
