// Putting senses together from their clauses, and settling percepts and innate words.
#include <cmath>

#include "compiler/checker.h"
#include "program/innates.h"

namespace gr::compiler {
namespace {

using Trait = syntax::Sense::Trait;

/// A clause of a sense, and the module that gives it.
struct Given {
    const syntax::Sense::Clause* clause;
    Module* module;

    bool overrides(const Given& other) const {
        return module->distance_to(*other.module) > 0 && other.module->distance_to(*module) < 0;
    }
};

/// What all the modules say of one sense.
struct Description {
    syntax::Name name;
    std::map<Trait, std::vector<Given>> traits;
};

// By name, so that the order of the modules makes no difference.
std::map<std::string_view, Description> gather_senses(Compilation& compilation) {
    std::map<std::string_view, Description> senses;
    for (Module& module : compilation.modules()) {
        std::map<std::string_view, Span> own;
        for (const syntax::Sense& sense : module.script.senses) {
            if (!sense.name) continue;
            compilation.warn_if_reserved(sense.name);
            if (const auto [first, is_new] = own.emplace(sense.name.text, sense.name.span);
                !is_new) {
                compilation.report_duplicate(sense.name, first->second);
                continue;
            }
            Description& description =
                senses.try_emplace(sense.name.text, Description{sense.name}).first->second;
            for (const syntax::Sense::Clause& clause : sense.clauses)
                description.traits[clause.trait].push_back({&clause, &module});
        }
    }
    return senses;
}

const Given& winner_among(const std::vector<Given>& rivals, std::string_view sense,
                          Diagnostics& diagnostics) {
    const Given* winner = rivals.data();
    for (const Given& each : rivals) {
        if (each.overrides(*winner)) winner = &each;
    }
    for (const Given& each : rivals) {
        if (&each == winner || winner->overrides(each)) continue;
        // The standard library is not the author's to change, so the blame goes to their script.
        const bool is_standard = each.module->source.is_standard();
        const Given& blamed = is_standard ? *winner : each;
        const Given& other = is_standard ? each : *winner;
        diagnostics.report(
            Code::Duplicate, blamed.clause->span,
            fmt::format("'{}' is already given for '{}', at {}", blamed.clause->span.text(), sense,
                        where(other.clause->span)),
            blamed.module == other.module
                ? "remove one of them"
                : "one module overrides another only if it uses it, and is not used by it");
        break;
    }
    return *winner;
}

/// Works out the values of one clause.
class ClauseReader {
public:
    ClauseReader(Compilation& compilation, const Given& given)
        : clause_(*given.clause), checker_(compilation.scope_of(*given.module), {given.module}) {}

    void apply(Sense& sense) {
        switch (clause_.trait) {
            case Trait::Queue: break;
            case Trait::Range: sense.range = number_up_to(kLongestRange, "metres"); break;
            case Trait::Angle: sense.angle = number_up_to(kWidestAngle, "degrees"); break;
            case Trait::Sight: sense.needs_sight = true; break;
            case Trait::Sound: sense.needs_sound = true; break;
            case Trait::Direction: sense.gives_only_direction = true; break;
            case Trait::Interval: sense.every = interval(); break;
            case Trait::Image:
                sense.needs_sight = true;
                sense.columns = pixels(0);
                sense.rows = pixels(1);
                break;
        }
    }

private:
    /// Unknown, after reporting it, unless it is a constant that `fits`.
    template <typename Fits>
    Value constant_at(size_t index, Type type, const std::string& wanted, Fits fits) {
        const Typed value = checker_.value(clause_.values[index], type);
        if (value.constant.is_known() && fits(value.constant)) return value.constant;
        if (!value.is_broken()) {
            checker_.error(
                value.constant.is_known() ? Code::Limit : Code::Type, value.span,
                fmt::format("'{}' takes {}", clause_.span.text(), wanted),
                value.constant.is_known() ? "" : "write it out, or name a plain 'const'");
        }
        return {};
    }

    double number_up_to(double most, std::string_view unit) {
        const Value value = constant_at(
            0, kNumber, fmt::format("a fixed number of {} from 0 to {}", unit, most),
            [most](Value each) { return each.as_number() >= 0 && each.as_number() <= most; });
        return value.is_known() ? value.as_number() : 0;
    }

    Time interval() {
        const Value value = constant_at(0, kTime, "a fixed time that is not negative",
                                        [](Value each) { return each.as_time() >= 0; });
        return value.is_known() ? value.as_time() : 0;
    }

    uint16_t pixels(size_t index) {
        const auto fits = [](Value each) {
            const double count = each.as_number();
            return count >= 1 && count <= kLargestImage && count == std::floor(count);
        };
        const Value value = constant_at(
            index, kNumber, fmt::format("fixed whole numbers from 1 to {}", kLargestImage), fits);
        return value.is_known() ? static_cast<uint16_t>(value.as_number()) : uint16_t{1};
    }

