// A stand-in world for many woggles: flat playgrounds of four, who notice only each other. It has
// just the actions and sensors of std/body.role that they use, and throws on meeting another.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "scale/body.h"

namespace bench::scale {

class Playgrounds {
public:
    static constexpr uint32_t kWogglesEach = 4;

    /// Keeps `program`.
    Playgrounds(const gr_program* program, uint32_t count, gr_job_system jobs);
    Playgrounds(const Playgrounds&) = delete;
    Playgrounds& operator=(const Playgrounds&) = delete;
    ~Playgrounds() = default;

    gr_cast* cast() const { return cast_.get(); }

    /// Before a step: moves the bodies up to the cast's time, and tells the minds what has changed.
    void move();
    /// After a step.
    void obey_outputs();

    int64_t actions_started() const { return actions_started_; }

private:
    struct KeptTerm {
        gr_name name = 0;
        uint32_t count = 0;
        std::array<gr_value, 2> arguments{};

        gr_term term() const { return {name, count, arguments.data()}; }
    };

    /// A sensor that is on.
    struct Watch {
        KeptTerm sensor;
        std::optional<gr_value> told;
    };

    /// A woggle or a place.
    struct Member {
        gr_entity entity{};
        Body body;
        uint32_t playground = 0;
        std::array<gr_value, kWogglesEach - 1> others{};
        std::vector<Watch> watches;
    };

    struct Playground {
        std::array<gr_value, kWogglesEach> woggles{};
        bool has_news = false;  ///< An act has begun or ended since its minds were last told.
        std::vector<KeptTerm> sights;  ///< Events not yet sent. Each names who was seen first.
    };

    struct Question;
    using Sensor = gr_value (*)(const Question&);
    using Action = Motion (*)(const Question&);

    void learn_sensors();
    void learn_actions();
    gr_name name(const char* text) const { return gr_find_name(program_, text); }
    Member& member(gr_entity entity) { return members_[gr_entity_index(entity)]; }
    const Member& member(gr_entity entity) const { return members_[gr_entity_index(entity)]; }

    gr_entity reserve(const char* kind, Vec position);
    void fill_playground();

    bool read(gr_entity who, gr_term sensor, gr_value& value) const;
    void switch_on(const gr_output& output);
    void switch_off(const gr_output& output);
    void send_changes(Member& woggle);

    void begin(const gr_output& output);
    void cancel(const gr_output& output);
    void move(Member& woggle, Part part);
    void stop(Member& woggle, Part part);
    gr_entity obstacle(const Member& woggle, Vec next) const;
    void send_sights(Playground& playground);

    const gr_program* program_;
    std::unordered_map<gr_name, Sensor> sensors_;
    std::unordered_map<gr_name, Action> actions_;
    greenroom::Cast cast_;

    std::vector<Member> members_;   ///< By entity index.
    std::vector<gr_value> places_;  ///< Every playground has the same ones.
    std::vector<Playground> playgrounds_;
    uint32_t frame_ = 0;
    int64_t actions_started_ = 0;
};

}  // namespace bench::scale
