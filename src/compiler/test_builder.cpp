#include "compiler/test_builder.h"

#include <array>

#include "compiler/checker.h"
#include "compiler/emitter.h"
#include "compiler/lexer.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

class TestBuilder {
public:
    TestBuilder(Compilation& compilation, Module& module)
        : compilation_(compilation), program_(compilation.program), module_(module) {}

    Test build(const syntax::Test& written) {
        Test test{compilation_.symbol(written.name), compilation_.place(written.span)};
        for (const syntax::Command& line : written.commands) {
            Command command{.kind = line.kind,
                            .matches = line.matches,
                            .time = line.time,
                            .place = compilation_.place(line.span)};
            if (fill(line, command)) test.commands.push_back(std::move(command));
        }
        const auto expects = [](const syntax::Command& line) {
            return line.kind >= CommandKind::Expect;
        };
        if (!written.commands.empty() && std::ranges::none_of(written.commands, expects) &&
            !compilation_.diagnostics.has_errors()) {
            compilation_.diagnostics.report(Code::NoEffect, written.span,
                                            "this test expects nothing",
                                            "add a line that starts with 'expect'");
        }
        test.frame_size = static_cast<uint32_t>(cast_.size());
        return test;
    }

private:
    /// Sees the names of `who`'s role, if there is one, and of everyone cast so far.
    Checker checker_for(const Local* who) {
        const Id role = who && who->type != kAny ? program_.kinds[who->type.id].role : kNone;
        Scope& scope =
            role == kNone ? compilation_.scope_of(module_) : compilation_.scope_of_role(role);
        Checker checker(scope, {&module_, scope.role()});
        checker.locals = cast_;
        checker.in_test = true;
        return checker;
    }

    Id values(const Checker& checker, const std::vector<Typed>& items) {
        return Emitter(compilation_, checker.temporaries()).values(items);
    }

    // Returns false if the line has nothing to do, or has a mistake.
    bool fill(const syntax::Command& line, Command& command) {
        if (line.kind == CommandKind::Reserve) return reserve(line, command);
        if (line.kind == CommandKind::Wait || line.kind == CommandKind::AssumeLead) return true;
        if (line.kind == CommandKind::Wall) return staging(line, command, nullptr);
        if (!line.who) return about_action(line, command, checker_for(nullptr));

        const auto who = std::ranges::find(cast_, line.who.text,
                                           [](const Local& local) { return local.name.text; });
        if (who == cast_.end()) {
            checker_for(nullptr).unknown_name(
                line.who, "character", {}, fmt::format("add 'cast {}: Role' above", line.who.text));
            return false;
        }
        compilation_.note(line.who, who->name);
        command.who = who->index;
        if (who->type == kAny) return false;
        if (line.kind == CommandKind::Remove || line.kind == CommandKind::AssumeInRange ||
            line.kind == CommandKind::AssumeOutOfRange)
            return true;
        if (line.kind >= CommandKind::Says && line.kind <= CommandKind::Chooses) {
            Checker plain = checker_for(nullptr);
            std::vector<Typed> given = items_of(plain.value(*line.value, kText));
            if (line.speaker) given.push_back(plain.value(*line.speaker, entity_type(kAnyKind)));
            command.routine = values(plain, given);
            return true;
        }
        if (line.kind >= CommandKind::Place && line.kind <= CommandKind::Publish)
            return staging(line, command, &*who);
        if (line.kind == CommandKind::Start)
            return start(line, command, program_.kinds[who->type.id].role);
        Checker checker = checker_for(&*who);
        if (program_.kinds[who->type.id].role == kNone) {
            checker.error(Code::Type, line.who.span, fmt::format("'{}' has no mind", line.who.text),
                          "cast it from a role, and not from a kind");
            return false;
        }
        if (line.kind >= CommandKind::Expect) return expectation(line, command, checker);
        return line.kind <= CommandKind::TakeGoal ? gift(line, command, checker)
                                                  : about_action(line, command, checker);
    }

