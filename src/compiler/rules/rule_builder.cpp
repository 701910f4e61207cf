#include "compiler/rules/rule_builder.h"

#include "compiler/emitter.h"

namespace gr::compiler {
namespace {

using Kind = Typed::Kind;
using Order = Conjunction::Order;

bool is_named(const Typed& value) {
    return value.kind == Kind::Local || value.kind == Kind::Constant;
}

Typed slot(Id number, Span span) { return {.kind = Kind::Local, .span = span, .id = number}; }

Typed equality(Typed left, Typed right) {
    const Span span = right.span;
    Typed test = logic(Kind::Test, span, items_of(std::move(left), std::move(right)));
    test.op = Op::IfEqual;
    return test;
}

bool are_alike(const Reading& a, const Reading& b) {
    const auto is_same = [](const Typed& x, const Typed& y) {
        return x.kind == y.kind && x.id == y.id && x.constant == y.constant;
    };
    return a.relation == b.relation && a.polarity == b.polarity && a.seeks == b.seeks &&
           std::ranges::equal(a.key, b.key, is_same);
}

// `known not f(...)` rests on one belief, just as `f(...)` does.
const syntax::Expression& subject_of(const syntax::Expression& part) {
    using enum syntax::Expression::Kind;
    return part.kind == Known && part.items[0].kind == Not ? part.items[0].items[0] : part;
}

}  // namespace

RuleBuilder::RuleBuilder(Scope& scope, Origin origin, const syntax::Rule& written,
                         const syntax::Statement& conclusion, Conjunction::Parts parts)
    : scope_(scope),
      compilation_(scope.compilation()),
      origin_(origin),
      written_(written),
      conclusion_(conclusion),
      names_(scope, origin),
      conjunction_(std::move(parts), names_) {}

Checker RuleBuilder::new_checker() const {
    Checker checker(scope_, origin_);
    checker.in_rule = true;
    checker.pattern_types = &types_;
    return checker;
}

bool RuleBuilder::check() {
    fact_ = names_.find(conclusion_.target.name, {Found::Kind::Fact}, "a fact");
    if (!conjunction_.is_safe() || !settle_types() || !may_conclude()) return false;

    Draft draft = with_patterns();
    Readings readings(compilation_.program, draft.checker);
    for (size_t part = 0; part < conjunction_.parts().size(); ++part)
        readings.add_part(check_part(draft.checker, part), part);
    results_ = check_conclusion(draft.checker);
    for (const Typed& result : results_) readings.add_result(result);
    readings_ = std::move(readings.facts);

    rule.relation = fact_.id;
    rule.reads = readings.reads;
    const Value value = results_.back().constant;
    rule.gives = value.is_boolean() ? truth_of(value) : Truths::Any;
    rule.specificity = Value::number(0);
    if (written_.specificity) {
        const Typed specificity = names_.value(*written_.specificity, kNumber);
        if (specificity.constant.is_number()) {
            rule.specificity = specificity.constant;
        } else if (!specificity.is_broken()) {
            names_.error(Code::Type, specificity.span,
                         "a rule's specificity must be a fixed number");
        }
    }
    note_inventions();
    return std::ranges::none_of(results_, &Typed::is_broken);
}

bool RuleBuilder::may_conclude() {
    if (fact_.kind != Found::Kind::Fact) return false;
    const Relation& fact = compilation_.program.relations[fact_.id];
    const syntax::Expression& target = conclusion_.target;
    const bool is_own =
        target.items.size() == 1 && target.items[0].kind == syntax::Expression::Kind::Self;
    if (fact.innate != Innate::Seen && fact.innate != Innate::Vanished &&
        (fact.carriers == 0 || is_own))
        return true;
    names_.error(Code::ReadOnly, target.span,
                 fmt::format("'{}' comes from the senses, so a rule cannot conclude it",
                             on_one_line(target.span.text())),
                 fact.carriers == 0 ? "conclude a fact of your own"
                                    : "conclude a fact of your own, or a field of 'seen(self)'");
    return false;
}

// A pattern has the narrowest kind that any of the rule's facts, or an `is`, gives it.
bool RuleBuilder::settle_types() {
    Checker checker = new_checker();
    bool is_sound = true;
    for (const size_t part : conjunction_.order(Order::Typing, 0)) {
        const syntax::Expression& written = *conjunction_.parts()[part];
        is_sound &= !check_part(checker, part).is_broken();
        if (conjunction_.is_atom(written)) narrow(checker, written);
    }
    for (const syntax::Name& name : conjunction_.patterns()) {
        const Local* local = checker.find_local(name.text);
        if (!local && is_sound) {
            checker.error(Code::Unbound, name.span,
                          fmt::format("'{}' has no value in this rule", name.text),
                          std::string(kHowRulesBind));
        }
        if (!local) return false;
        types_[name.text] = local->type;
    }
    return is_sound;
}

void RuleBuilder::narrow(Checker& checker, const syntax::Expression& atom) {
    const Callee callee = checker.look_up(atom.name).callee;
    const std::vector<const syntax::Expression*> given = checker.match(atom, callee, false);
    for (size_t i = 0; i < given.size(); ++i) {
        const Type type = callee.parameters[i].type;
        if (!given[i] || given[i]->kind != syntax::Expression::Kind::Pattern ||
            !type.is(Type::Base::Entity))
            continue;
        kinds_.emplace_back(given[i]->name.text, type);
        for (Local& local : checker.locals) {
            if (local.name.text == given[i]->name.text &&
                compilation_.is_assignable(type, local.type))
                local.type = type;
        }
    }
}

Typed RuleBuilder::check_part(Checker& checker, size_t part) const {
    Typed condition = checker.condition(*conjunction_.parts()[part]);
    std::erase_if(checker.locals, [&](const Local& local) {
        return conjunction_.number_of(local.name.text) == kNone;
    });
    // One match is as good as many.
    if (condition.kind == Kind::Search) condition.flag = false;
    return condition;
}

std::vector<Typed> RuleBuilder::check_conclusion(Checker& checker) const {
    Found fact = fact_;
    const std::vector<const syntax::Expression*> given =
        checker.match(conclusion_.target, fact.callee, true);
    for (size_t i = 0; i < given.size(); ++i) {
        Type& wanted = fact.callee.parameters[i].type;
        const auto suits = [&](const std::pair<std::string_view, Type>& kind) {
            return kind.first == given[i]->name.text &&
                   compilation_.is_assignable(kind.second, wanted);
        };
        if (given[i] && std::ranges::any_of(kinds_, suits)) wanted = entity_type(kAnyKind);
    }
    return checker.key_and_value(conclusion_.target, fact, conclusion_.value);
}

void RuleBuilder::note_inventions() {
    const auto is_found = [&](const Typed& argument) {
        return std::ranges::any_of(readings_, [&](const Reading& reading) {
            return reading.part && std::ranges::any_of(reading.key, [&](const Typed& part) {
                       return part.kind == Kind::Local && part.id == argument.id;
                   });
        });
    };
    rule.invents = std::any_of(results_.begin(), results_.end() - 1, [&](const Typed& argument) {
        return argument.kind == Kind::Local ? !is_found(argument) : argument.kind != Kind::Constant;
    });
}

RuleBuilder::Draft RuleBuilder::with_patterns() const {
    Draft draft{new_checker()};
    for (const syntax::Name& name : conjunction_.patterns()) {
        draft.checker.locals.push_back({name, types_.at(name.text), Local::Kind::Pattern, true,
                                        conjunction_.number_of(name.text)});
    }
    return draft;
}

RuleBuilder::Draft RuleBuilder::with_key(const std::vector<Typed>& key) const {
    Draft draft{new_checker()};
    for (Id column = 0; column < key.size(); ++column) {
        const Typed& part = key[column];
        if (part.kind == Kind::Constant)
            draft.conditions.push_back(equality(slot(column, part.span), part));
        if (part.kind != Kind::Local) continue;
        if (!conjunction_.can_be_given(part.id) || (draft.given >> part.id & 1)) {
            draft.awaited.emplace_back(column, part.id);
            continue;
        }
        const syntax::Name name = conjunction_.patterns()[part.id];
        draft.checker.locals.push_back(
            {name, types_.at(name.text), Local::Kind::Pattern, true, column});
        draft.given |= Patterns{1} << part.id;
    }
    compare_awaited(draft);
    return draft;
}

void RuleBuilder::add_part(Draft& draft, size_t part) const {
    draft.conditions.push_back(check_part(draft.checker, part));
    compare_awaited(draft);
}

void RuleBuilder::add_parts(Draft& draft, std::optional<size_t> but) const {
    // What follows from itself tends to outnumber what it follows from.
    for (const size_t part :
         conjunction_.order(Order::Fastest, draft.given, conclusion_.target.name.text)) {
        if (part != but) add_part(draft, part);
    }
}

void RuleBuilder::compare_awaited(Draft& draft) const {
    std::erase_if(draft.awaited, [&](std::pair<Id, Id> awaited) {
        const Typed value = pattern(draft, awaited.second);
        if (value.kind == Kind::Constant) return false;
        draft.conditions.push_back(equality(slot(awaited.first, value.span), value));
        return true;
    });
}

// An unknown constant if it is not bound yet.
Typed RuleBuilder::pattern(const Draft& draft, Id number) const {
    const syntax::Name name = conjunction_.patterns()[number];
    const Local* local = draft.checker.find_local(name.text);
    if (!local) return constant({}, kAny, name.span);
    return {.kind = local->in_frame ? Kind::Local : Kind::Temporary,
            .span = name.span,
            .id = local->index};
}

Id RuleBuilder::finish(Draft& draft, const std::vector<Typed>& results, bool is_for_why) {
    std::vector<Instruction>& code = compilation_.program.code;
    const size_t first = code.size();
    Emitter emitter(compilation_, draft.checker.temporaries());
    emitter.adds_indexes = !is_for_why;
    const Id routine = emitter.matches(draft.conditions, results, !is_for_why);
    for (Instruction& now : std::span(code).subspan(first)) {
        const Id relation = now.op == Op::NextFact ? now.a.bits
                            : now.op == Op::Fact   ? now.target
                                                   : kNone;
        if (rule.recursive && in_stratum_->contains(relation)) now.b.bits |= fact_flag::kRanked;
    }
    return routine;
}

void RuleBuilder::emit(Id number, const std::set<Id>& in_stratum, Rulebook& book) {
    in_stratum_ = &in_stratum;
    compilation_.dispute_of(rule.relation);
    rule.place = compilation_.place(conclusion_.span);
    rule.text = compilation_.symbol(on_one_line(conclusion_.span.text()));
    for (const syntax::Name& name : conjunction_.patterns())
        rule.patterns.push_back(compilation_.symbol(name.text));

    Draft draft = with_key({});
    add_parts(draft);
    rule.whole = finish(draft, check_conclusion(draft.checker));
    emit_check();
    emit_triggers(number, book);
    emit_premises();
    book.rules.push_back(rule);
}

void RuleBuilder::emit_check() {
    Draft draft = with_key({results_.begin(), results_.end() - 1});
    add_parts(draft);
    const std::vector<Typed> results = check_conclusion(draft.checker);
    for (Id column = 0; column + 1 < results.size(); ++column) {
        if (!is_named(results_[column]))
            draft.conditions.push_back(equality(slot(column, span()), results[column]));
    }
    rule.check = finish(draft, {results.back()});
}

void RuleBuilder::emit_triggers(Id number, Rulebook& book) {
    for (auto reading = readings_.begin(); reading != readings_.end(); ++reading) {
        const auto is_alike = [&](const Reading& other) { return are_alike(*reading, other); };
        if (std::any_of(readings_.begin(), reading, is_alike)) continue;
        Trigger trigger{reading->relation, number,        rule.whole, 0,
                        reading->polarity, reading->seeks};
        for (Id column = 0; column < reading->key.size(); ++column) {
            if (reading->key[column].kind != Kind::Anything) trigger.seed |= Columns{1} << column;
        }
        if (trigger.seed != 0) {
            Draft draft = with_key(reading->key);
            trigger.assumes = reading->part && draft.awaited.empty();
            add_parts(draft, trigger.assumes ? reading->part : std::nullopt);
            trigger.routine = finish(draft, check_conclusion(draft.checker));
        }
        book.triggers.push_back(trigger);
    }
}

void RuleBuilder::emit_premises() {
    Draft draft = with_key({results_.begin(), results_.end() - 1});
    const Typed nothing = constant({}, kAny, span());
    rule.fits = emit_so_far(draft, nothing);
    for (const size_t part : conjunction_.order(Order::Written, draft.given)) {
        add_part(draft, part);
        const syntax::Expression& written = *conjunction_.parts()[part];
        Draft alone = with_patterns();
        add_part(alone, part);
        const Typed& test = alone.conditions[0];
        const bool compares = test.kind == Kind::Test && test.items.size() == 2 &&
                              !is_named(test.items[0]) &&
                              written.kind == syntax::Expression::Kind::Binary;
        add_premise(
            conjunction_.is_atom(subject_of(written)) ? Premise::Kind::Fact : Premise::Kind::Test,
            written.span, emit_so_far(draft, nothing), alone,
            compares ? test.items.data() : nullptr);
    }

    const std::vector<Typed> results = check_conclusion(draft.checker);
    for (Id column = 0; column < results.size(); ++column) {
        const bool is_value = column + 1 == results.size();
        if (is_named(results_[column])) continue;
        Typed test = equality(slot(column, span()), results[column]);
        if (is_value) {
            test.op = Op::IfKnown;
            test.items.erase(test.items.begin());
        }
        draft.conditions.push_back(std::move(test));
        Draft alone = with_patterns();
        const Typed subject = check_conclusion(alone.checker)[column];
        add_premise(Premise::Kind::Value, subject.span, emit_so_far(draft, nothing), alone,
                    &subject);
    }
    // The last of them gives the value too.
    (rule.premises.empty() ? rule.fits : rule.premises.back().so_far) =
        emit_so_far(draft, results.back());
}

Id RuleBuilder::emit_so_far(Draft& draft, Typed value) {
    std::vector<Typed> results;
    for (Id number = 0; number < conjunction_.patterns().size(); ++number)
        results.push_back(pattern(draft, number));
    results.push_back(std::move(value));
    return finish(draft, results, true);
}

void RuleBuilder::add_premise(Premise::Kind kind, Span span, Id so_far, Draft& alone,
                              const Typed* subject) {
    const auto words = [this](Span of) { return compilation_.symbol(on_one_line(of.text())); };
    Premise premise{kind, words(span), compilation_.place(span), so_far, finish(alone, {}, true)};
    if (subject) {
        const std::vector<Typed> value{*subject};
        premise.subject = words(subject->span);
        alone.conditions.clear();
        premise.value = finish(alone, value, true);
    }
    rule.premises.push_back(premise);
}

}  // namespace gr::compiler
