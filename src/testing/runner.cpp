// Carries out the commands of a script's test.
#include <string>
#include <vector>

#include "base/options.h"
#include "greenroom/greenroom.hpp"
#include "program/innates.h"
#include "testing/staging.h"
#include "testing/stand_in.h"

namespace gr {
namespace {

constexpr const char* kOnlyWithSaves =
    ", but only with a save and a load between steps, which is a fault in Greenroom";

gr_cast_options cast_options(const gr_test_options& options) {
    gr_cast_options result = gr_default_cast_options();
    result.seed = options.seed;
    result.trace = true;
    return result;
}

class Runner {
public:
    /// With `reloads`, the cast is saved and loaded before every step.
    Runner(const gr_program& program, const Test& test, const gr_test_options& options,
           bool reloads)
        : program_(program),
          options_(options),
          reloads_(reloads),
          handle_(program, cast_options(options), &world_),
          frame_(test.frame_size) {}

    uint64_t hash() const { return gr_hash(&handle_); }

    bool run(const Test& test) {
        for (const Command& command : test.commands) {
            command_ = &command;
            if (!carry_out()) break;
        }
        if (passed_) step_to(cast().now());
        // An error is the likely cause of any other failure, so it is reported either way.
        for (const StandIn::Error& error : world_.errors) {
            const auto excuses = [&](const Command* other) { return describes(*other, error); };
            if (std::ranges::none_of(expected_errors_, excuses))
                return fail_at(error.place, error.message);
        }
        return passed_;
    }

private:
    Cast& cast() { return handle_.core(); }
    Evaluator& evaluator() { return cast().thinker().evaluator(); }
    Value who() const { return frame_[command_->who]; }

    bool fail_at(Id place, const std::string& message) {
        passed_ = false;
        if (options_.on_failure) {
            const std::string whole = reloads_ ? message + kOnlyWithSaves : message;
            options_.on_failure(options_.user, program_.place(place), whole.c_str());
        }
        return false;
    }
    bool fail(const std::string& message) { return fail_at(command_->place, message); }
    bool fail_with_fault() {
        return fail_at(evaluator().fault_place(), evaluator().fault().c_str());
    }

    std::string written(Time time) { return TextBuilder(handle_.heap).write_time(time).c_str(); }

    bool carry_out() {
        const Command& command = *command_;
        if (command.kind == CommandKind::Reserve) {
            frame_[command.who] = cast().add(command.target, command.text);
            return true;
        }
        if (command.who != kNone && !cast().entities().exists(who())) {
            return fail("this character has been removed");
        }
        switch (command.kind) {
            case CommandKind::Remove: cast().remove(who()); return true;
            case CommandKind::AssumeTakes:
                world_.assumption(command.target).takes = command.time;
                return true;
            case CommandKind::AssumeLead: world_.lead = command.time; return true;
            case CommandKind::AssumeInRange:
            case CommandKind::AssumeOutOfRange:
                world_.set_in_range(who(), command.kind == CommandKind::AssumeInRange);
                return true;
            case CommandKind::Says:
            case CommandKind::Does:
            case CommandKind::Chooses: return act_for_player();
            case CommandKind::Place:
            case CommandKind::Unplace:
            case CommandKind::Publish:
            case CommandKind::Wall: return stage();
            case CommandKind::Wait: pass_time([] { return false; }); return true;
            case CommandKind::Expect: return expect();
            case CommandKind::ExpectThroughout: return expect_throughout();
            case CommandKind::ExpectError: return expect_error();
            case CommandKind::Finish:
            case CommandKind::NearlyFinish:
            case CommandKind::Fail: return end_action();
            case CommandKind::AssumeGives:
            case CommandKind::AssumeFails: return assume_ending();
            case CommandKind::Start: return start();
            default: return give();
        }
    }

    Verdict ask(Value subject, Id routine, bool all = false) {
        world_.question(subject);
        return cast()
            .attend(Entities::index_of(subject))
            .ask(routine, frame_.data(), cast().now(), all, &world_);
    }

    // Leaves the values of the command's routine in `values_`.
    bool work_out(Value subject) {
        values_.clear();
        if (command_->routine == kNone) return true;
        if (ask(subject, command_->routine) != Verdict::Yes) return fail_with_fault();
        values_.assign(evaluator().results().begin(), evaluator().results().end());
        return true;
    }

    // The routine gives each argument after the number of its parameter.
    bool start() {
        if (!work_out(who())) return false;
        const Role& role = program_.roles[program_.kinds[cast().entities().kind_of(who())].role];
        std::vector<std::optional<Value>> arguments(role.arity());
        for (size_t i = 0; i < values_.size(); i += 2) arguments[values_[i].id()] = values_[i + 1];
        return cast().start(who(), arguments) || fail_with_fault();
    }

