#pragma once

#include "reason/judge.h"
#include "speech/acquaintance.h"
#include "speech/store.h"

namespace gr::speech {

/// Of the ways to take a sentence, those that cost least are its readings.
namespace cost {
/// For each utterance that has come since a thing was mentioned.
inline constexpr uint32_t kAge = 1;
/// For a thing that has not been mentioned, and as much again if it has not been met.
inline constexpr uint32_t kUnmentioned = 10;
inline constexpr uint32_t kUnlikely = 40;
inline constexpr uint32_t kSlip = 200;
inline constexpr uint32_t kWrongMark = 1000;
}  // namespace cost

/// Who is talking to whom, as one mind sees it, and what every search through a grammar shares.
class Dialogue {
public:
    struct Mention {
        Value thing;
        /// In utterances.
        uint32_t age = 0;
    };

    Dialogue(Heap& heap, Judge& own_judge, Situation& situation, const Entities& cast)
        : judge(own_judge),
          formulas(own_judge.formulas()),
          program(own_judge.program()),
          entities(cast),
          store(heap, program, cast),
          roster(heap, program, cast),
          mentions(heap),
          acquaintance(heap),
          situation_(situation) {}

    void begin(const grammar::Language& spoken, Value speaker, Value hearer);
    const grammar::Language& language() const { return *language_; }
    Heap& heap() const { return mentions.heap(); }

    /// Returns false once the work has reached its limit.
    bool spend(uint32_t amount = 1) { return (work += amount) <= work_limit; }
    bool is_spent() const { return work > work_limit; }

    /// What was said so many utterances ago, or unknown.
    Value utterance(uint32_t age) const;
    bool believes(Id relation, Key key);
    bool has_met(Value thing);
    /// Those that exist, in the roster's order. They last until begin().
    std::span<const Value> things_met();
    /// Fills in all of `acquaintance` but its nouns.
    void list_acquaintance();
    std::string_view text_of(Value text) const;
    Value make_text(std::string_view text);

    Judge& judge;
    Formulas& formulas;
    const Program& program;
    const Entities& entities;
    Store store;
    Roster roster;
    /// The latest first, and without the speaker and the hearer.
    Array<Mention> mentions;
    /// Empty unless it is suggesting.
    Acquaintance acquaintance;
    uint64_t work = 0;
    uint64_t work_limit = 0;
    /// Whether words are being chosen for the player, and not to put some meaning.
    bool is_suggesting = false;
    /// Set when a search has turned on what is believed of one thing, and not only on its kind.
    bool is_particular = false;

private:
    Situation& situation_;
    const grammar::Language* language_ = nullptr;
    Value conversation_;
    Array<Value> met_{mentions.heap()};
};

}  // namespace gr::speech
