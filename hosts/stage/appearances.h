// For scripts that use std.senses: keeps the engine's picture of the stage up to date, so that it
// can do the sensing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "stage/company.h"
#include "stage/renumbering.h"
#include "stage/world.h"

namespace greenroom::stage {

/// Something that a body is doing, as others sense it.
struct Sign {
    enum class Kind : uint8_t { Movement, Animation, Sound };

    Kind kind = Kind::Movement;
    std::string name;
    std::string speech_act;
    double loudness = 0;
    gr_ticket ticket = 0;
    gr_time ended = kNever;
    bool was_shown = false;

    auto fields() const {
        return std::tie(kind, name, speech_act, loudness, ticket, ended, was_shown);
    }
};
constexpr Sign::Kind last_of(Sign::Kind /*any*/) { return Sign::Kind::Sound; }

/// With scripts that do not use std.senses, none of this does anything.
class Appearances {
public:
    /// Keeps them all.
    Appearances(const Layout& layout, const World& world, const Company& company);

    bool is_in_use() const { return is_in_use_; }

    /// Gives whatever the layout settles and the engine has not had: scenery and percept fields.
    void show_layout();
    void show_gate(const Gate& gate);
    /// Where it is and how it stands, for its own sake. Others sense that on the next beat.
    void show_figure(Index who);
    /// Call just before the cast comes to a beat.
    void show_everything();

    void begin_sign(Index who, Sign sign);
    void end_sign(Index who, gr_ticket ticket);

    /// Makes `who` remember `what` as it is now.
    void acquaint(Index who, Index what);
    /// By any sense but hearing, which tells nothing of what someone does.
    bool is_watching(Index who, Index what) const;
    bool is_hearing(Index who, Index what) const;
    /// Whoever is sensing it in any way.
    std::vector<Index> onlookers_of(Index what) const;

    /// For when the layout or the program has changed.
    void refit(const Renumbering& renumbering);
    bool is_sound(size_t members) const;
    auto fields() const { return std::tie(scenery_hash_, records_); }

private:
    /// What the engine was last told of one member, and what it has yet to be.
    struct Record {
        bool is_in_world = false;
        Vec position;
        double heading = 0;
        Vec colour;
        Build build;
        double loudness = 0;
        std::vector<Argument> published;
        std::vector<Sign> signs;  ///< Oldest first.

        auto fields() const {
            return std::tie(is_in_world, position, heading, colour, build, loudness, published,
                            signs);
        }
    };

    void bind_names();
    void show_scenery();
    void show_fields(Index who);
    double show_signs(Index who);
    void publish(Index who, gr_name field, const Value& value);
    void note_figure(Index who, double loudness, std::vector<gr_appearance>& changed);
    gr_appearance appearance_of(Index who, double loudness) const;
    bool is_sensible(Index who) const;

    const Layout& layout_;
    const World& world_;
    const Company& company_;

    bool is_in_use_ = false;
    gr_name activity_ = 0;
    gr_name sound_ = 0;
    gr_name speech_act_ = 0;
    gr_name hearing_ = 0;
    std::vector<gr_name> other_senses_;

    uint64_t scenery_hash_ = 0;
    std::vector<Record> records_;
};

}  // namespace greenroom::stage
