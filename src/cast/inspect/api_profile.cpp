// The calls of profile.h, but for costs.
#include "cast/inspect/profiles.h"

using gr::Id;
using gr::Landmark;
using gr::Profile;

namespace {

gr_landmark_kind public_kind(Landmark::Kind kind) {
    switch (kind) {
        case Landmark::Kind::Plan: return GR_LANDMARK_PLAN;
        case Landmark::Kind::Scene: return GR_LANDMARK_SCENE;
        case Landmark::Kind::Option: return GR_LANDMARK_OPTION;
        case Landmark::Kind::WrittenLine: return GR_LANDMARK_WRITTEN_LINE;
        default: return GR_LANDMARK_LINE;
    }
}

// An actor's line is both said and had said. A player's is only had said, and one that is cut
// short only said.
uint64_t times_reached(std::span<const Landmark* const> copies, const Profile& profile) {
    uint64_t reached = 0;
    uint64_t turns = 0;
    for (const Landmark* copy : copies) {
        const Profile::Topic topic = copy->kind <= Landmark::Kind::Scene ? Profile::Plan
                                     : copy->kind == Landmark::Kind::WrittenLine
                                         ? Profile::WrittenLine
                                         : Profile::Step;
        (copy->kind == Landmark::Kind::Turn ? turns : reached) +=
            profile.tally(topic, copy->subject).count;
    }
    return std::max(reached, turns);
}

void show_landmarks(gr_cast& cast, gr::Audience<gr_landmark>& audience, const Profile& profile) {
    const gr::Program& program = cast.core().program();
    const auto order_of = [&](const Landmark* each) {
        return std::pair(gr::order_of_place(program, each->place), public_kind(each->kind));
    };
    gr::Array<const Landmark*> all(cast.heap);
    for (const Landmark& each : program.landmarks) {
        if (each.kind != Landmark::Kind::Assertion) all.push(&each);
    }
    std::ranges::sort(all, {}, order_of);
    for (uint32_t first = 0, end = 0; first < all.size(); first = end) {
        while (end < all.size() && order_of(all[end]) == order_of(all[first])) ++end;
        audience.show({public_kind(all[first]->kind), program.place(all[first]->place),
                       all[first]->text.c_str(),
                       times_reached({all.data() + first, end - first}, profile)});
    }
}

void show_breaks(const gr::Program& program, gr::Audience<gr_broken_scene>& audience,
                 Profile& profile) {
    std::ranges::sort(profile.breaks(), {}, [](const Profile::Break& each) {
        return std::tuple(each.time, each.who.bits(), each.scene, each.reason.view());
    });
    for (Profile::Break& each : profile.breaks()) {
        const std::string& name = program.symbols[each.scene];
        const auto scene = std::ranges::find_if(program.landmarks, [&](const Landmark& landmark) {
            return landmark.kind == Landmark::Kind::Scene && landmark.text == name;
        });
        audience.show({name.c_str(),
                       program.place(scene == program.landmarks.end() ? gr::kNone : scene->place),
                       each.reason.c_str(),
                       each.has_handler,
                       each.count,
                       each.time,
                       {each.who.handle()}});
    }
}

gr::Array<Id> assertions_of(const gr::Mind& mind) {
    gr::Array<Id> steps(mind.nodes.heap());
    for (const gr::Node& node : mind.nodes) {
        if (node.is_live() && node.has(gr::Node::Asserting)) steps.push(node.step);
    }
    if (!mind.agenda) return steps;
    const gr::Table<int64_t>& memos = mind.agenda->memos;
    for (Id row = memos.first(static_cast<Id>(gr::Memo::Violations)); row != gr::kNone;
         row = memos[row].next)
        steps.push(memos[row].key.id());
    return steps;
}

void show_assertions(const gr::Program& program, const gr::Mind& mind,
                     gr::Audience<gr_assertion>& audience) {
    gr::Array<Id> steps = assertions_of(mind);
    std::ranges::sort(steps, {}, [&](Id step) {
        return std::pair(gr::order_of_place(program, program.steps[step].place), step);
    });
    steps.truncate(std::unique(steps.begin(), steps.end()) - steps.begin());
    for (const Id step : steps) {
        const gr::Annotations& notes = program.annotations[program.steps[step].annotations];
        const bool is_eventual = notes.asserts == gr::Asserts::Eventually;
        const auto is_waiting = [step](const gr::Node& node) {
            return node.is_live() && node.step == step && !node.has(gr::Node::Spent);
        };
        audience.show({is_eventual, program.place(program.steps[step].place),
                       program.name_of_assertion(step),
                       static_cast<uint64_t>(mind.memo(gr::Memo::Violations, step)),
                       is_eventual && std::ranges::any_of(mind.nodes, is_waiting),
                       notes.duration != gr::kNone});
    }
}

}  // namespace

gr_status gr_start_profiling(gr_cast* cast) {
    if (const gr_status status = gr_stop_profiling(cast)) return status;
    if (cast->tour) return cast->fail(GR_WRONG_STATE, "a cast on tour cannot be profiled");
    for (uint32_t lane = 0; lane < cast->core().lane_count(); ++lane)
        cast->core().profile(lane).need(cast->heap);
    return GR_OK;
}

gr_status gr_stop_profiling(gr_cast* cast) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    for (uint32_t lane = 0; lane < cast->core().lane_count(); ++lane)
        cast->core().profile(lane) = {};
    return GR_OK;
}

gr_status gr_for_each_landmark(gr_cast* cast, bool (*visit)(void* user, const gr_landmark*),
                               void* user) {
    return gr::show_profile(cast, visit, user, [cast](auto& audience, const Profile& profile) {
        show_landmarks(*cast, audience, profile);
    });
}

gr_status gr_for_each_broken_scene(gr_cast* cast, bool (*visit)(void* user, const gr_broken_scene*),
                                   void* user) {
    return gr::show_profile(cast, visit, user, [cast](auto& audience, Profile& profile) {
        show_breaks(cast->core().program(), audience, profile);
    });
}

bool gr_is_violation(const gr_output* output) {
    return output && output->kind == GR_OUTPUT_ERROR && output->term.name != 0;
}

gr_status gr_for_each_assertion(gr_cast* cast, gr_entity who,
                                bool (*visit)(void* user, const gr_assertion*), void* user) {
    return gr::show_to(cast, who, visit, user, [&](auto& audience) {
        show_assertions(cast->core().program(), cast->mind_of(who), audience);
    });
}
