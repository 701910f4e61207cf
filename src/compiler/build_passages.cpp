// Marking out the runs of steps by which a save finds its place in an edited program.
#include <span>

#include "base/hash.h"
#include "compiler/plan_builder.h"

namespace gr::compiler {
namespace {

std::span<const std::string_view> words_in(const Module& module, syntax::Extent extent) {
    return std::span(module.script.words).subspan(extent.first, extent.end - extent.first);
}

}  // namespace

Id PlanBuilder::open_passage(Passage::Kind kind) {
    const RoleSource* role = scope_.role();
    program_.passages.push_back({.kind = kind,
                                 .role = role ? program_.kinds[role->kind].role : kNone,
                                 .goal = goal_,
                                 .outer = passage_,
                                 .first_step = static_cast<Id>(program_.steps.size()),
                                 .first_slot = static_cast<Id>(program_.slot_types.size()),
                                 .frame_size = frame_size()});
    return passage_ = static_cast<Id>(program_.passages.size() - 1);
}

void PlanBuilder::close_passage(syntax::Extent extent) {
    Passage& passage = program_.passages[passage_];
    passage.step_count = static_cast<Id>(program_.steps.size()) - passage.first_step;
    passage.prints.fill(shape_of(passage, extent));
    for (const std::string_view word : words_in(*origin_.module, extent)) {
        if (word.empty()) continue;
        passage.prints = {combine(passage.prints[0], hash_text(word)),
                          combine(passage.prints[1], hash_text(compilation_.oldest_name(word)))};
    }
    passage.frame_size =
        passage.kind == Passage::Kind::Spawn ? program_.steps.back().frame_size : frame_size();
    passage_ = passage.outer;
    if (passage.outer != kNone) return;

    program_.slot_types.insert(program_.slot_types.end(), slots_.begin(), slots_.end());
    // Two that say the same are told apart by their order.
    const uint32_t earlier = scope_.count_passage(passage.prints[0]);
    for (uint64_t& print : passage.prints) print = combine(print, earlier);
}

// The same words may come to mean other steps, or to use other slots, when something around them
// changes. Saves hold these hashes, so a change to what goes into one restarts their plans.
uint64_t PlanBuilder::shape_of(const Passage& passage, syntax::Extent extent) const {
    uint64_t shape = 0;
    const auto position = [&](Id id) {
        return uint64_t{id == kNone ? kNone : id - passage.first_step};
    };
    for (const Step& each : std::span(program_.steps).subspan(passage.first_step)) {
        shape = combine(shape, static_cast<uint64_t>(each.kind) << 16 | each.slot);
        // These stand for its indentation.
        shape = combine(shape, position(each.next) << 32 | position(each.otherwise));
    }
    if (passage.outer == kNone) return shape;

    if (frame_size() > passage.frame_size) shape = combine(shape, passage.frame_size);
    for (const std::string_view word : words_in(*origin_.module, extent)) {
        if (const Local* local = checker_.find_namesake(word)) shape = combine(shape, local->index);
    }
    return shape;
}

Id PlanBuilder::cleanup(const Statement& statement) {
    const Id passage = open_passage(Passage::Kind::Cleanup);
    const Id id = as_block(statement.body, statement.span);
    close_passage(statement.extent);
    program_.passages[passage].plan = static_cast<Id>(program_.plans.size());
    program_.plans.push_back(
        {.body = {.finally = id}, .place = step(id).place, .passage = passage});
    return id;
}

}  // namespace gr::compiler
