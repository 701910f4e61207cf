#pragma once

#include "speech/lexicon.h"
#include "speech/meanings.h"

namespace gr::speech {

/// Runs a grammar backwards, depth first. It takes up each goal once what that means is known, so
/// one rule serves whichever of its parts is the one that settles the others. Guards have no words,
/// so the chart has them tested here too.
class Generator {
public:
    /// The parts of a rule that are yet to be done.
    struct Remainder {
        const grammar::Rule* rule = nullptr;
        /// Where its cells start in the store.
        Id base = 0;
        /// A bit for each part.
        uint32_t done = 0;
    };

    Generator(Dialogue& dialogue, Lexicon& lexicon, Meanings& meanings)
        : dialogue_(dialogue),
          store_(dialogue.store),
          lexicon_(lexicon),
          meanings_(meanings),
          tasks_(dialogue.heap()) {}

    // generator.cpp
    /// Gives each way to say a meaning, with the id of the line if it is a written one.
    bool each_sentence(Id meaning, Next<std::string_view, Symbol> next);
    /// Whether there are words for all of these together. Each is inside the next.
    bool can_finish(std::span<const Remainder> remainders, Next<> next);

    // guards.cpp
    /// Whether enough is known for it to be worth doing now.
    bool is_ready(const grammar::Part& part, Id goal) const;
    /// Gives the cost of each way in which a guard holds.
    bool test(const grammar::Part& guard, Id goal, Next<uint32_t> next);

private:
    struct Task {
        const grammar::Part* part = nullptr;
        Id goal = kNone;
        /// Among those that are still to be done.
        Id next = kNone;
        Id parent = kNone;
        uint32_t depth = 0;
        /// The rule or the entry that has been chosen for it.
        Id choice = kNone;
        Id first_part = kNone;
        bool is_silent = false;
    };
    /// A sentence being written out.
    struct Page {
        TextBuilder text;
        TextBuilder piece;
        /// A `before` that the next letter must satisfy.
        Id condition = kNone;
        bool is_spoilt = false;
    };

    // generator.cpp
    bool run(const grammar::Part& part, Id goal, Next<> next);
    /// `head` is a task that stands before those that are to be done.
    bool solve(Id head, Next<> done);
    /// Returns the task before the one that is to be done next.
    Id choose(Id head) const;
    uint32_t definiteness(const Task& task) const;
    bool expand(Id task, Id before, Next<> next);
    bool inflect(Id task, Id before, Next<> next);
    void add_parts(const Remainder& remainder, Id parent, Id before, uint32_t depth);
    bool is_worth_trying(Id rule, Id task) const;
    void write(Id task, Page& page);

    // guards.cpp
    bool test_plainly(const grammar::Part& guard, Id goal, Next<uint32_t> next);
    bool test_aid(grammar::Aid aid, Id goal, Next<uint32_t> next);
    bool each_group(Id term, Next<uint32_t> next);
    bool holds(grammar::Aid aid, Id goal);
    bool each_thing(Id term, Next<uint32_t> next);
    bool is_multiple(Id goal);

    Dialogue& dialogue_;
    Store& store_;
    Lexicon& lexicon_;
    Meanings& meanings_;
    Array<Task> tasks_;
};

}  // namespace gr::speech
