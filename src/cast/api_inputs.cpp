// The part of the C API that queues inputs. Everything is checked here, so that a step cannot fail.
#include <array>

#include "base/limits.h"
#include "cast/handle.h"

using gr::Call;
using gr::Input;
using gr::Relation;
using gr::Value;

namespace {

/// Builds one input, stopping at the first thing that is wrong. A game makes many of these calls
/// a frame, so it is all inlined into each, and stays in registers.
class Request {
public:
    [[gnu::always_inline]] Request(gr_cast* cast, gr_entity who, Input::Kind kind)
        : cast_(cast),
          core_(cast ? &cast->core() : nullptr),
          who_(who),
          status_(cast ? cast->check_role(who) : GR_BAD_ARGUMENT),
          is_away_(status_ == GR_OK && cast->is_away(who)) {
        input_.kind = kind;
    }

    [[gnu::always_inline]] Request& about(gr_term term, Relation::Form form,
                                          std::string_view what) {
        if (status_) return *this;
        const gr::Id id = program().meaning_of(term.name).relation;
        if (id == gr::kNone || program().relations[id].form != form ||
            program().relations[id].is_claim())
            return no_such(term, what);
        if (form == Relation::Form::Sensor && program().relations[id].innate != gr::Innate::None)
            return no_such(term, "a sensor that the game answers");
        return about(term, id, program().relations[id]);
    }

    [[gnu::always_inline]] Request& about_variable(gr_term term) {
        if (status_) return *this;
        const gr::Id id = role().find(program().names.symbol(term.name)).variable;
        if (id == gr::kNone) return no_such(term, "a variable of this character");
        return about(term, id, program().variables[id]);
    }

    [[gnu::always_inline]] Request& about_goal(gr_term term) {
        if (status_) return *this;
        const gr::Id id = role().find(program().names.symbol(term.name)).goal;
        if (id == gr::kNone) return no_such(term, "a goal of this character");
        return about(term, id, program().goals[id]);
    }

    /// A null value means true, for what can be.
    [[gnu::always_inline]] Request& with(const gr_value* given) {
        if (status_) return *this;
        if (given) return with(*given, subject_->result, subject_->name);
        input_.value = Value::boolean(true);
        if (subject_->result.is(gr::Type::Base::Boolean)) return *this;
        status_ =
            cast_->fail(GR_BAD_ARGUMENT, "'", program().symbols[subject_->name], "' needs a value");
        return *this;
    }

    /// Comes after with().
    [[gnu::always_inline]] Request& from(gr_entity speaker) {
        if (status_) return *this;
        const Value value = input_.value;
        with({.type = GR_ENTITY, .as = {.entity = speaker}}, {gr::Type::Base::Entity}, 0);
        if (status_) return *this;
        const std::array told{value, input_.value};
        input_.value = mind().need_knowledge().terms.make(gr::TermKind::List, told);
        if (!told[1].is_known()) {
            status_ = cast_->fail(GR_BAD_ARGUMENT, "the speaker is nobody");
        } else if (!input_.value.is_known()) {
            status_ = cast_->fail(GR_BAD_ARGUMENT, "the list is too large");
        }
        return *this;
    }

    [[gnu::always_inline]] Request& with_ranks(double priority, double importance) {
        if (status_) return *this;
        if (!(std::fabs(priority) <= gr::limits::kRank &&
              std::fabs(importance) <= gr::limits::kRank)) {
            status_ = cast_->fail(GR_BAD_ARGUMENT, "a priority or importance must be within ",
                                  gr::limits::kRank, " of zero");
            return *this;
        }
        const std::array ranks{Value::number(priority), Value::number(importance)};
        input_.value = mind().need_knowledge().terms.make(gr::TermKind::List, ranks);
        return *this;
    }

    /// Makes `given` null if it is of no use, and so has not been checked.
    [[gnu::always_inline]] Request& reporting(gr_ticket ticket, const gr_value*& given) {
        input_.id = ticket;
        if (status_ || !given) return *this;
        if (input_.kind == Input::Kind::Failed) return with(*given, {gr::Type::Base::Text}, 0);
        const gr::Action* action = input_.kind == Input::Kind::Done ? action_of(ticket) : nullptr;
        if (action) return with(*given, action->result, action->name);
        given = nullptr;
        return *this;
    }

    /// The arguments are those of the call, between the character and the time.
    template <typename... Arguments>
    [[gnu::always_inline]] gr_status queue(gr_time at, Call call, Arguments... arguments) {
        if (status_) return status_;
        if (at > gr::kLongestTime)
            return cast_->fail(GR_OVER_LIMIT, "game time cannot pass 71 years");
        input_.time = at;
        if (is_away_) [[unlikely]] {
            const gr::Modality by = cast_->tour->note_input(gr_cast::value_of(who_), Input(input_));
            return cast_->forwarded(by, call, who_, arguments..., cast_->tour->stamp(at));
        }
        core_->queue(gr_cast::value_of(who_), input_);
        return cast_->recorded(GR_OK, call, who_, arguments..., at);
    }

private:
    [[gnu::always_inline]] const gr::Program& program() const { return core_->program(); }
    [[gnu::always_inline]] gr::Mind& mind() const {
        return is_away_ ? cast_->tour->scratch() : core_->mind_of(gr_cast::value_of(who_));
    }
    [[gnu::always_inline]] const gr::Role& role() const {
        return program().roles[core_->role_of(gr_cast::value_of(who_))];
    }

    [[gnu::always_inline]] Request& no_such(gr_term term, std::string_view what) {
        status_ = cast_->no_such(term.name, what);
        return *this;
    }

