// A small game with a flat world of its own, whose bodies walk straight and bump into things.
#pragma once

#include <array>
#include <functional>
#include <map>

#include "engine/play.h"

namespace engine_test {

class Field {
public:
    static constexpr gr_time kFrame = 50 * kMs;
    static constexpr gr_vector kPerson{0.6, 0.6, 1.7};

    explicit Field(const std::string& script, gr_cast_options options = gr_default_cast_options());

    /// It is round and solid, and nobody's view is blocked by it.
    gr_entity add(const char* kind, const char* name, gr_vector at, double heading = 0,
                  gr_vector size = kPerson);
    /// Three metres high. Returns its index.
    size_t add_wall(gr_vector low, gr_vector high);
    void set_wall(size_t index, uint32_t flags);
    /// Gives the world edges, this many metres from (0, 0).
    void enclose(uint32_t across, uint32_t along);

    /// Despawns it.
    void remove(gr_entity who);

    /// Changes to it are passed on at the next frame.
    gr_appearance& body(gr_entity who) { return bodies_.at(who.bits).looks; }
    void ask(gr_entity who, const char* goal, std::vector<gr_value> arguments = {});
    void believe(gr_entity who, const char* fact, std::vector<gr_value> arguments = {},
                 gr_value value = greenroom::boolean(true));
    void run(gr_time length);
    /// Runs until something is said or a goal that was asked for ends, and gives that line.
    std::string next_line(gr_time patience = 60 * GR_SECOND);

    double distance(gr_entity one, gr_entity other);
    double walked(gr_entity who) const { return bodies_.at(who.bits).walked; }
    /// Throws if it has no memory of that.
    gr_memory memory(gr_entity who, gr_entity what) const;
    bool remembers(gr_entity who, gr_entity what) const;

    Play play;
    gr_cast* cast = play.cast();
    uint64_t budget = GR_UNLIMITED;
    std::function<void()> each_frame;
    std::function<void(const gr_output&)> on_output;
    /// What is said, errors, and how each top-level goal ends, such as "ann fail find(bo) lost".
    Lines lines;
    /// The name of every action that has been started.
    Lines actions;
    int bumps = 0;

private:
    struct Body {
        gr_appearance looks{};
        double walked = 0;
    };
    struct Deed {
        gr_entity who;
        std::string name;
        gr_vector to{};
        double left = 0;
        double speed = 1;
    };
    struct Wall {
        std::array<gr_vector, 2> corners;
        uint32_t flags = GR_SOLID | GR_OPAQUE;
    };

    void send_scenery();
    void frame();
    void take(const gr_output& output);
    /// Returns whether it is over.
    bool carry_on(gr_ticket ticket, Deed& deed);
    bool is_blocked(const Body& body, gr_vector to) const;

    std::map<uint64_t, Body> bodies_;
    std::map<std::pair<uint64_t, gr_ticket>, Deed> deeds_;
    std::vector<Wall> walls_;
    gr_scenery scenery_{sizeof scenery_, {}, 0.5};
    size_t lines_read_ = 0;
};

}  // namespace engine_test
