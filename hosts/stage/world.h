// The physical side of the stage: every figure, and the passing of time. It knows nothing of minds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "stage/figure.h"
#include "stage/motion.h"
#include "stage/terrain.h"

namespace greenroom::stage {

/// Something that has just happened to an act.
struct News {
    enum class Kind : uint8_t { Began, Landed, NearlyDone, Done, Failed };

    Kind kind = Kind::Began;
    Index who = kNobody;
    Act act;  ///< Its target is whoever was run into, if a slide or a move was blocked.
};

class World {
public:
    World(Terrain terrain, Physics physics, std::vector<Figure> figures, Scenery scenery = {});

    /// `at` may be a little in the past. An act that was using the same part of the body is
    /// interrupted, unless it is a jump in mid-air, in which case the new one fails.
    void begin(Index who, const Order& order, gr_time at);
    /// Leaves the body as it is, without a word. One in mid-air still comes down.
    void cancel(Index who, gr_ticket ticket);
    void announce_jump(Index who, gr_ticket ticket, Vec aim) {
        figures_[who].announced_jump = ticket;
        figures_[who].announced_aim = aim;
    }
    void remove(Index who);
    /// Puts a figure that is not present on the ground there.
    void enter(Index who, Vec position);
    /// Moves a figure there at once, or as near as there is room. Whatever its legs were doing
    /// fails.
    void put(Index who, Vec point);
    /// For a body that something else is moving. It may be in the air, or in anything's way.
    void place(Index who, Vec point, double heading);
    /// What begin() would have the body do.
    Act plan(Index who, const Order& order) const {
        return plan_act(surroundings(), who, order, now_);
    }
    void take_off(Index who);
    void bring_on(Index who);
    /// Pushes `whom` straight away from `who`, if it can be reached. A walk carries on from there.
    Failure shove(Index who, Index whom, double metres);
    void set_mask(Index who, std::string mask) { figures_[who].mask = std::move(mask); }
    void fade_light(double level, std::string name, gr_time over);
    /// Closing one moves aside whoever is in it.
    void set_open(const std::string& gate, bool is_open);
    /// Takes these just as they are. The time stays, as does each gate that has been moved.
    void replace(Terrain terrain, Physics physics, std::vector<Figure> figures, Scenery scenery);
    /// Moves aside each body that stands in an obstacle, and brings down any that would fly into
    /// one.
    void clear_the_scenery();

    /// The next moment at which there is sure to be news, or kNever.
    gr_time next_due() const;
    /// Go no further than next_due(), and only a little at a time: slides are checked for
    /// collisions once a call.
    void advance_to(gr_time time);
    std::vector<News> take_news() { return std::exchange(news_, {}); }

    gr_time now() const { return now_; }
    const Terrain& terrain() const { return terrain_; }
    const Scenery& scenery() const { return scenery_; }
    const Physics& physics() const { return physics_; }
    const Light& light() const { return light_; }
    std::span<const Figure> figures() const { return figures_; }
    const Figure& operator[](Index who) const { return figures_[who]; }
    /// Every body that is within `bounds` or off stage, and some others, in no order.
    std::vector<Index> bodies_near(const Bounds& bounds) const;
    /// Whether what has been read from a save is safe to play on from.
    bool is_sound(size_t members) const;
    auto fields() const { return std::tie(now_, figures_, light_, moved_gates_); }

private:
    struct MovedGate {
        std::string name;
        bool is_open = false;

        auto fields() const { return std::tie(name, is_open); }
    };

    Surroundings surroundings() const {
        return {terrain_, scenery_, physics_, figures_, solid_figures_, now_};
    }
    void stand(Index who, Vec spot);
    void file(Index who);
    void file_everyone();
    void move_on(Index who, Act& act);
    void carry_on(Index who, Act& act, gr_time since);
    void walk_on(Index who, Act& act, gr_time since);
    void lose_sight_of(Index who);
    void report_if_nearly_done(Index who, Act& act);
    void finish(Index who, Act& act, Failure failure);

    Terrain terrain_;
    Scenery scenery_;
    Physics physics_;
    std::vector<Figure> figures_;
    FloorIndex solid_figures_;
    FloorIndex bodies_;
    /// These two are in order. The second may also have some whose acts have ended.
    std::vector<Index> bodies_off_stage_;
    std::vector<Index> acting_;
    std::vector<MovedGate> moved_gates_;
    Light light_;
    gr_time now_ = 0;
    std::vector<News> news_;
};

}  // namespace greenroom::stage
