#include "cast/recording/remake.h"

#include <tuple>

namespace gr {
namespace {

gr_status load_mind(gr_cast* into, gr_entity who, gr_bytes save, std::span<const gr_entity> found) {
    const auto next = [](void* user, gr_entity /*saved*/, const char* /*name*/, gr_entity guess) {
        auto& left = *static_cast<std::span<const gr_entity>*>(user);
        return left.empty() ? guess : std::exchange(left, left.subspan(1)).front();
    };
    const gr_load_mind_options options{sizeof options, next, &found};
    return gr_load_mind(into, who, save, &options);
}

struct Remaking {
    CallReader& reader;
    gr_cast* cast;

    template <typename... Parameters>
    gr_status operator()(gr_status (*function)(gr_cast*, Parameters...)) const {
        const std::tuple<gr_cast*, Parameters...> arguments{cast, reader.take<Parameters>()...};
        return reader.in.failed() ? GR_BAD_DATA : std::apply(function, arguments);
    }
};

}  // namespace

gr_status remake(Call call, CallReader& reader, gr_cast* cast) {
    const Remaking make{reader, cast};
    switch (call) {
        case Call::Reserve:
            return make(+[](gr_cast* into, gr_name kind, const char* name) {
                gr_entity made;
                return gr_reserve(into, kind, name, &made);
            });
        case Call::SpawnReserved:
            return make(+[](gr_cast* into, gr_entity who, std::span<const gr_argument> arguments) {
                return gr_spawn_reserved(into, who, arguments.data(), arguments.size());
            });
        case Call::Despawn: return make(gr_despawn);
        case Call::SetPriority: return make(gr_set_budget_share);
        case Call::Notify: return make(gr_notify);
        case Call::Believe: return make(gr_believe);
        case Call::Tell: return make(gr_tell);
        case Call::Forget: return make(gr_forget);
        case Call::Sense: return make(gr_set_sensor);
        case Call::SetVariable: return make(gr_set_variable);
        case Call::AddGoal: return make(gr_add_goal);
        case Call::DropGoal: return make(gr_drop_goal);
        case Call::Report: return make(gr_report);
        case Call::Resend: return make(gr_resend);
        case Call::UnloadMind: return make(gr_unload_mind);
        case Call::LoadMind: return make(load_mind);
        case Call::SetScenery:
            return make(
                +[](gr_cast* into, gr_scenery scenery) { return gr_set_scenery(into, &scenery); });
        case Call::ChangeObstacle:
            return make(+[](gr_cast* into, uint32_t index, uint32_t flags) {
                return gr_change_obstacle(into, index, flags);
            });
        case Call::SetAppearances:
            return make(+[](gr_cast* into, std::span<const gr_appearance> all) {
                return gr_set_appearances(into, all.data(), all.size());
            });
        case Call::RemoveAppearance: return make(gr_remove_appearance);
        case Call::Publish: return make(gr_publish);
        case Call::TakeOver: return make(gr_take_over);
        case Call::Release: return make(gr_hand_back);
        case Call::Remember:
            return make(+[](gr_cast* into, gr_entity who, std::span<const gr_percept> all) {
                return gr_remember(into, who, all.data(), all.size());
            });
        case Call::Perceive:
            return make(+[](gr_cast* into, gr_entity who, gr_name sense,
                            std::span<const gr_percept> all, bool is_complete) {
                return gr_perceive(into, who, sense, all.data(), all.size(), is_complete);
            });
        default: reader.in.fail(); return GR_BAD_DATA;
    }
}

bool RecordedAnswers::read(std::string_view bytes) {
    reader_.forget();
    reader_.in = ByteReader(bytes);
    answers_.clear();
    while (!reader_.in.rest().empty())
        answers_.push(
            {reader_.take<gr_entity>().bits, answers_.size(), 0, reader_.take<const gr_value*>()});
    std::ranges::sort(answers_, {},
                      [](const Answer& each) { return std::pair(each.who, each.position); });
    return !reader_.in.failed();
}

bool RecordedAnswers::give(gr_entity who, gr_value* value) {
    Answer* first = std::ranges::lower_bound(answers_, who.bits, {}, &Answer::who);
    if (first == answers_.end() || first->who != who.bits) return false;
    const Answer* next = first + first->taken;
    if (next == answers_.end() || next->who != who.bits) return false;
    ++first->taken;
    if (next->value) *value = *next->value;
    return next->value != nullptr;
}

}  // namespace gr
