#include "testing/stand_in.h"

namespace gr {
namespace {

std::optional<Inspection> inspection_for(gr_output_kind kind) {
    switch (kind) {
        case GR_ACTION_START:
        case GR_GOAL_STARTED: return Inspection::Started;
        case GR_ACTION_DONE:
        case GR_GOAL_SUCCEEDED: return Inspection::Finished;
        case GR_ACTION_FAILED:
        case GR_GOAL_FAILED: return Inspection::Failed;
        case GR_ACTION_CANCEL:
        case GR_GOAL_DROPPED: return Inspection::Cancelled;
        case GR_ACTION_WITHDRAW: return Inspection::Withdrew;
        case GR_EVENT_RAISED: return Inspection::Raised;
        case GR_OUTPUT_LINE: return Inspection::Said;
        default: return std::nullopt;
    }
}

}  // namespace

Value StandIn::take_from(Value who, Value value) {
    return copy_value(value, cast().mind_of(who).terms(), terms_, heap_);
}

Value StandIn::give_to(Value who, Value value) {
    return copy_value(value, &terms_, cast().mind_of(who).need_knowledge().terms, heap_);
}

void StandIn::set_sensor(Value who, Id sensor, Value key, Value value) {
    readings_[{who.bits(), sensor, take_from(who, key).bits()}] = take_from(who, value);
    cast().queue(who, {.key = key, .value = value, .id = sensor, .kind = Input::Kind::Sensor});
}

std::optional<Value> StandIn::read(uint32_t /*lane*/, Value who, Id sensor, Value key) {
    const auto found = readings_.find({who.bits(), sensor, take_from(who, key).bits()});
    return found == readings_.end() ? Value() : give_to(who, found->second);
}

bool StandIn::report(Value who, Id action, Input::Kind kind, Value value) {
    const auto found = std::ranges::find_if(performances_, [&](const Performance& performance) {
        return performance.who == who && performance.action == action;
    });
    if (found == performances_.end()) return false;
    if (kind == Input::Kind::Done && !value.is_known() && !found->assumption.fails) {
        value = give_to(who, found->assumption.value);
    }
    cast().queue(who, {.value = value, .id = found->ticket, .kind = kind});
    found->nearly_done = kNever;
    if (kind == Input::Kind::NearlyDone) return true;
    end_performance(*found, kind == Input::Kind::Done, cast().now());
    performances_.erase(found);
    return true;
}

void StandIn::send_reports(Time time) {
    std::erase_if(performances_, [&](Performance& performance) {
        const Value who = performance.who;
        if (!cast().entities().exists(who)) return true;
        if (performance.nearly_done <= time) {
            cast().queue(who, {.time = std::exchange(performance.nearly_done, kNever),
                               .id = performance.ticket,
                               .kind = Input::Kind::NearlyDone});
        }
        if (performance.end > time) return false;
        cast().queue(
            who, {.time = performance.end,
                  .value = give_to(who, performance.assumption.value),
                  .id = performance.ticket,
                  .kind = performance.assumption.fails ? Input::Kind::Failed : Input::Kind::Done});
        end_performance(performance, !performance.assumption.fails, performance.end);
        return true;
    });
    has_news_ = false;
}

Time StandIn::next_report() const {
    Time next = has_news_ ? cast().now() : kNever;
    for (const Performance& performance : performances_) {
        next = std::min({next, performance.nearly_done, performance.end});
    }
    return next;
}

void StandIn::begin_performance(const Output& output) {
    const Id action = cast().program().meaning_of(output.name).action;
    Performance performance{output.who, action, output.ticket, kNever, kNever, assumption(action)};
    if (performance.assumption.takes != kNever) {
        performance.end = output.time + performance.assumption.takes;
        performance.nearly_done = std::max(output.time, performance.end - lead);
    }
    for (const Value argument : cast().outbox().arguments(output))
        performance.arguments.push_back(
            copy_value(argument, cast().terms_of(output), terms_, heap_));
    const bool is_speech = action == cast().program().speech;
    const bool is_named =
        (is_speech || is_called(action, "animate")) && !performance.arguments.empty();
    if (is_called(action, "address") && !performance.arguments.empty()) {
        broadcast("addressed", output.who, performance.arguments[0]);
    } else if (!is_called(action, "offer"))
        performance.percept = is_named ? performance.arguments[0]
                                       : Value::symbol(cast().program().actions[action].name);
    if (!is_speech) broadcast("did", output.who, performance.percept);
    performances_.push_back(performance);
}

void StandIn::end_performance(const Performance& performance, bool finished, Time time) {
    const bool is_speech = performance.action == cast().program().speech;
    if (finished || !is_speech)
        broadcast_at(time, is_speech ? "heard" : "stopped", performance.who, performance.percept);
}

bool StandIn::is_called(Id action, std::string_view name) const {
    const Program& program = cast().program();
    const bool has_drama = program.meaning(program.symbols.find("heard")).relation != kNone;
    return has_drama && program.symbols[program.actions[action].name] == name;
}

StandIn::Assumption& StandIn::assumption(Id action) {
    const Time takes = is_called(action, "offer")     ? kNever
                       : is_called(action, "address") ? 0
                                                      : kSecond;
    return assumptions_.try_emplace(action, Assumption{takes}).first->second;
}

void StandIn::set_in_range(Value who, bool in_range) {
    in_range ? void(out_of_range_.erase(who.bits())) : void(out_of_range_.insert(who.bits()));
}

void StandIn::broadcast(std::string_view event, Value who, Value text) {
    broadcast_at(cast().now(), event, who, text);
}

void StandIn::broadcast_at(Time time, std::string_view event, Value who, Value text) {
    const Program& program = cast().program();
    const Id id = program.meaning(program.symbols.find(event)).relation;
    if (id == kNone || !text.is_known() || program.speech == kNone) return;
    const Relation& relation = program.relations[id];
    if (relation.form != Relation::Form::Event || relation.arity() != 2 ||
        !relation.parameters[1].type.is(text.is_entity() ? Type::Base::Entity : Type::Base::Text))
        return;
    for (Id index = 0; index < cast().entities().index_limit(); ++index) {
        const Value other = cast().entities().at(index);
        const bool is_apart = other != who && (out_of_range_.contains(who.bits()) ||
                                               out_of_range_.contains(other.bits()));
        if (is_apart || !cast().entities().has_mind(other)) continue;
        const std::array parts{who, give_to(other, text)};
        cast().queue(other, {.time = time,
                             .key = make_key(cast().mind_of(other).need_knowledge().terms, parts),
                             .id = id});
        has_news_ = true;
    }
}

bool StandIn::is_offer_to(const Performance& performance, Value who) const {
    return is_called(performance.action, "offer") && performance.arguments.size() >= 2 &&
           performance.arguments[0] == who;
}

std::string StandIn::offers_to(Value who) {
    TextBuilder text(heap_);
    for (const Performance& each : performances_) {
        if (is_offer_to(each, who))
            Describer{cast().program(), cast().entities(), &terms_,
                      text << (text.view().empty() ? ", but only " : " and ")}
                .value(each.arguments[1]);
    }
    return std::string(text.view());
}

bool StandIn::choose(Value who, Value line) {
    for (auto each = performances_.begin(); each != performances_.end(); ++each) {
        if (!is_offer_to(*each, who)) continue;
        const std::span<const Value> options = terms_.items(each->arguments[1]);
        const auto chosen = std::ranges::find(options, line);
        if (chosen == options.end()) continue;
        const auto number = static_cast<double>(chosen - options.begin() + 1);
        cast().queue(
            each->who,
            {.value = Value::number(number), .id = each->ticket, .kind = Input::Kind::Done});
        performances_.erase(each);
        broadcast("heard", who, line);
        return true;
    }
    return false;
}

void StandIn::observe(const Output& output) {
    const Value value = cast().outbox().value(output);
    if (output.kind == GR_ACTION_START) begin_performance(output);
    if (output.kind == GR_ACTION_CANCEL) {
        std::erase_if(performances_, [&](const Performance& performance) {
            if (performance.who != output.who || performance.ticket != output.ticket) return false;
            end_performance(performance, false, cast().now());
            return true;
        });
    }
    if (output.kind == GR_OUTPUT_ERROR) {
        TextBuilder message(heap_);
        Describer{cast().program(), cast().entities(), cast().terms_of(output), message}.value(
            value);
        errors.push_back({output.who, output.place, std::string(message.view())});
    }

    const std::optional<Inspection> what = inspection_for(output.kind);
    if (!what) return;
    std::vector<Value>& kept =
        records_[{output.who.bits(), *what, cast().program().names.symbol(output.name)}]
            .emplace_back();
    const auto keep = [&](Value item) {
        kept.push_back(copy_value(item, cast().terms_of(output), terms_, heap_));
    };
    for (const Value argument : cast().outbox().arguments(output)) keep(argument);
    if (output.kind == GR_OUTPUT_LINE) keep(value);
}

bool StandIn::recall(Inspection what, Symbol name, Id& cursor, std::span<Value> arguments) {
    const Record& record = records_[{questioned_.bits(), what, name}];
    if (cursor == record.size()) return false;
    const auto give = [this](Value value) { return give_to(questioned_, value); };
    std::ranges::transform(record[cursor++], arguments.begin(), give);
    return true;
}

}  // namespace gr