    [[gnu::always_inline]] Request& about(gr_term term, gr::Id id, const gr::Signature& subject) {
        subject_ = &subject;
        input_.id = id;
        if (term.count == 0 && subject.parameters.empty()) return *this;
        const std::optional<Value> key = cast_->importer.key(term, subject, mind());
        input_.key = key.value_or(Value());
        if (!key) status_ = GR_BAD_ARGUMENT;
        return *this;
    }

    [[gnu::always_inline]] Request& with(const gr_value& given, gr::Type type, gr::Symbol name) {
        if (gr::Importer::is_good_number(given, type)) {
            input_.value = Value::number(given.as.number);
            return *this;
        }
        const std::optional<Value> value = cast_->importer.value(given, type, mind());
        input_.value = value.value_or(Value());
        if (value) return *this;
        if (name != 0) cast_->importer.locate_problem(name, name);
        status_ = GR_BAD_ARGUMENT;
        return *this;
    }

    // A report may be queued ahead for an action that has only been announced. Null for any other
    // ticket, whose value can be left out since it will never be used.
    [[gnu::always_inline]] const gr::Action* action_of(gr_ticket ticket) const {
        if (is_away_) return cast_->tour->action_of(gr_cast::value_of(who_), ticket);
        gr::Id step = gr::kNone;
        for (const gr::Node& node : mind().nodes) {
            if (node.kind == gr::StepKind::Action && node.ticket() == ticket) step = node.step;
        }
        if (mind().agenda) {
            for (const gr::Forecast& forecast : mind().agenda->forecasts) {
                if (forecast.ticket == ticket) step = forecast.step;
            }
        }
        return step == gr::kNone ? nullptr : &program().actions[program().steps[step].target];
    }

    gr_cast* cast_;
    gr::Cast* core_;
    gr_entity who_;
    gr_status status_;
    bool is_away_;
    const gr::Signature* subject_ = nullptr;
    Input input_;
};

}  // namespace

gr_status gr_notify(gr_cast* cast, gr_entity who, gr_term event, gr_time at) {
    return Request(cast, who, Input::Kind::Event)
        .about(event, Relation::Form::Event, "an event")
        .queue(at, Call::Notify, event);
}

gr_status gr_believe(gr_cast* cast, gr_entity who, gr_term fact, const gr_value* value,
                     gr_time at) {
    return Request(cast, who, Input::Kind::Fact)
        .about(fact, Relation::Form::Fact, "a fact")
        .with(value)
        .queue(at, Call::Believe, fact, value);
}

gr_status gr_tell(gr_cast* cast, gr_entity who, gr_entity speaker, gr_term fact,
                  const gr_value* value, gr_time at) {
    return Request(cast, who, Input::Kind::Hearsay)
        .about(fact, Relation::Form::Fact, "a fact")
        .with(value)
        .from(speaker)
        .queue(at, Call::Tell, speaker, fact, value);
}

gr_status gr_forget(gr_cast* cast, gr_entity who, gr_term fact, gr_time at) {
    return Request(cast, who, Input::Kind::Fact)
        .about(fact, Relation::Form::Fact, "a fact")
        .queue(at, Call::Forget, fact);
}

gr_status gr_set_sensor(gr_cast* cast, gr_entity who, gr_term sensor, const gr_value* value,
                        gr_time at) {
    return Request(cast, who, Input::Kind::Sensor)
        .about(sensor, Relation::Form::Sensor, "a sensor")
        .with(value)
        .queue(at, Call::Sense, sensor, value);
}

gr_status gr_set_variable(gr_cast* cast, gr_entity who, gr_term variable, const gr_value* value,
                          gr_time at) {
    return Request(cast, who, Input::Kind::Variable)
        .about_variable(variable)
        .with(value)
        .queue(at, Call::SetVariable, variable, value);
}

gr_status gr_add_goal(gr_cast* cast, gr_entity who, gr_term goal, double priority,
                      double importance, gr_time at) {
    return Request(cast, who, Input::Kind::AddGoal)
        .about_goal(goal)
        .with_ranks(priority, importance)
        .queue(at, Call::AddGoal, goal, priority, importance);
}

gr_status gr_drop_goal(gr_cast* cast, gr_entity who, gr_term goal, gr_time at) {
    return Request(cast, who, Input::Kind::DropGoal)
        .about_goal(goal)
        .queue(at, Call::DropGoal, goal);
}

gr_status gr_take_over(gr_cast* cast, gr_entity who, gr_time at) {
    return Request(cast, who, Input::Kind::TakeOver).queue(at, Call::TakeOver);
}

gr_status gr_hand_back(gr_cast* cast, gr_entity who, gr_time at) {
    return Request(cast, who, Input::Kind::Release).queue(at, Call::Release);
}

gr_status gr_report(gr_cast* cast, gr_entity who, gr_ticket ticket, gr_progress progress,
                    const gr_value* value, gr_time at) {
    constexpr std::array kKinds{Input::Kind::Started, Input::Kind::NearlyDone, Input::Kind::Done,
                                Input::Kind::Failed};
    if (static_cast<size_t>(progress) >= kKinds.size()) {
        if (!cast || cast->busy) return cast ? cast->check_idle() : GR_BAD_ARGUMENT;
        return cast->fail(GR_BAD_ARGUMENT, "the progress is not a gr_progress");
    }
    return Request(cast, who, kKinds[progress])
        .reporting(ticket, value)
        .queue(at, Call::Report, ticket, progress, value);
}
