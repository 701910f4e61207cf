// Making rules of clauses: any one literal follows if all the others are false. A fact's value
// becomes one more argument, so that nothing is nested.
#include "reason/chainer.h"

namespace gr::logic {

void Chainer::take_theory() {
    const Id first_new = topics_.size() / 4;
    if (first_new == theory_.predicates.size() && axioms_taken_ == theory_.axioms.size()) return;
    for (const Predicate& predicate : std::span(theory_.predicates).subspan(first_new))
        topics_.grow_to(topics_.size() + 4, {.arity = predicate.arity + predicate.has_values()});
    for (Id id = first_new; id < theory_.predicates.size(); ++id) add_usual_rules(id);

    for (; axioms_taken_ < theory_.axioms.size(); ++axioms_taken_) {
        const Clause& axiom = theory_.axioms[axioms_taken_];
        if (!flatten(axiom)) continue;
        for (Id i = 0; i < flat_.size(); ++i) {
            if (!is_own_[i] || flat_[i].topic == kNone) continue;
            add_rule({flat_[i].topic ^ kDenied, flat_[i].arguments}, i, axiom.origin, axiom.basis);
        }
    }
    find_possible_topics();
}

void Chainer::add_usual_rules(Id id) {
    const Predicate predicate = theory_.predicates[id];
    const Id topic = topic_of(id, true);
    const uint32_t arity = topics_[topic].arity;
    if (arity > kMostColumns) return;
    flat_.clear();
    types_.clear();
    const Run all{arguments_.size(), arity};
    for (uint32_t i = 0; i < arity; ++i) {
        arguments_.push(Value::index(i));
        types_.push(!predicate.relation ? Value()
                    : i < predicate.arity
                        ? desk_.program.name_for(predicate.relation->parameters[i].type)
                        : desk_.program.name_for(predicate.relation->result));
    }
    if (banned_ && predicate.relation && predicate.relation->is_assumable)
        add_rule({topic, all}, kNone, {}, Inference::Basis::Assumption);

    const std::span<const Value> rows = predicate.rows.in(theory_.cells);
    for (size_t at = predicate.arity; at < rows.size(); at += predicate.arity + 1) {
        const bool is_denied = !predicate.has_values() && !rows[at].is_true();
        topics_[topic + is_denied + kBelieved].is_possible = true;
    }
    for (const Id each : {topic, topic + kDenied}) {
        flat_.clear();
        flat_.push({each + kBelieved, all});
        if (topics_[each + kBelieved].is_possible)
            add_rule({each, all}, kNone, {}, Inference::Basis::Belief);
    }
    if (!predicate.has_values()) return;

    const Run other{arguments_.size(), arity};
    for (uint32_t i = 0; i < arity; ++i) arguments_.push(Value::index(i + (i + 1 == arity)));
    const Value value =
        formulas_.make(Logic::Variable, {Value(), Value(), Value::index(arity - 1)});
    flat_.clear();
    flat_.push({topic, other});
    flat_.push({.test = formulas_.make(Logic::Equal, {new_variable({}), value}), .is_true = false});
    add_rule({topic + kDenied, all}, kNone, {}, Inference::Basis::OneValue);
}

bool Chainer::flatten(const Clause& clause) {
    flat_.clear();
    is_own_.clear();
    types_.clear();
    for (const Value variable : desk_.terms.items(clause.variables))
        types_.push(formulas_.part(variable, 1));
    for (uint32_t i = 0; i < formulas_.length(clause.literals); ++i) {
        const Value literal = formulas_.item(clause.literals, i);
        // Nothing can be said here of something that is only known to exist.
        if (formulas_.has_op(literal, Logic::Witness)) return false;
        const bool is_true = formulas_.op(literal) == Logic::Not;
        const Value atom = is_true ? formulas_.part(literal, 0) : literal;
        Value fact = atom;
        Value result;
        if (formulas_.op(atom) == Logic::Equal) {
            const bool is_left = formulas_.op(formulas_.part(atom, 0)) == Logic::Fact;
            fact = formulas_.part(atom, is_left ? 0 : 1);
            result = formulas_.part(atom, is_left ? 1 : 0);
        }
        Literal flat{.is_true = is_true};
        if (is_predication(formulas_.op(fact))) {
            flat.topic = topic_of(theory_.predicate_of(fact), is_true);
            flat.arguments = flat_arguments(fact, result);
        } else {
            flat.test = flat_term(atom);
        }
        flat_.push(flat);
        is_own_.grow_to(flat_.size());
        is_own_.back() = true;
    }
    for (Id i = 0; i < formulas_.length(clause.variables); ++i) test_kind_of(i);
    is_own_.grow_to(flat_.size());
    desk_.work += 4 * flat_.size();
    return std::ranges::all_of(flat_, [&](const Literal& each) {
        return each.topic == kNone ||
               (each.topic < topics_.size() && each.arguments.count <= kMostColumns &&
                each.arguments.count == topics_[each.topic].arity);
    });
}

// A variable may be of a narrower kind than any fact that gives it a value.
void Chainer::test_kind_of(Id variable) {
    const Type type = desk_.program.type_named(types_[variable]);
    if (!type.is(Type::Base::Entity) || type.id == kAnyKind) return;
    for (const Literal& each : flat_) {
        const Relation* fact =
            each.topic < topics_.size() ? theory_.predicates[each.topic / 4].relation : nullptr;
        for (uint32_t i = 0; fact && i < each.arguments.count; ++i) {
            const Type column = i < fact->arity() ? fact->parameters[i].type : fact->result;
            if (arguments_[each.arguments.first + i] == Value::index(variable) &&
                column.is(Type::Base::Entity) && desk_.program.is_kind_of(column.id, type.id))
                return;
        }
    }
    const Value numbered =
        formulas_.make(Logic::Variable, {Value(), types_[variable], Value::index(variable)});
    flat_.push({.test = formulas_.make(Logic::Is, {numbered, types_[variable]}), .is_true = true});
}

Value Chainer::new_variable(Value type) {
    types_.push(type);
    return formulas_.make(Logic::Variable, {Value(), type, Value::index(types_.size() - 1)});
}

Value Chainer::flat_term(Value term) {
    const Logic op = formulas_.op(term);
    if (is_arithmetic(op) || is_comparison(op))
        return formulas_.map(term, [this](Value part) { return flat_term(part); });
    if (op != Logic::Fact) return term;
    const Value result = new_variable({});
    const Run arguments = flat_arguments(term, result);
    flat_.push({topic_of(theory_.predicate_of(term), true), arguments});
    return result;
}

Value Chainer::flat_argument(Value term) {
    term = flat_term(term);
    const Logic op = formulas_.op(term);
    if (op == Logic::None) return is_variable(term) ? Value() : term;
    if (op == Logic::Quoted && !formulas_.has_op(term, Logic::Variable)) return term;
    if (op == Logic::Variable && formulas_.part(term, 2).id() < types_.size())
        return Value::index(formulas_.part(term, 2).id());
    const Value variable = new_variable({});
    flat_.push({.test = formulas_.make(Logic::Equal, {variable, term})});
    return formulas_.part(variable, 2);
}

Run Chainer::flat_arguments(Value atom, Value result) {
    Array<Value> flat(desk_.heap);
    for (uint32_t i = 1; i < formulas_.count(atom); ++i)
        flat.push(flat_argument(formulas_.part(atom, i)));
    if (result.is_known()) flat.push(flat_argument(result));
    return Run::added(arguments_, flat);
}

Id Chainer::add_rule(Literal head, Id left_out, Value origin, Inference::Basis basis) {
    const Id id = rules_.size();
    Rule rule{head, {literals_.size()}, Run::added(arguments_, types_), origin, basis};
    for (Id i = 0; i < flat_.size(); ++i) {
        if (i != left_out) literals_.push(flat_[i]);
    }
    rule.body.count = literals_.size() - rule.body.first;
    desk_.work += 1 + rule.body.count;
    rules_.push(rule);
    if (head.topic == kNone) return id;
    Topic& topic = topics_[head.topic];
    (topic.last_rule == kNone ? topic.first_rule : rules_[topic.last_rule].next) = id;
    return topic.last_rule = id;
}

// Most rules that run backwards need a denial that nothing could ever give, and are never tried.
void Chainer::find_possible_topics() {
    const auto can_hold = [this](const Literal& each) {
        return each.topic == kNone || topics_[each.topic].is_possible;
    };
    for (bool has_grown = true; std::exchange(has_grown, false); desk_.work += rules_.size() / 4) {
        for (const Rule& rule : rules_) {
            if (!can_hold(rule.head) && std::ranges::all_of(rule.body.in(literals_), can_hold))
                has_grown = topics_[rule.head.topic].is_possible = true;
        }
    }
}

Id Chainer::way_for(Id topic, Columns given) {
    // What no rule concludes needs no table of its own.
    const Id only = topics_[topic].first_rule;
    const auto is_live = [&](Id rule) {
        return std::ranges::all_of(rules_[rule].body.in(literals_), [&](const Literal& each) {
            return each.topic == kNone || topics_[each.topic].is_possible;
        });
    };
    bool is_only_believed = only != kNone && rules_[only].basis == Inference::Basis::Belief;
    for (Id rule = only; is_only_believed && (rule = rules_[rule].next) != kNone;)
        is_only_believed = !is_live(rule);
    if (is_only_believed) topic += kBelieved;

    for (Id id = topics_[topic].first_way; id != kNone; id = ways_[id].next) {
        if (ways_[id].given == given) return id;
    }
    table_indexes_.push(Index(desk_.heap));
    ways_.push({topic, given, topics_[topic].first_way});
    return topics_[topic].first_way = ways_.size() - 1;
}

void Chainer::order_rules(Id way) {
    Array<Id> starts(desk_.heap);
    Array<bool> is_bound(desk_.heap);
    const Columns given = ways_[way].given;
    for (Id id = topics_[ways_[way].topic].first_rule; id != kNone; id = rules_[id].next) {
        const Rule& rule = rules_[id];
        const auto is_hopeless = [&](const Literal& each) {
            return each.topic != kNone && !topics_[each.topic].is_possible;
        };
        if (std::ranges::any_of(rule.body.in(literals_), is_hopeless)) continue;
        is_bound.clear();
        is_bound.grow_to(rule.types.count);
        Move enter{Move::Kind::Enter, rule.head, id, way};
        for (uint32_t i = 0; i < rule.head.arguments.count; ++i) {
            const Value argument = arguments_[rule.head.arguments.first + i];
            if ((given >> i & 1) && is_variable(argument) &&
                !std::exchange(is_bound[argument.id()], true))
                enter.binds |= Columns{1} << i;
        }
        starts.push(moves_.size());
        moves_.push(enter);
        order_body(id, is_bound);
    }
    ways_[way].starts = Run::added(starts_, starts);
    ways_[way].is_ready = true;
}

// Tests come as soon as they can, and otherwise whatever has the fewest arguments left to find.
void Chainer::order_body(Id id, Array<bool>& is_bound) {
    const Rule rule = rules_[id];
    const Id first = moves_.size() - 1;
    uint32_t frame_size = rule.types.count;
    Array<Literal> left(desk_.heap);
    left.append(rule.body.in(literals_));
    const auto is_free = [&](Value each) { return is_variable(each) && !is_bound[each.id()]; };
    const auto openness = [&](const Literal& each) {
        const auto free = std::ranges::count_if(each.arguments.in(arguments_), is_free);
        return each.topic == kNone ? 2 * kMostColumns
               : free > 0 && std::cmp_equal(free, each.arguments.count)
                   ? kMostColumns + 1
                   : static_cast<uint32_t>(free);
    };
    const auto try_each = [&](Id variable) {
        moves_.push({Move::Kind::Each,
                     {.test = arguments_[rule.types.first + variable]},
                     id,
                     kNone,
                     0,
                     variable});
        is_bound[variable] = true;
    };
    while (!left.empty()) {
        desk_.work += 2 * left.size();
        const Literal* test = left.find([&](const Literal& each) {
            return each.topic == kNone && order_test(each, is_bound, id);
        });
        if (test) {
            left.erase(test);
            continue;
        }
        const Literal* best = std::ranges::min_element(left, {}, openness);
        if (best->topic == kNone) {
            try_each(unbound_in(best->test, is_bound));
            continue;
        }
        Move seek{Move::Kind::Seek, *best, id, kNone, 0, frame_size++};
        Columns given = 0;
        const std::span<const Value> arguments = best->arguments.in(arguments_);
        for (size_t i = 0; i < arguments.size(); ++i) given |= Columns{!is_free(arguments[i])} << i;
        for (size_t i = 0; i < arguments.size(); ++i) {
            if (!is_free(arguments[i])) continue;
            is_bound[arguments[i].id()] = true;
            seek.binds |= Columns{1} << i;
        }
        seek.way = way_for(best->topic, given);
        moves_.push(seek);
        left.erase(best);
    }
    for (const Value argument : rule.head.arguments.in(arguments_)) {
        if (is_free(argument)) try_each(argument.id());
    }
    const auto is_own = [](const Move& move) { return move.kind > Move::Kind::Test; };
    const bool keeps_all =
        rule.head.topic == kNone || std::ranges::any_of(std::span(moves_).subspan(first), is_own);
    moves_.push({Move::Kind::Conclude, rule.head, id});
    moves_.back().kept_from = keeps_all ? 0 : rule.types.count;
    for (Move& move : std::span(moves_).subspan(first)) move.frame_size = frame_size;
}

// An equation with one unknown, which is added or taken away, is rewritten to give it.
bool Chainer::order_test(const Literal& test, Array<bool>& is_bound, Id rule) {
    if (unbound_in(test.test, is_bound) == kNone) {
        moves_.push({Move::Kind::Test, test, rule});
        return true;
    }
    if (!test.is_true || formulas_.op(test.test) != Logic::Equal) return false;
    Value open = formulas_.part(test.test, 0);
    Value known = formulas_.part(test.test, 1);
    if (unbound_in(known, is_bound) != kNone) std::swap(open, known);
    while (formulas_.op(open) == Logic::Add || formulas_.op(open) == Logic::Subtract) {
        const bool is_sum = formulas_.op(open) == Logic::Add;
        const bool is_left = unbound_in(formulas_.part(open, 0), is_bound) != kNone;
        const Value other = formulas_.part(open, is_left ? 1 : 0);
        known = is_sum    ? formulas_.make(Logic::Subtract, {known, other})
                : is_left ? formulas_.make(Logic::Add, {known, other})
                          : formulas_.make(Logic::Subtract, {other, known});
        open = formulas_.part(open, is_left ? 0 : 1);
    }
    const Id variable = unbound_in(open, is_bound);
    if (formulas_.op(open) != Logic::Variable || variable == kNone ||
        unbound_in(known, is_bound) != kNone)
        return false;
    moves_.push({Move::Kind::Bind, {.test = known}, rule, kNone, 0, variable});
    return is_bound[variable] = true;
}

Id Chainer::unbound_in(Value formula, const Array<bool>& is_bound) const {
    Id found = kNone;
    formulas_.has(formula, [&](Value part) {
        const Id number = formulas_.part(part, 2).id();
        if (formulas_.op(part) == Logic::Variable && formulas_.count(part) == 3 &&
            number < is_bound.size() && !is_bound[number])
            found = number;
        return found != kNone;
    });
    return found;
}

}  // namespace gr::logic