    bool give() {
        if (!work_out(who())) return false;
        Terms& terms = cast().mind_of(who()).need_knowledge().terms;
        Input input{.id = command_->target};
        const auto take_value = [&] {
            input.value = values_.back();
            values_.pop_back();
        };
        switch (command_->kind) {
            case CommandKind::GiveEvent: input.kind = Input::Kind::Event; break;
            case CommandKind::TakeGoal: input.kind = Input::Kind::DropGoal; break;
            case CommandKind::GiveGoal:
                input.kind = Input::Kind::AddGoal;
                input.value = terms.make(TermKind::List, std::span(values_).last(2));
                values_.resize(values_.size() - 2);
                break;
            default:
                input.kind = command_->kind == CommandKind::GiveFact ? Input::Kind::Fact
                                                                     : Input::Kind::Variable;
                take_value();
        }
        if (input.kind == Input::Kind::Fact &&
            values_.size() > program_.relations[input.id].arity()) {
            const Value speaker = input.value;
            take_value();
            if (speaker.is_entity() && input.value.is_known()) {
                input.kind = Input::Kind::Hearsay;
                input.value = make_key(terms, std::array{input.value, speaker});
            }
        }
        input.key = make_key(terms, values_);
        if (command_->kind == CommandKind::GiveSensor) {
            world_.set_sensor(who(), input.id, input.key, input.value);
        } else {
            cast().queue(who(), input);
        }
        return true;
    }

    // A value that belongs to nobody is worked out in a mind made for the purpose.
    bool work_out_for_world(Value& value) {
        const Value helper = cast().add(kAnyKind, "");
        const bool worked = work_out(helper);
        value = values_.empty() ? Value() : world_.take_from(helper, values_[0]);
        cast().take_back(helper);
        return worked;
    }

    bool stage() {
        const Value helper = cast().add(kAnyKind, "");
        const bool worked = work_out(helper);
        Exporter exporter(handle_.heap);
        exporter.reset(cast(), cast().mind_of(helper).terms());
        const gr_value* values = exporter.convert(values_);
        cast().take_back(helper);
        if (!worked) return false;
        if (command_->kind == CommandKind::Wall && !std::ranges::all_of(values_, &Value::is_known))
            return fail("an end of this wall is unknown");
        return stage_with({values, values_.size()}) == GR_OK || fail(gr_last_error(&handle_));
    }

    gr_status stage_with(std::span<const gr_value> values) {
        if (command_->kind == CommandKind::Wall)
            return staging_.add_wall(values[0].as.vector, values[1].as.vector);
        const gr_entity entity{who().handle()};
        if (command_->kind == CommandKind::Place) return staging_.place(entity, values);
        if (command_->kind == CommandKind::Unplace) return gr_remove_appearance(&handle_, entity);
        const std::string& field = program_.symbols[program_.relations[command_->target].name];
        return gr_publish(&handle_, entity,
                          gr_find_name(gr_program_of(&handle_), &field[kSeenPrefix.size()]),
                          values[0].type == GR_UNKNOWN ? nullptr : values.data());
    }

    bool assume_ending() {
        StandIn::Assumption& assumption = world_.assumption(command_->target);
        assumption.fails = command_->kind == CommandKind::AssumeFails;
        return work_out_for_world(assumption.value);
    }

    bool act_for_player() {
        step_to(cast().now());
        Value text;
        if (!work_out_for_world(text)) return false;
        if (command_->kind == CommandKind::Chooses) {
            return world_.choose(who(), text) ||
                   fail(cast().entities().name_of(who()) +
                        std::string(" is not being offered that") + world_.offers_to(who()));
        }
        if (program_.meaning(program_.symbols.find("heard")).relation == kNone)
            return fail("nobody can perceive this without 'use std.drama'");
        if (values_.size() > 1) world_.broadcast("addressed", who(), values_[1]);
        world_.broadcast(command_->kind == CommandKind::Says ? "heard" : "did", who(), text);
        if (command_->kind == CommandKind::Does) world_.broadcast("stopped", who(), text);
        return true;
    }

    bool end_action() {
        step_to(cast().now());
        if (!work_out(who())) return false;
        const Input::Kind kind = command_->kind == CommandKind::Finish ? Input::Kind::Done
                                 : command_->kind == CommandKind::Fail ? Input::Kind::Failed
                                                                       : Input::Kind::NearlyDone;
        return world_.report(who(), command_->target, kind,
                             values_.empty() ? Value() : values_[0]) ||
               fail(cast().entities().name_of(who()) +
                    (" is not doing " + program_.symbols[program_.actions[command_->target].name]));
    }

