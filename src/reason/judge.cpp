// Working out a formula, in a logic of three values: true, false and unknown.
#include "reason/judge.h"

namespace gr {
namespace {

// Formulas are not deep, but one may name another, or a function that asks about it again.
constexpr uint32_t kDeepestJudgement = 100;
constexpr uint32_t kMostEvaluators = 8;
constexpr uint64_t kLongestJudgement = 200'000;

Value denial_of(Value truth) {
    return truth.is_boolean() ? Value::boolean(!truth.is_true()) : Value();
}

}  // namespace

Judge::Judge(Heap& heap, const Program& program, const Entities& entities, Situation& situation,
             Time beat)
    : program_(program),
      entities_(entities),
      situation_(situation),
      beat_(beat),
      formulas_(heap),
      no_facts_(heap),
      bindings_(heap),
      key_(heap),
      evaluators_(heap) {}

void Judge::attend(const Subject& subject) {
    subject_ = subject;
    formulas_.use(situation_.terms());
}

Value Judge::value_of(Value formula, const Viewpoint& view) {
    if (depth_ == 0) work_limit_ = work + kLongestJudgement;
    const bool was_dated = std::exchange(is_dated_, false);
    const Value value = truth_of(formula, view);
    is_dated_ = was_dated;
    return value;
}

Value Judge::grounded(Value formula, const Viewpoint& view) {
    if (depth_ == 0) work_limit_ = work + kLongestJudgement;
    bool is_known = true;
    const auto ground = [&](Value part) {
        const Value value = evaluate(part, view);
        is_known &= value.is_known();
        return formulas_.quoted(value);
    };
    const Value result = formulas_.map(formula, ground, 1);
    return is_known ? result : Value();
}

bool Judge::enter(Value context, Viewpoint& view) {
    const Value where = value_of(formulas_.part(context, 1), view);
    if (formulas_.op(context) == Logic::At) {
        view.time = where.is_time() ? where.as_time() : view.time;
        return where.is_time();
    }
    const uint32_t count = formulas_.length(view.holders);
    // Everyone knows their own mind, and the character is taken to be known to know what it does.
    if (where == subject_.self || (count > 0 && where == formulas_.item(view.holders, count - 1)))
        return true;
    const Value depth = innate(Innate::BeliefDepth);
    if (!where.is_entity() || count >= limits::kBeliefDepth ||
        count + 1 > (depth.is_number() ? depth.as_number() : limits::kUsualBeliefDepth))
        return false;
    const uint32_t opened = formulas_.open_list();
    for (uint32_t i = 0; i < count; ++i) formulas_.add(formulas_.item(view.holders, i));
    formulas_.add(where);
    view.holders = formulas_.close_list(opened);
    return true;
}

Value Judge::truth_of(Value formula, const Viewpoint& view) {
    const Logic op = formulas_.op(formula);
    const Value value = evaluate(formula, view);
    return op == Logic::Quoted || op == Logic::Variable ? evaluate(value, view) : value;
}

Value Judge::evaluate(Value formula, const Viewpoint& view) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::None) return formula;
    if (++work > work_limit_ || depth_ == kDeepestJudgement) return {};
    ++depth_;
    const Value a = formulas_.part(formula, 0);
    const Value b = formulas_.part(formula, 1);
    Value result;
    if (op == Logic::Fact) {
        result = fact_value(grounded(formula, view), view);
    } else if (op == Logic::Call) {
        result = call(formula, view);
    } else if (op == Logic::Does) {
        if (report_of(grounded(formula, view), view, is_dated_).what.is_known())
            result = Value::boolean(true);
    } else if (op == Logic::Variable) {
        for (uint32_t at = 0; at < bindings_.size(); at += 2) {
            if (bindings_[at] == formula) result = bindings_[at + 1];
        }
    } else if (op == Logic::Now) {
        dependencies.expires = std::min(dependencies.expires, (subject_.now / beat_ + 1) * beat_);
        result = Value::time(subject_.now);
    } else if (op == Logic::Quoted) {
        result = a;
    } else if (op <= Logic::Any) {
        result = connect(formula, view);
    } else if (op <= Logic::Divide) {
        const Value left = evaluate(a, view);
        const Value right = evaluate(b, view);
        result = is_comparison(op) ? compare(op, left, right) : calculate(op, left, right);
    } else if (op == Logic::Is) {
        const Value entity = evaluate(a, view);
        dependencies.reads |= reads_of(read_bit::kEntities);
        dependencies.entities |= Entities::bit_of(entity);
        if (entity.is_known()) result = Value::boolean(fits(entity, program_.type_named(b)));
    } else if (Viewpoint inner = view; op <= Logic::Believes && enter(formula, inner)) {
        const bool was_dated = std::exchange(is_dated_, is_dated_ || op == Logic::At);
        result = truth_of(a, inner);
        is_dated_ = was_dated;
    }
    --depth_;
    return result;
}

