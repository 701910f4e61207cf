// Where a player is and which way it faces, from landmarks and from feeling itself move.
#pragma once

#include "soccer/player/estimate.h"
#include "soccer/player/messages.h"

namespace greenroom::soccer {

/// One step's movement, as the body reports it.
struct Stride {
    Spread turn;  ///< Of the face.
    double length = 0;
    double direction = 0;  ///< From the face, after the turn.
    double variance = 0;
};

class Localiser {
public:
    bool is_placed() const { return is_placed_; }
    Vec position() const { return {pose_.mean[0], pose_.mean[1]}; }
    double face() const { return wrap(pose_.mean[2]); }
    double position_variance() const { return pose_.covariance[0][0] + pose_.covariance[1][1]; }
    double face_variance() const { return pose_.covariance[2][2]; }

    void move(const Stride& stride);
    void jump_to(Vec position);
    void see(const Sight& sight, double step, double focus_distance);

private:
    Estimate<3> pose_;
    bool is_placed_ = false;
};

}  // namespace greenroom::soccer
