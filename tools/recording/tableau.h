// How the stage looked, noted so that the Studio can draw a recording of it. No mind depends on any
// of this, so poses are rounded and only changes are kept.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "stage/happening.h"
#include "stage/layout.h"

namespace greenroom::stage {
class Stage;
}

namespace greenroom::tools {

inline constexpr gr_time kBetweenTableaux = 100 * GR_MILLISECOND;

/// As much of a member as can be seen.
struct Billing {
    std::string name;
    gr_name kind = 0;
    bool has_mind = false;
    bool has_body = false;
    stage::Build build;
    bool is_region = false;  ///< Then `build` is its area.

    auto fields() const { return std::tie(name, kind, has_mind, has_body, build, is_region); }
};

/// What only an edit changes.
struct Setting {
    stage::Terrain terrain;
    std::vector<stage::Obstacle> obstacles;
    std::vector<stage::Gate> gates;
    std::vector<Billing> members;

    auto fields() const { return std::tie(terrain, obstacles, gates, members); }
};

/// An action that is under way.
struct Doing {
    gr_name action = 0;
    std::string label;
    gr_time begins = 0;

    auto fields() const { return std::tie(action, label, begins); }
};

struct Stance {
    stage::Index who = 0;
    std::array<int64_t, 11> thousandths{};  ///< Of each number in a stage::Pose.
    bool is_present = false;
    bool is_off = false;
    std::string mask;
    std::vector<stage::Act> jump;  ///< One or none.
    gr_ticket announced_jump = 0;
    stage::Vec announced_aim;
    std::vector<Doing> deeds;

    stage::Pose pose() const;
    auto fields() const {
        return std::tie(who, thousandths, is_present, is_off, mask, jump, announced_jump,
                        announced_aim, deeds);
    }
};

struct Tableau {
    gr_time time = 0;
    std::vector<Setting> setting;  ///< One if it has changed.
    std::vector<Stance> stances;   ///< Those that have changed.
    stage::Light light;
    std::vector<uint32_t> open_obstacles;
    std::vector<stage::Offer> offers;

    auto fields() const { return std::tie(time, setting, stances, light, open_obstacles, offers); }
};

/// Makes each tableau of a run.
class Sketcher {
public:
    Tableau sketch(const stage::Stage& stage);
    /// Has the next one hold everything, as the first does.
    void start_afresh() { stance_hashes_.clear(); }

private:
    std::vector<uint64_t> stance_hashes_;
};

/// The tableaux so far, added up.
struct NotedStage {
    std::shared_ptr<const Setting> setting;  ///< Null before the first.
    gr_time setting_time = 0;
    Tableau whole{.time = -1};  ///< With a stance for every member, in order.

    /// Returns false, having changed nothing, if it makes no sense.
    bool add(const Tableau& tableau);
};

}  // namespace greenroom::tools