Value Judge::connect(Value formula, const Viewpoint& view) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::All || op == Logic::Any) return quantify(formula, 1, view);
    if (op <= Logic::Known) {
        const Value value = truth_of(formulas_.part(formula, 0), view);
        if (op == Logic::Not) return denial_of(value);
        if (view.is_firm && !value.is_known()) return {};
        return Value::boolean(op == Logic::Known ? value.is_known() : !value.is_true());
    }
    if (op == Logic::Iff) {
        const Value left = truth_of(formulas_.part(formula, 0), view);
        return compare(Logic::Equal, left, truth_of(formulas_.part(formula, 1), view));
    }
    const Value decisive = Value::boolean(op != Logic::And);
    Value result = denial_of(decisive);
    for (uint32_t i = 0; i < formulas_.count(formula); ++i) {
        Value truth = truth_of(formulas_.part(formula, i), view);
        if (op == Logic::Implies && i == 0) truth = denial_of(truth);
        if (truth == decisive) return truth;
        if (!truth.is_boolean()) result = {};
    }
    return result;
}

// It goes by the things that it knows of, as if they were all that there are.
Value Judge::quantify(Value formula, uint32_t variable, const Viewpoint& view) {
    if (variable >= formulas_.count(formula)) return truth_of(formulas_.part(formula, 0), view);
    if (depth_ == kDeepestJudgement) return {};
    const Value bound = formulas_.part(formula, variable);
    Array<Value> things(bindings_.heap());
    list_things(program_.type_named(formulas_.part(bound, 1)), formula, things);

    const Value decisive = Value::boolean(formulas_.op(formula) == Logic::Any);
    Value result = view.is_firm ? Value() : denial_of(decisive);
    ++depth_;
    for (const Value thing : things) {
        bindings_.append(std::array{bound, thing});
        const Value truth = quantify(formula, variable + 1, view);
        bindings_.truncate(bindings_.size() - 2);
        if (truth == decisive || !truth.is_boolean()) result = truth;
        if (truth == decisive || work > work_limit_) break;
    }
    --depth_;
    return result == decisive || work <= work_limit_ ? result : Value();
}

Value Judge::call(Value formula, const Viewpoint& view) {
    const Value name = formulas_.part(formula, 0);
    const Lore* lore = subject_.role->find_lore(Lore::Kind::Call, name.id());
    // A function reads the present, and may read anything there.
    if (!name.is_symbol() || !lore || lore->arity + 1U != formulas_.count(formula) || view.is_firm)
        return {};
    Array<Value> arguments(bindings_.heap());
    for (uint32_t i = 1; i <= lore->arity; ++i)
        arguments.push(evaluate(formulas_.part(formula, i), view));
    return run(*lore, arguments);
}

Value Judge::run(const Lore& lore, Key arguments) {
    if (running_ == kMostEvaluators) return {};
    if (running_ == evaluators_.size()) evaluators_.push({});
    Evaluator& evaluator =
        evaluators_[running_].need(bindings_.heap(), program_, entities_, situation_, beat_);
    evaluator.subject = {subject_.self, subject_.now, subject_.random};
    evaluator.manner.lenient = true;
    evaluator.dependencies = {};
    ++running_;
    const Verdict verdict = evaluator.first(lore.routine, subject_.cells, arguments.data());
    --running_;
    work += std::exchange(evaluator.work, 0);
    dependencies.add(evaluator.dependencies);
    return verdict == Verdict::Yes ? evaluator.results()[0] : Value();
}

}  // namespace gr
