// A player's side of a talk with the characters of std.talk, from a terminal or from the Studio.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "greenroom/talk.h"
#include "stage/stage.h"

namespace greenroom::tools {

/// Whether the scripts have `address` and `say`, as the stage knows them.
bool has_talk(const gr_program* program);
/// Whether its role is a kind of `Player`, which listens and never answers.
bool is_a_player(const gr_program* program, const stage::Member& member);
/// Whether its role is any other kind of `Talker`.
bool answers_talk(const gr_program* program, const stage::Member& member);

/// In any case, and with spaces for underscores. kNobody if there is no such member.
stage::Index member_called(const stage::Layout& layout, std::string_view name);

/// Whatever cannot be done is thrown as a Mistake.
class Speaker {
public:
    /// Keeps `stage`.
    Speaker(stage::Stage& stage, stage::Index me) : stage_(stage), me_(me) {}

    /// Those in the play who would answer, however far off. The nearest is first.
    std::vector<stage::Index> hearers() const;
    stage::Index hearer_called(std::string_view name) const;

    /// Puts the player beside `hearer`, unless they are near enough to talk.
    void approach(stage::Index hearer);
    /// `text` is sayable, and `hearer` must be in earshot.
    void say(stage::Index hearer, const std::string& text);

    /// What `hearer` would make of it. This and the next are null if the scripts have no words, and
    /// last until either is called again.
    const gr_understanding* understand(stage::Index hearer, std::string_view text) const;
    const gr_suggestions* suggest(stage::Index hearer, std::string_view text, size_t limit) const;

private:
    gr_dialogue dialogue(stage::Index hearer, stage::Index mind) const;

    stage::Stage& stage_;
    stage::Index me_;
};

}  // namespace greenroom::tools
