#include "space/router.h"

#include "space/pathfinder.h"

namespace gr::space {

Router::Router(Heap& heap, const Atlas& atlas)
    : atlas_(atlas), search_(heap), spare_floor_(heap), view_(heap), flooded_(heap) {}

uint64_t Router::advance(Journey& journey, uint64_t budget, const Wanted* wanted) {
    const bool is_fresh = journey.progress == Journey::Progress::Fresh;
    if (!is_fresh && journey.progress != Journey::Progress::Searching) return 0;
    if (is_fresh) {
        search_.clear();
        journey.route.clear();
        journey.progress = Journey::Progress::Searching;
    }
    const uint64_t work =
        Pathfinder(*this, journey, is_fresh ? search_ : journey.search, wanted).run(budget);
    if (journey.progress != Journey::Progress::Searching) {
        journey.search.clear();
    } else if (is_fresh) {
        journey.search = search_;
    }
    return work;
}

}  // namespace gr::space
