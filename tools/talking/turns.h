// Game time for a talk that goes by turns. It passes only when asked to, and each line that the
// player hears meanwhile is printed.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "console.h"
#include "recording/stage_recorder.h"
#include "stage/stage.h"

namespace greenroom::tools {

/// `old_tom` is "Old tom".
std::string name_in_print(std::string_view name);

class Turns {
public:
    /// Keeps them all, and `recorder` may be null. Lines that are under way count as printed.
    Turns(stage::Stage& stage, stage::Index me, StageRecorder* recorder, Console& console);

    void print(stage::Index speaker, std::string_view line);

    /// Lets that much time pass, and then whoever is speaking finish.
    void wait(gr_time length);
    /// Lets the player's line end, `hearer` reply, and any talk that follows die down.
    void await_reply(stage::Index hearer);
    /// Whether no more time can pass.
    bool is_over() const;

private:
    void pass(gr_time longest, const std::function<bool()>& is_enough);
    void advance(gr_time elapsed);
    void listen();
    bool is_speaking(stage::Index who) const;
    /// Whether a crowd has been talking, and for long enough.
    bool is_hubbub_since(gr_time start) const;
    size_t speakers_since(gr_time start) const;
    bool is_quiet() const { return last_heard_ < stage_.now(); }

    stage::Stage& stage_;
    stage::Index me_;
    StageRecorder* recorder_;
    Console& console_;
    std::set<uint64_t> printed_;  ///< The numbers of those deeds that are still under way.
    gr_time last_heard_ = -1;
    std::map<stage::Index, gr_time> last_heard_from_;
};

}  // namespace greenroom::tools
