// Tells a mind what its character perceives, by the same rules as a player is told.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "logon/link.h"
#include "playing/ear.h"
#include "playing/impressions.h"

namespace greenroom::logon {

class Perception {
public:
    /// Keeps `link`.
    explicit Perception(Link& link) : link_(link), impressions_(link.stage()), ear_(link.stage()) {}

    void show(const stage::Happening& happening);
    void show(const gr_output& output);
    /// An event that `mind` has been given.
    void show(Index mind, const stage::Term& event);
    /// Call at least once a beat.
    void catch_up();

private:
    /// For each sense, and for memory, the things in it.
    using Scene = std::map<std::string, Json>;

    void listen_for(const tools::Sound& sound);
    void tell_of(const tools::Sound& sound);
    void show_act(const stage::Happening& happening);
    Scene scene_by_the_stage() const;
    std::optional<Scene> scene_by_the_senses();
    void post(const std::string& modality, Json things);

    Link& link_;
    tools::Impressions impressions_;
    tools::Ear ear_;
    Scene told_;
    gr_time last_beat_ = -1;
};

}  // namespace greenroom::logon
