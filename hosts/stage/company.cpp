#include "stage/company.h"

#include <utility>

namespace greenroom::stage {

Company::Company(const gr_program* program, const Layout& layout, const gr_cast_options& options)
    : program_(program),
      layout_(layout),
      cast_(make_cast(program, options)),
      entities_(layout.members.size()) {
    sort_members();
}

void Company::sort_members() {
    minds_.clear();
    directors_.clear();
    regions_.clear();
    for (Index who = 0; who < layout_.members.size(); ++who) {
        if (member(who).has_mind) minds_.push_back(who);
        if (member(who).is_bodiless()) directors_.push_back(who);
        if (member(who).area) regions_.push_back(who);
    }
}

std::vector<Index> Company::newcomers() const {
    std::vector<Index> found;
    for (Index who = 0; who < entities_.size(); ++who) {
        if (entities_[who].bits == 0 && !member(who).is_written_out) found.push_back(who);
    }
    return found;
}

std::vector<Company::Refusal> Company::spawn_newcomers() {
    const std::vector<Index> waiting = newcomers();
    // Everyone has an id before anyone is made, because their arguments may name each other.
    for (const Index who : waiting) {
        const Member& newcomer = member(who);
        if (gr_reserve(cast(), newcomer.kind, newcomer.name.c_str(), &entities_[who]) != GR_OK) {
            return {{who, gr_last_error(cast())}};
        }
        indices_[entities_[who].bits] = who;
    }
    std::vector<Refusal> refusals;
    for (const Index who : waiting) {
        Loan loan(*this);
        std::vector<gr_argument> given;
        for (const Argument& argument : member(who).arguments) {
            given.push_back({argument.parameter, loan.of(argument.value)});
        }
        if (gr_spawn_reserved(cast(), entities_[who], given.data(), given.size()) != GR_OK) {
            refusals.push_back({who, gr_last_error(cast())});
        }
    }
    return refusals;
}

void Company::replace(const gr_program* program, const std::vector<uint64_t>& entities) {
    program_ = program;
    entities_.clear();
    indices_.clear();
    for (const uint64_t bits : entities) {
        if (bits != 0) indices_[bits] = static_cast<Index>(entities_.size());
        entities_.push_back({bits});
    }
    sort_members();
}

gr_status Company::deliver(const Cue& cue) {
    if (cue.who == kNobody) return GR_OK;
    Loan loan(*this);
    const gr_entity who = entity(cue.who);
    const gr_term what = loan.of(cue.term);
    const gr_value value = loan.of(cue.value);
    switch (cue.kind) {
        case Cue::Kind::Notify: return gr_notify(cast(), who, what, cue.at);
        case Cue::Kind::Believe:
            if (cue.speaker == kNobody) return gr_believe(cast(), who, what, &value, cue.at);
            return gr_tell(cast(), who, entity(cue.speaker), what, &value, cue.at);
        case Cue::Kind::Forget: return gr_forget(cast(), who, what, cue.at);
        case Cue::Kind::Sense: return gr_set_sensor(cast(), who, what, &value, cue.at);
        case Cue::Kind::SetVariable: return gr_set_variable(cast(), who, what, &value, cue.at);
        case Cue::Kind::AddGoal:
            return gr_add_goal(cast(), who, what, cue.priority, cue.importance, cue.at);
        case Cue::Kind::DropGoal: return gr_drop_goal(cast(), who, what, cue.at);
        case Cue::Kind::Remove: return gr_despawn(cast(), who);
        default: return GR_OK;
    }
}

Index Company::index_of(gr_entity entity) const {
    const auto found = indices_.find(entity.bits);
    return found == indices_.end() ? kNobody : found->second;
}

bool Company::is_of_type(Index who, std::string_view type) const {
    const std::string kind(type.substr(type.rfind(' ') + 1));
    return kind == "Entity" ||
           gr_is_kind_of(program_, member(who).kind, gr_find_name(program_, kind.c_str()));
}

Value Company::keep(const gr_value& value) const {
    switch (value.type) {
        case GR_BOOLEAN: return Value::of(value.as.boolean);
        case GR_NUMBER: return Value::of(value.as.number);
        case GR_TIME: return Value::of_time(value.as.time);
        case GR_TEXT: return Value::of_text(value.as.text);
        case GR_ENTITY: return Value::of_member(index_of(value.as.entity));
        case GR_VECTOR:
            return Value::of(Vec{value.as.vector.x, value.as.vector.y, value.as.vector.z});
        case GR_LIST: {
            Value all = Value::of_list({});
            for (const gr_value& item : std::span(value.as.list.items, value.as.list.count)) {
                all.items.push_back(keep(item));
            }
            return all;
        }
        case GR_UNKNOWN: break;
    }
    return {};
}

Term Company::keep(const gr_term& term) const {
    return {term.name, keep(list(arguments(term))).items};
}

gr_value Loan::of(const Value& value) {
    switch (value.type) {
        case GR_BOOLEAN: return boolean(value.number != 0);
        case GR_NUMBER: return number(value.number);
        case GR_TIME: return time(value.time);
        case GR_TEXT: return text(value.text.c_str());
        case GR_ENTITY: return entity(entities_[value.who]);
        case GR_VECTOR: return vector({value.vector.x, value.vector.y, value.vector.z});
        case GR_LIST: return list(of_each(value.items));
        case GR_UNKNOWN: break;
    }
    return unknown();
}

std::span<const gr_value> Loan::of_each(const std::vector<Value>& values) {
    std::vector<gr_value> lent;
    lent.reserve(values.size());
    for (const Value& value : values) lent.push_back(of(value));
    return lists_.emplace_back(std::move(lent));
}

}  // namespace greenroom::stage
