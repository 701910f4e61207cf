// Reading a direct proof back from the tables. Each answer keeps the answers that it came from.
#include "reason/chainer.h"

namespace gr::logic {

Value Chainer::value_found(uint32_t variable) const {
    const Answer& answer = answers_[found_];
    return variable < moves_[answer.move].frame_size ? cells_[answer.tuple + variable] : Value();
}

bool Chainer::is_plain() const {
    const Answer& found = answers_[found_];
    const auto is_believed = [this](const Answer& answer) {
        if (answer.move == kNone) return true;
        const Inference::Basis basis = rules_[moves_[answer.move].rule].basis;
        return basis == Inference::Basis::Belief;
    };
    if (found.table != kNone) return is_believed(found);
    for (Id id = found.move; moves_[id].kind != Move::Kind::Enter; --id) {
        if (moves_[id].kind == Move::Kind::Seek &&
            !is_believed(answers_[cells_[found.tuple + moves_[id].slot].id()]))
            return false;
    }
    return true;
}

Value Chainer::literal_for(Id topic, const Value* tuple) {
    const Predicate& predicate = theory_.predicates[topic / 4];
    const uint32_t opened = formulas_.open(formulas_.op(predicate.sample));
    formulas_.add(formulas_.part(predicate.sample, 0));
    for (const Value argument : std::span(tuple, predicate.arity)) formulas_.add(argument);
    Value atom = formulas_.close(opened);
    if (predicate.has_values()) atom = formulas_.make(Logic::Equal, {atom, tuple[predicate.arity]});
    return theory_.readable((topic & kDenied) ? formulas_.make(Logic::Not, {atom}) : atom);
}

Value Chainer::filled_in(Value formula, const Value* frame) {
    if (formulas_.op(formula) != Logic::Variable)
        return formulas_.map(formula, [&](Value part) { return filled_in(part, frame); });
    const Value number = formulas_.part(formula, 2);
    return is_variable(number) && number.id() < frame_.size() ? frame[number.id()] : formula;
}

void Chainer::recall_frame(const Answer& answer, Array<Value>& frame) const {
    const Move& last = moves_[answer.move];
    frame.clear();
    frame.grow_to(last.kept_from);
    frame.append({cells_.data() + answer.tuple + last.literal.arguments.count,
                  last.frame_size - last.kept_from});
    frame.grow_to(frame_.size());
    const auto take = [&](const Literal& literal, uint32_t tuple) {
        for (const Value argument : literal.arguments.in(arguments_)) {
            if (is_variable(argument)) frame[argument.id()] = cells_[tuple];
            ++tuple;
        }
    };
    take(last.literal, answer.tuple);
    for (Id id = answer.move; moves_[id].kind != Move::Kind::Enter; --id) {
        if (moves_[id].kind == Move::Kind::Seek)
            take(moves_[id].literal, answers_[frame[moves_[id].slot].id()].tuple);
    }
}

void Chainer::write_proof(Array<Inference>& proof) {
    using Basis = Inference::Basis;
    Numbering told(desk_.heap);
    const auto tell = [&](Basis basis, Value formula, Value origin = {}) {
        if (told.meet(formula)) proof.push({Inference::Move::Conclude, basis, formula, origin});
    };
    // Each answer is met twice: to put its premises above it, and then to be told.
    Numbering opened(desk_.heap);
    Array<Id> stack(desk_.heap);
    Array<Value> frame(desk_.heap);
    for (stack.push(found_); !stack.empty(); ++desk_.work) {
        const Answer answer = answers_[stack.back()];
        const Id topic = answer.table == kNone ? kNone : ways_[tables_[answer.table].way].topic;
        if (answer.move == kNone) {
            tell(Basis::Belief, literal_for(topic, cells_.data() + answer.tuple));
            stack.pop();
            continue;
        }
        const Rule& rule = rules_[moves_[answer.move].rule];
        recall_frame(answer, frame);
        Id first = answer.move;
        while (moves_[first].kind != Move::Kind::Enter) --first;
        if (opened.meet(Value::index(stack.back()))) {
            for (Id id = answer.move; id > first; --id) {
                if (moves_[id].kind != Move::Kind::Seek) continue;
                const Value premise = frame[moves_[id].slot];
                if (opened.find(premise) == kNone) stack.push(premise.id());
            }
            continue;
        }
        stack.pop();
        for (Id id = first; id < answer.move && rule.basis != Basis::OneValue; ++id) {
            const Literal& test = moves_[id].literal;
            if (moves_[id].kind != Move::Kind::Test) continue;
            const Value formula = theory_.readable(filled_in(test.test, frame.data()));
            tell(Basis::Calculation, test.is_true ? formula : formulas_.negation(formula));
        }
        if (topic != kNone)
            tell(rule.basis, literal_for(topic, cells_.data() + answer.tuple), rule.origin);
    }
}

}  // namespace gr::logic
