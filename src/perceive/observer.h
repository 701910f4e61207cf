// Turning what a character senses into what it remembers.
#pragma once

#include "perceive/eyesight.h"
#include "perceive/onlookers.h"

namespace gr {

/// One thing that a sense has taken in.
struct Sighting {
    Value what;
    const space::Figure* figure = nullptr;
    Senses senses = 0;
    /// Whether it is as near to where it was as an image can tell.
    bool seems_still = false;
};

/// What the game has found for a character.
struct Percepts {
    struct Field {
        Value what;
        Id relation = kNone;
        /// Among the character's terms.
        Value value;
    };

    /// kNone for what it is merely to remember.
    Id sense = kNone;
    std::span<const Sighting> sightings;
    std::span<const Field> fields;
    bool is_complete = false;
};

/// What must be believed as a result. The observer itself changes no facts.
struct News {
    enum class Kind : uint8_t {
        Met,
        Shown,     // the fields that `senses` carry are to be read afresh
        Silenced,  // what only they carried is over
        Vanished,
        TurnedUp,
        Forgotten,
    };
    Kind kind = Kind::Met;
    Value what;
    Senses senses = 0;
};

/// It holds only scratch space. Each call adds to `news`, `glimpses` and `changed`, which the
/// caller clears.
class Observer {
public:
    Observer(Heap& heap, const Program& program, const World& world, Time beat);

    /// Uses each of its own senses that is due, on a world that has been refreshed.
    void look(const Outlook& outlook, Perceiver& perceiver);
    /// Takes in all that the game has found by one sense. One sighting may be of itself.
    void take(const Outlook& outlook, Perceiver& perceiver, Id sense,
              std::span<const Sighting> sightings, bool is_complete);
    /// As if it had been told. Its own senses know better.
    void learn(const Outlook& outlook, Perceiver& perceiver, Value what,
               const space::Figure& figure);

    Array<News> news;
    Array<Glimpse> glimpses;
    Reads changed = 0;
    /// When the first of those who have looked will next forget something.
    Time next_forgetting = kNever;

private:
    /// Some senses, used at one moment.
    struct Glance {
        Senses senses = 0;
        /// Whether the game has supplied them, and so their fields too.
        bool is_supplied = false;
        /// What is this far off or further may have been passed over.
        double horizon = 0;
        /// Those of them that have rendered an image.
        Senses pictured = 0;
        /// Null unless they are its own, and it is in the world.
        space::Lookout* lookout = nullptr;
    };

    Senses senses_due(const Perceiver& perceiver, Time now) const;
    Time period_of(Senses senses) const;
    void feel(Memory& self, const space::Figure* figure, Time interval);
    void look_at_images(const Outlook& outlook, Perceiver& perceiver, uint32_t attention,
                        Glance& glance);
    void absorb(const Outlook& outlook, Perceiver& perceiver, const Glance& glance);
    void refresh(const Outlook& outlook, Memory& memory, const Sighting& sighting,
                 const Glance& glance);
    void lose(Memory& memory, Senses senses, Time last);
    void locate(Memory& memory, const space::Figure& figure, Time interval, bool is_still = false);
    bool is_missing(const Outlook& outlook, const Memory& memory, const Glance& glance) const;
    bool would_be_sensed(const Outlook& outlook, const Glance& glance, Value what,
                         const space::Block& block) const;
    void survey_obstacles(const Outlook& outlook, Perceiver& perceiver, space::Lookout& lookout);
    void forget_the_stale(const Outlook& outlook, Perceiver& perceiver);

    const Program& program_;
    Time beat_;
    /// Those that say where a thing is, and those that take in only sounds.
    Senses locating_ = 0;
    Senses listening_ = 0;

    const space::Block* body_ = nullptr;
    Array<space::Reach> reaches_;
    Array<Sighting> sightings_;
    Array<Memory> arrivals_;
    space::Survey::Scratch scratch_;
    Eyesight eyesight_;
};

}  // namespace gr
