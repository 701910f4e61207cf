#include "rehearsal/faults/tree.h"

#include <algorithm>

#include "rehearsal/visiting.h"

namespace greenroom::rehearsal {

Tree::Tree(const stage::Stage& stage, stage::Index who) {
    Visit visit([this](const gr_node& node) {
        branches_.push_back({node.id, node.depth, node.kind, node.state, node.text, node.about,
                             node.place, node.priority, node.until, node.winner, node.channel});
    });
    gr_for_each_node(stage.company().cast(), stage.company().entity(who), visit.each(), &visit);
}

const Branch* Tree::find(uint64_t id) const {
    const auto found = std::ranges::find(branches_, id, &Branch::id);
    return found == branches_.end() ? nullptr : &*found;
}

const Branch* Tree::parent_of(const Branch& branch) const {
    for (const Branch* each = &branch; each != branches_.data();) {
        if ((--each)->depth < branch.depth) return each;
    }
    return nullptr;
}

std::span<const Branch> Tree::from(const Branch& branch) const {
    const Branch* end =
        std::find_if(&branch + 1, branches_.data() + branches_.size(),
                     [&](const Branch& each) { return each.depth <= branch.depth; });
    return {&branch, end};
}

bool is_its_own_master(const stage::Stage& stage, stage::Index who) {
    return stage.company().member(who).has_mind && stage.world()[who].present &&
           !stage.is_avatar(who);
}

}  // namespace greenroom::rehearsal
