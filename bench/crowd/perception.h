// What each engine of the crowd workload does.
#pragma once

#include <memory>

#include "crowd/town.h"
#include "remote/send_on_tour.h"

namespace bench::crowd {

enum Sense : uint32_t { Vision, Hearing, Touch, SixthSense, SenseCount };

struct Percept {
    uint32_t person = 0;
    /// A bit for each Sense.
    uint32_t senses = 0;
};

class Perception {
public:
    virtual ~Perception() = default;

    /// `town` is kept.
    virtual void create(const Town& town) = 0;
    /// Has everyone sense the town as it now is.
    virtual void sense() = 0;
    /// Whom that person is sensing, in order. It is not timed.
    virtual std::vector<Percept> percepts_of(uint32_t person) const = 0;
    /// Whether a step's cost depends on those before it.
    virtual bool has_memory() const { return false; }
};

std::unique_ptr<Perception> make_greenroom_perception();
std::unique_ptr<Perception> make_greenroom_perception_on_tour(const SendOnTour& send);
std::unique_ptr<Perception> make_all_pairs();
std::unique_ptr<Perception> make_near_lists();

}  // namespace bench::crowd
