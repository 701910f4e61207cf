// A copy of one character's goal tree, to search in.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "greenroom/inspect.h"
#include "stage/stage.h"

namespace greenroom::rehearsal {

/// What the rehearsal needs of a gr_node.
struct Branch {
    uint64_t id = 0;
    uint32_t depth = 0;
    gr_node_kind kind = GR_NODE_GOAL;
    gr_node_state state = GR_NODE_IS_IDLE;
    std::string text;
    gr_name about = 0;
    gr_place place{};
    double priority = 0;
    gr_time until = GR_NEVER;
    uint64_t winner = 0;
    std::string channel;
};

class Tree {
public:
    Tree(const stage::Stage& stage, stage::Index who);

    /// Parents come first.
    std::span<const Branch> all() const { return branches_; }
    /// Null if there is none.
    const Branch* find(uint64_t id) const;
    const Branch* parent_of(const Branch& branch) const;
    /// It, and all that is beneath it.
    std::span<const Branch> from(const Branch& branch) const;

private:
    std::vector<Branch> branches_;
};

/// Whether its mind is on stage and its own, and not set aside for a player.
bool is_its_own_master(const stage::Stage& stage, stage::Index who);

}  // namespace greenroom::rehearsal