    const syntax::Sense::Clause& clause_;
    Checker checker_;
};

}  // namespace

void Compilation::declare_senses() {
    for (const auto& [name, description] : gather_senses(*this)) {
        if (program.senses.size() == kMostSenses) {
            diagnostics.report(Code::Limit, description.name.span,
                               fmt::format("there can be at most {} senses", kMostSenses));
            diagnostics.excuse(name);
            continue;
        }
        Sense sense{symbol(name), place(description.name.span)};
        syntax::Sense::Clause queue;
        for (const auto& [trait, rivals] : description.traits) {
            const Given& winner = winner_among(rivals, name, diagnostics);
            ClauseReader(*this, winner).apply(sense);
            if (trait == Trait::Queue) queue = *winner.clause;
        }
        program.senses.push_back(sense);
        queues_.push_back(std::move(queue));
    }
}

Id Compilation::find_sense(std::string_view name) const {
    return program.find_sense(program.symbols.find(name));
}

Id Compilation::require_sense(syntax::Name name, Module& from) {
    const Id sense = find_sense(name.text);
    note_sense(name);
    if (sense != kNone) return sense;
    std::vector<std::string_view> names;
    for (const Sense& each : program.senses) names.emplace_back(program.symbols[each.name]);
    report_unknown(name, from, "sense", {}, names,
                   fmt::format("declare it with 'sense {}'", name.text));
    return kNone;
}

void Compilation::settle_queue(Relation& event, syntax::Name name, Module& from) {
    const Id sense = require_sense(name, from);
    if (sense == kNone) return;
    event.sense = program.senses[sense].name;
    event.capacity = queues_[sense].capacity;
    event.drops_newest = queues_[sense].drops_newest;
}

Id Compilation::seen_from(Module& from) {
    for (const Global* global : find_all("seen", from, Global::Kind::Relation)) {
        if (global->primitive->is_innate) return global->id;
    }
    return kNone;
}

void Compilation::settle_carriers(const Global& percept) {
    if (!percept.name) return;
    if (seen_from(*percept.module) == kNone) {
        diagnostics.report(Code::Misplaced, percept.name.span, "a percept needs std.senses",
                           "add 'use std.senses' at the top of this script");
    }
    // The game publishes it by this name.
    symbol(percept.name.text.substr(kSeenPrefix.size()));
    Senses& carriers = program.relations[percept.id].carriers;
    for (const syntax::Name& name : percept.primitive->carriers) {
        if (const Id sense = require_sense(name, *percept.module); sense != kNone)
            carriers |= Senses{1} << sense;
    }
    if (!percept.primitive->carriers.empty()) return;
    for (Id sense = 0; sense < program.senses.size(); ++sense) {
        if (!program.senses[sense].gives_only_direction) carriers |= Senses{1} << sense;
    }
    if (carriers == 0) {
        diagnostics.report(Code::Misplaced, percept.name.span,
                           "no sense carries this, since each gives only direction",
                           "name one after 'by', or declare another sense");
    }
}

void Compilation::check_percept(const Global& percept) {
    const Type type = program.relations[percept.id].result;
    if (type == kAny || can_be_published(type)) return;
    diagnostics.report(
        Code::Type, percept.primitive->result->name.span,
        fmt::format("a percept cannot carry {}", describe(type)),
        "that means nothing outside one mind; publish Text, an enumeration or a Formula");
}

void Compilation::check_innate(const Global& global) {
    if (!global.name || diagnostics.is_excused(global.name.text)) return;
    const Innate word = innate_named(global.name.text);
    if (word == Innate::None) {
        diagnostics.report(
            Code::UnknownName, global.name.span,
            fmt::format("the engine has nothing innate called '{}'", global.name.text),
            "leave out 'innate'; std.senses, std.goals, std.logic and std.talk declare all that "
            "are");
    } else if (global.kind == Global::Kind::Action
                   ? !has_required_heading(program, program.actions[global.id])
                   : !has_required_heading(program, program.relations[global.id])) {
        diagnostics.report(
            Code::Type, global.name.span,
            fmt::format("'{}' is not declared as the engine has it", global.name.text),
            fmt::format("it is the {}", required_heading(word)));
    }
}

void Compilation::check_senses() {
    const Innate missing = missing_innate(program);
    const Global* first_innate = nullptr;
    for (const Global& global : globals_) {
        if (!global.primitive) continue;
        if (global.primitive->is_percept) check_percept(global);
        if (!global.primitive->is_innate) continue;
        check_innate(global);
        const Innate word = innate_named(global.name.text);
        if (!first_innate && (is_of_logic(missing) ? is_of_logic(word) : is_of_senses(word)))
            first_innate = &global;
    }
    if (!first_innate || missing == Innate::None || diagnostics.has_errors()) return;
    diagnostics.report(
        Code::Misplaced, first_innate->name.span,
        fmt::format("the innate words come all together, and '{}' is missing", name_of(missing)),
        fmt::format("write 'use std.{}' instead", is_of_talk(missing)    ? "talk"
                                                  : is_of_logic(missing) ? "logic"
                                                                         : "senses"));
}

}  // namespace gr::compiler
