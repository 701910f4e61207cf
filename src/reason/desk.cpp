#include "reason/desk.h"

#include "base/copy_value.h"

namespace gr::logic {

Desk::Desk(Heap& its_heap, const Program& its_program, bool firmly)
    : heap(its_heap),
      program(its_program),
      terms(heap),
      formulas(heap),
      is_firm_(firmly),
      answer_(heap),
      asked_(heap),
      replies_(heap) {
    formulas.use(terms);
}

Value Desk::brought_in(Value value) {
    return copy_value(value, &judge_->formulas().terms(), terms, heap);
}

Value Desk::taken_out(Value value) {
    return copy_value(value, &terms, judge_->formulas().terms(), heap);
}

// Each answer in the notes comes after its length.
std::span<const Value> Desk::ask(Query query, Value about) {
    answer_.clear();
    if (notes_ && notes_read_ < notes_->size()) {
        const std::span<const Value> left = std::span(*notes_).subspan(notes_read_ + 1);
        answer_.append(left.first(std::min<size_t>((*notes_)[notes_read_].id(), left.size())));
    } else {
        judge_->answer(query, taken_out(about), is_firm_, answer_);
        if (notes_) {
            notes_->push(Value::index(answer_.size()));
            notes_->append(answer_);
        }
    }
    notes_read_ += answer_.size() + 1;
    work += 4 + answer_.size() / 2;
    for (Value& value : answer_) value = brought_in(value);
    return answer_;
}

Value Desk::recalled(Query query, Value about) {
    if (const Id known = asked_.find(about); known != kNone) return replies_[known];
    const std::span<const Value> answer = ask(query, about);
    asked_.number(about);
    return replies_.push(query == Query::Things ? formulas.list(answer)
                         : answer.empty()       ? Value()
                                                : formulas.quoted(answer[0]));
}

Value Desk::value_of(Value formula) {
    return formulas.op(formula) == Logic::None ? formula : recalled(Query::Value, formula);
}

Value Desk::things(Value type) {
    return recalled(Query::Things, formulas.list(std::array{type, question}));
}

}  // namespace gr::logic
