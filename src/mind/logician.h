#pragma once

#include "mind/thinker.h"
#include "mind/thoughts.h"
#include "reason/learner.h"
#include "speech/speech.h"

namespace gr {

/// What a thinker needs for the words of std.logic. It holds only scratch space.
struct Thinker::Logician final : Learner::Listener {
    Thinker& thinker;
    Judge judge;
    Learner learner;
    Lazy<speech::Speech> speech;
    /// Of the step that is learning something, if any.
    Id place = kNone;

    Logician(Heap& heap, Thinker& owner)
        : thinker(owner),
          judge(heap, owner.program_, owner.setting_.entities, owner, owner.setting_.beat),
          learner(heap, judge, owner, *this) {}

    // learning.cpp
    void store(Id relation, Key key, Value value, Value basis) override;
    void caught(Value liar, Value lie) override;
};

}  // namespace gr
