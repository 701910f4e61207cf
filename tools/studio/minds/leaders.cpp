#include "studio/minds/leaders.h"

#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "greenroom/inspect.h"
#include "studio/minds/visiting.h"

namespace greenroom::studio {
namespace {

bool is_a_behaviour(gr_node_kind kind) {
    return kind == GR_NODE_GOAL || kind == GR_NODE_COMPETITOR || kind == GR_NODE_ACTION;
}

}  // namespace

Json describe_leaders(Playbill& playbill, gr_entity who) {
    Json leaders = Json::array();
    std::vector<uint32_t> above;  // The depths of the leaders that the node is beneath.
    std::optional<uint32_t> loser;
    visit_each(gr_for_each_node, playbill.cast(), who, [&](const gr_node& node) {
        if (loser && node.depth > *loser) return;
        loser.reset();
        if (node.state == GR_NODE_IS_SUSPENDED ||
            (node.kind == GR_NODE_COMPETITOR && !node.leads)) {
            loser = node.depth;
            return;
        }
        while (!above.empty() && above.back() >= node.depth) above.pop_back();
        if (node.about == 0 || !is_a_behaviour(node.kind)) return;
        const std::string& name = playbill.narrator().name_of(node.about);
        // A competitor that is an action has that same action beneath it.
        if (node.kind == GR_NODE_ACTION && !above.empty() && leaders.back()["name"] == name) return;
        leaders.push_back({{"name", name}, {"depth", above.size()}});
        above.push_back(node.depth);
    });
    return leaders;
}

}  // namespace greenroom::studio