    // Also settles whatever that leads to at the same time, such as an action that takes none.
    void step_to(Time time) {
        constexpr int kMostStepsAtOneTime = 10'000;
        for (int steps = 0; steps == 0 || world_.next_report() <= time; ++steps) {
            if (steps == kMostStepsAtOneTime) {
                fail("actions that take no time follow each other without end");
                return;
            }
            world_.send_reports(time);
            if (reloads_ && !save_and_load()) return;
            cast().step(time - cast().now(), 0);
            handle_.outputs_read = cast().outbox().outputs.size();
            for (const Output& output : cast().outbox().outputs) {
                world_.observe(output);
                if (options_.on_output && !reloads_) {
                    options_.on_output(options_.user, &handle_,
                                       handle_.output_exporter.convert(cast(), output));
                }
            }
        }
    }

    bool save_and_load() {
        return gr_load(&handle_, greenroom::bytes(greenroom::save(&handle_))) == GR_OK ||
               fail(gr_last_error(&handle_));
    }

    /// Lets up to the command's time pass, stopping at each moment when something might change.
    /// Returns true as soon as `done` does.
    template <typename Predicate>
    bool pass_time(Predicate done) {
        const Time end = std::min(cast().now() + command_->time, kLongestTime);
        for (Time time = cast().now();;) {
            step_to(time);
            evaluator().dependencies.expires = kNever;
            if (done()) return true;
            if (time == end || !passed_) return false;
            time = std::min({end, cast().next_activity(), world_.next_report(),
                             evaluator().dependencies.expires});
        }
    }

    bool holds() {
        const bool counted = command_->matches != kNone;
        const Verdict verdict = ask(who(), command_->routine, counted);
        if (verdict == Verdict::Fault) return fail_with_fault();
        return counted ? evaluator().matches().size() == command_->matches
                       : verdict == Verdict::Yes;
    }

    std::string what_is_false() {
        if (command_->routine == kNone) return "";
        const std::span<const Clause> clauses = program_.clauses_of(command_->routine);
        for (const Clause& clause : clauses) {
            if (ask(who(), clause.so_far) == Verdict::Yes) continue;
            if (clause.value == kNone || ask(who(), clause.value) != Verdict::Yes) {
                return clauses.size() == 1
                           ? ""
                           : ", but '" + program_.symbols[clause.text] + "' does not hold";
            }
            TextBuilder value(handle_.heap);
            Describer{program_, cast().entities(), cast().mind_of(who()).terms(), value}.value(
                evaluator().results()[0]);
            return ", but " + program_.symbols[clause.subject] + " is " + value.c_str();
        }
        return "";
    }

    bool fail_expectation(const std::string& when) {
        if (!passed_) return false;
        std::string message = "expected " + command_->text + when;
        if (command_->matches != kNone) {
            message += ", but the count is " + std::to_string(evaluator().matches().size());
        } else {
            message += what_is_false();
        }
        return fail(message + " (at " + written(cast().now()) + ")");
    }

    bool expect() {
        return pass_time([this] { return holds(); }) ||
               fail_expectation(command_->time == 0 ? "" : " within " + written(command_->time));
    }

    bool expect_throughout() {
        return (!pass_time([this] { return !holds(); }) && passed_) ||
               fail_expectation(" for " + written(command_->time));
    }

    bool describes(const Command& expectation, const StandIn::Error& error) const {
        return error.who == frame_[expectation.who] &&
               error.message.find(program_.symbols[expectation.target]) != std::string::npos;
    }

    bool expect_error() {
        expected_errors_.push_back(command_);
        const auto matches = [this](const StandIn::Error& error) {
            return describes(*command_, error);
        };
        return pass_time([&] { return std::ranges::any_of(world_.errors, matches); }) ||
               fail_expectation("");
    }

    const Program& program_;
    const gr_test_options& options_;
    bool reloads_;
    StandIn world_{handle_};
    gr_cast handle_;
    Staging staging_{handle_};
    std::vector<Value> frame_;
    std::vector<Value> values_;
    std::vector<const Command*> expected_errors_;
    const Command* command_ = nullptr;
    bool passed_ = true;
};

}  // namespace
}  // namespace gr

bool gr_run_test(const gr_program* program, size_t index, const gr_test_options* options) {
    if (!program || index >= program->tests.size()) return false;
    gr_test_options chosen{};
    if (options && !gr::take_options(*options, chosen).empty()) return false;
    const gr::Test& test = program->tests[index];
    gr::Runner plain(*program, test, chosen, false);
    gr::Runner reloading(*program, test, chosen, true);
    if (!plain.run(test) || !reloading.run(test)) return false;
    if (plain.hash() == reloading.hash()) return true;
    const std::string message = std::string("the cast ends up different") + gr::kOnlyWithSaves;
    if (chosen.on_failure)
        chosen.on_failure(chosen.user, program->place(test.place), message.c_str());
    return false;
}
