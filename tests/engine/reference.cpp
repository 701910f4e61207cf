#include "engine/reference.h"

#include "cast/handle.h"

namespace engine_test {
namespace {

void live_through_moment(gr::Thinker& thinker, gr::Mind& mind, gr::Time now) {
    thinker.open_moment(now);
    do {
        for (uint32_t id = 0; id < mind.nodes.size(); ++id) {
            if (mind.nodes[id].phase != gr::Phase::Free)
                mind.mark_stale(static_cast<gr::NodeId>(id));
        }
        thinker.allow(0);
    } while (thinker.tick());
    thinker.allow(gr::Thinker::kUnlimited);
    thinker.close_moment();
}

void live_until(gr::Cast& cast, gr::Time end) {
    const gr::Time from = cast.now();
    cast.wake_by(end);
    for (gr::Id index = 0; index < cast.entities().index_limit(); ++index) {
        gr::Mind& mind = cast.mind_of(cast.entities().at(index));
        if (mind.role == gr::kNone) continue;
        gr::Thinker& thinker = cast.attend(index);
        for (gr::Time now = from;; now = std::min(thinker.next_moment(), cast.now())) {
            live_through_moment(thinker, mind, now);
            if (now == cast.now()) break;
        }
        cast.release(index);
    }
    cast.deliver_posts();
}

}  // namespace

void step_evaluating_everything(gr_cast& handle, gr_time elapsed) {
    gr::Cast& cast = handle.core();
    const gr::Time end = cast.now() + elapsed;
    const gr::Time beat = cast.setting().beat;
    cast.open_step();
    for (gr::Time next = (cast.now() / beat + 1) * beat; next <= end; next += beat) {
        live_until(cast, next - 1);
        cast.cross_beat();
    }
    live_until(cast, end);
    cast.end_step();
    handle.outputs_read = 0;
}

}  // namespace engine_test