    bool reserve(const syntax::Command& line, Command& command) {
        Type type = compilation_.resolve({line.subject.name}, module_);
        Checker checker = checker_for(nullptr);
        if (!type.is(Type::Base::Entity) && type != kAny)
            type = checker.error(Code::Type, line.subject.span, "expected a role or a kind").type;
        command.who = static_cast<Id>(cast_.size());
        command.target = type.id;
        command.text = line.who.text;
        checker.declare({line.who, type, Local::Kind::Parameter, true, command.who});
        cast_ = checker.locals;
        return true;
    }

    bool start(const syntax::Command& line, Command& command, Id role) {
        Checker checker = checker_for(nullptr);
        const Callee callee{line.subject.name.text, role == kNone
                                                        ? std::vector<Parameter>()
                                                        : program_.roles[role].parameters};
        const std::vector<const Expression*> given = checker.match(line.subject, callee, true);
        std::vector<Typed> items;
        for (Id i = 0; i < given.size(); ++i) {
            if (!given[i]) continue;
            items.push_back(constant(Value::index(i), kAny, given[i]->span));
            items.push_back(checker.value(*given[i], callee.parameters[i].type));
        }
        command.routine = values(checker, items);
        return role != kNone;
    }

    bool staging(const syntax::Command& line, Command& command, const Local* who) {
        Checker checker = checker_for(nullptr);
        const Id seen = compilation_.seen_from(module_);
        if (seen == kNone) {
            checker.error(Code::Misplaced, line.span,
                          fmt::format("'{}' needs std.senses", line.span.text()),
                          "add 'use std.senses' at the top of this script");
            return false;
        }
        if (who &&
            !compilation_.is_assignable(who->type, program_.relations[seen].parameters[0].type)) {
            checker.error(
                Code::Type, line.who.span,
                fmt::format("only a Thing can be sensed, and '{}' is not one", line.who.text),
                "write 'kind K is Thing', or 'role R plays Body'");
            return false;
        }
        if (line.kind == CommandKind::Publish) return publication(line, command, checker);

        constexpr std::array<Type, kPlacings> kTypes{kVector, kNumber,  kVector,
                                                     kNumber, kBoolean, kBoolean};
        std::vector<Typed> items;
        for (const Expression& item : line.subject.items)
            items.push_back(checker.value(item, who ? kTypes[items.size()] : kVector));
        command.routine = values(checker, items);
        return true;
    }

    bool publication(const syntax::Command& line, Command& command, Checker& checker) {
        Found field = checker.find(line.subject.name, {Found::Kind::Fact}, "a percept's field");
        if (field.kind != Found::Kind::Fact) return false;
        // Whose it is has been said already.
        field.callee.parameters.clear();
        command.target = field.id;
        const std::vector<Typed> items = checker.key_and_value(line.subject, field, line.value);
        command.routine = values(checker, items);
        return true;
    }

    // Reports it if so.
    bool is_innate(const syntax::Command& line, const Found& found) {
        if (!found.callee.is_of_senses) return false;
        compilation_.diagnostics.report(
            Code::Misplaced, line.subject.name.span,
            fmt::format("'{}' is innate, so a test cannot stand in for it",
                        spelling_of(line.subject.name)),
            "set the scene with 'place', 'wall' and 'publish' instead");
        return true;
    }

