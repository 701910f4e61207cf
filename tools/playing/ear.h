// Which lines and sounds reach a body that is being played.
#pragma once

#include <string>
#include <vector>

#include "stage/stage.h"

namespace greenroom::tools {

struct Sound {
    std::string from;  ///< A name, which outlasts an edit.
    std::string words;
    bool is_speech = false;
    gr_time made = 0;
};

class Ear {
public:
    /// Keeps `stage`.
    explicit Ear(const stage::Stage& stage) : stage_(stage) {}

    /// Returns whether `me` hears it at once. A character with senses hears nothing until the next
    /// beat, so for one of those it is kept until then.
    bool listen_for(stage::Index me, Sound sound);
    /// Those that were kept and have now been heard. Call at least once a beat.
    std::vector<Sound> catch_up(stage::Index me);
    void clear() { sounds_.clear(); }

private:
    const stage::Stage& stage_;
    std::vector<Sound> sounds_;
};

}  // namespace greenroom::tools
