// The sensors of the standard library: reading them, and telling each mind when one it has on
// changes.
#pragma once

#include <cstddef>
#include <mutex>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "stage/company.h"
#include "stage/renumbering.h"
#include "stage/value.h"
#include "stage/world.h"

namespace greenroom::stage {

struct BodySensor;

/// Whether the stage has a sensor of this name, whatever its types.
bool is_body_sensor(std::string_view name);

class Senses {
public:
    /// Keeps both.
    Senses(const World& world, const Company& company);

    /// Whether the program declares the sensor as the stage does.
    bool knows(gr_name sensor) const { return bound_.contains(sensor); }
    Value read(Index who, const Term& sensor) const;
    /// As a gr_read_sensor gives it: any number of threads may ask at once, and the result lasts
    /// until that thread's next call.
    gr_value answer(gr_entity who, const gr_term& sensor);
    /// The sensors that answer() has been asked for and does not know, or withholds. A mind that
    /// needs one for only a moment never switches it on, so this is the only sign of them.
    const std::set<gr_name>& strangers() const { return strangers_; }

    /// Call before the world changes, since the mind is taken to have had its answer() already.
    void switch_on(Index who, Term sensor);
    void switch_off(Index who, const Term& sensor);
    /// From now on the sensor reads `value`, whatever the world is like.
    void fix(Index who, const Term& sensor, Value value);
    /// As fix(), but only until withdraw_supplies(), and not in a save. Returns false if `who` has
    /// been supplied with too many.
    bool supply(Index who, const Term& sensor, Value value);
    void withdraw_supplies(Index who);
    std::vector<Term> switched_on(Index who) const;

    /// Sends each value that bodies have changed by moving.
    void send_movements();
    /// Sends each list that has changed, as they do only when someone comes or goes.
    void send_lists();

    /// For when the layout or the program has changed.
    void refit(const Renumbering& renumbering);
    bool is_sound(size_t members) const;
    auto fields() const { return std::tie(switched_on_, fixed_); }

private:
    struct Reading {
        Term sensor;
        Value value;

        auto fields() const { return std::tie(sensor, value); }
    };

    void bind_sensors();
    bool withholds(Index who, const Term& sensor) const;
    void send_if_changed(Index who, Reading& reading) const;

    const World& world_;
    const Company& company_;
    bool minds_have_senses_ = false;
    std::unordered_map<gr_name, const BodySensor*> bound_;
    std::vector<std::vector<Reading>> switched_on_;  ///< For each member, what it was last told.
    std::vector<std::vector<Reading>> fixed_;
    std::vector<std::vector<Reading>> supplied_;
    std::set<gr_name> strangers_;
    std::mutex strangers_mutex_;
};

}  // namespace greenroom::stage