    bool gift(const syntax::Command& line, Command& command, Checker& checker) {
        using enum Found::Kind;
        const bool is_goal = line.kind != CommandKind::GiveFact;
        const Found found = is_goal
                                ? checker.find(line.subject.name, {Goal}, "a goal")
                                : checker.find(line.subject.name, {Fact, Event, Sensor, Variable},
                                               "a fact, event, sensor or variable");
        if (found.kind == Broken || (found.kind == Sensor && is_innate(line, found))) return false;
        command.target = found.id;
        std::vector<Typed> items;
        if (is_goal || found.kind == Event) {
            if (!is_goal) command.kind = CommandKind::GiveEvent;
            if (line.value)
                checker.error(Code::Misplaced, line.span, "an event only happens, and has no value",
                              "give it by itself");
            items = checker.arguments(line.subject, found.callee);
            if (line.kind == CommandKind::GiveGoal) add_ranks(line, checker, items);
        } else {
            command.kind = found.kind == Fact     ? CommandKind::GiveFact
                           : found.kind == Sensor ? CommandKind::GiveSensor
                                                  : CommandKind::GiveVariable;
            // `not` withdraws a fact, and makes anything else false.
            std::optional<Expression> value = line.value;
            if (value && value->kind == Expression::Kind::Not && value->items.empty()) {
                value->kind =
                    found.kind == Fact ? Expression::Kind::Unknown : Expression::Kind::Boolean;
            }
            items = checker.key_and_value(line.subject, found, value);
        }
        if (line.speaker && found.kind == Fact) {
            items.push_back(checker.value(*line.speaker, entity_type(kAnyKind)));
        } else if (line.speaker) {
            checker.error(Code::Misplaced, line.speaker->span, "only a fact can be told",
                          "leave out 'from'");
        }
        command.routine = values(checker, items);
        return true;
    }

    static void add_ranks(const syntax::Command& line, Checker& checker,
                          std::vector<Typed>& items) {
        using Note = syntax::Annotation::Kind;
        const size_t first = items.size();
        items.resize(first + 2, constant(Value::number(0), kNumber, line.span));
        for (const syntax::Annotation& annotation : line.annotations) {
            if (annotation.kind != Note::Priority && annotation.kind != Note::Importance) {
                checker.error(Code::Misplaced, annotation.span,
                              "a test gives a goal only a priority and an importance");
                continue;
            }
            const Typed& rank = items[first + (annotation.kind == Note::Importance)] =
                checker.value(annotation.value, kNumber);
            checker.check_rank(rank);
            if (!rank.constant.is_number() && !rank.is_broken())
                checker.error(Code::Type, rank.span, "expected a plain number");
        }
    }

    bool about_action(const syntax::Command& line, Command& command, Checker checker) {
        const Found action = checker.find(line.subject.name, {Found::Kind::Action}, "an action");
        if (action.kind != Found::Kind::Action || is_innate(line, action)) return false;
        command.target = action.id;
        if (!line.subject.items.empty())
            checker.error(Code::Arguments, line.subject.items[0].span,
                          "the action is named without arguments here");
        if (!line.value) return true;
        const bool fails = line.kind == CommandKind::Fail || line.kind == CommandKind::AssumeFails;
        const Type type = fails ? kText : program_.actions[action.id].result;
        if (type == Type{})
            checker.error(Code::Type, line.value->span,
                          fmt::format("the action '{}' has no result", line.subject.name.text));
        command.routine =
            values(checker, {checker.value(*line.value, type == Type{} ? kAny : type)});
        return true;
    }

    bool expectation(const syntax::Command& line, Command& command, Checker& checker) {
        command.text = line.span.text();
        if (line.kind == CommandKind::ExpectError) {
            std::string words;
            for (const Expression& piece : line.subject.items) words += unescape(piece.span.text());
            command.target = compilation_.symbol(words);
            return true;
        }
        const Typed checked = checker.condition(line.subject);
        command.routine =
            Emitter(compilation_, checker.temporaries()).condition(checked, {}, 0, true);
        compilation_.clauses.add(command.routine, checked, checker.temporaries(), {&line.subject});
        return true;
    }

    Compilation& compilation_;
    Program& program_;
    Module& module_;
    std::vector<Local> cast_;
};

}  // namespace

void build_test(Compilation& compilation, Module& module, const syntax::Test& written) {
    compilation.program.tests.push_back(TestBuilder(compilation, module).build(written));
}

}  // namespace gr::compiler
