// Those who play the player's part in a rehearsal. Each is a pure function of its seed, and has
// only the controls that a player has.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rehearsal/programme.h"
#include "stage/stage.h"

namespace greenroom::rehearsal {

/// A stand-in keeps all of this.
struct Casting {
    const Programme& programme;
    stage::Stage& stage;
    stage::Index me = stage::kNobody;
    uint64_t seed = 0;
};

class StandIn {
public:
    StandIn() = default;
    StandIn(const StandIn&) = delete;
    StandIn& operator=(const StandIn&) = delete;
    virtual ~StandIn() = default;

    /// Called before each slice of time.
    virtual void act() = 0;
    /// Called while the stage is advancing, so it must not act.
    virtual void notice(const stage::Happening& /*happening*/) {}
    virtual bool has_quit() const { return false; }
    /// The commands that the author gave it and that could not be obeyed.
    virtual std::vector<std::string> refusals() const { return {}; }
};

std::unique_ptr<StandIn> cast_random(const Casting& casting);
std::unique_ptr<StandIn> cast_contrary(const Casting& casting);
/// `script` has commands, as `run --as` reads them.
std::unique_ptr<StandIn> cast_scripted(const Casting& casting, const std::string& script);

}  // namespace greenroom::rehearsal
