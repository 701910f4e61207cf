#include "reason/job.h"

#include "reason/inquiry.h"
#include "reason/planner.h"

namespace gr::logic {
namespace {

// The entry of a chronicle that a belief rests on, if it has one.
Value source_of(Judge& judge, Value belief) {
    Formulas& formulas = judge.formulas();
    Viewpoint view = judge.present();
    for (; formulas.op(belief) != Logic::Fact; belief = formulas.part(belief, 0)) {
        const Logic op = formulas.op(belief);
        const bool is_context = op == Logic::At || op == Logic::Believes;
        if (op == Logic::None || (is_context && !judge.enter(belief, view))) return {};
    }
    const Entry latest = judge.account_of(belief, view).latest;
    return latest.what.is_known() ? latest.write(formulas) : Value();
}

}  // namespace

Job::Job(Heap& heap, Judge& judge, Array<Value>* notes, const Brief& brief, Value question)
    : meter_{heap},
      heap_({[](void* user, size_t size) {
                 auto& meter = *static_cast<Meter*>(user);
                 meter.bytes += size;
                 return meter.outer.allocate(size);
             },
             [](void* user, void* memory, size_t size) {
                 static_cast<Meter*>(user)->bytes -= size;
                 Heap::release(memory, size);
             },
             &meter_}),
      desk_(heap_, judge.program(), brief.is_firm) {
    attend(judge, notes);
    desk_.question = desk_.brought_in(question);
    const Key situation = desk_.ask(Query::Situation);
    desk_.self = situation.empty() ? Value() : situation[0];
    desk_.now = situation.size() == 2 && situation[1].is_time() ? situation[1] : Value::time(0);
    if (brief.word != Innate::FindPlan) {
        inquiry_.need(heap_, desk_, desk_.question,
                      Inquiry::Brief{brief.word != Innate::Prove, !brief.is_firm, brief.work_limit,
                                     brief.word == Innate::WorkOutAll});
        return;
    }
    Formulas& formulas = desk_.formulas;
    Value goal = desk_.question;
    if (brief.deadline >= 0 && brief.deadline <= kLongestTime) {
        const Value in_time = formulas.make(
            Logic::AtMost, {formulas.make(Logic::Now, {}), Value::time(brief.deadline)});
        goal = formulas.make(Logic::And, {goal, in_time});
    }
    planner_.need(heap_, desk_, goal, brief.work_limit);
}

Job::~Job() = default;

bool Job::work_until(uint64_t work) {
    while (!is_over_ && desk_.work < work) {
        is_too_large_ = meter_.bytes > limits::kThoughtBytes;
        is_over_ = is_too_large_ || !(planner_ ? planner_->step() : inquiry_->step());
    }
    return is_over_;
}

bool Job::ask_again(Key arguments, uint64_t work) {
    if (!is_over_ || is_too_large_ || !inquiry_->ask_again(arguments, desk_.work + work))
        return false;
    is_over_ = false;
    return true;
}

Value Job::verdict() const {
    const bool is_answered = !is_too_large_ && inquiry_->ending() == Inference::Move::Answer;
    return is_answered ? Value::boolean(inquiry_->is_yes()) : Value();
}

Value Job::answer() { return verdict().is_known() ? desk_.taken_out(inquiry_->answer()) : Value(); }

Value Job::answers() {
    return desk_.taken_out(verdict().is_known() ? inquiry_->answers() : desk_.formulas.list({}));
}

Value Job::proof(Judge& judge) {
    Array<Inference> steps(heap_);
    if (verdict().is_known()) inquiry_->write_proof(steps);
    Formulas& formulas = judge.formulas();
    const Inference ending{is_too_large_ ? Inference::Move::GiveUp : inquiry_->ending(),
                           {},
                           verdict().is_known() ? answer() : desk_.taken_out(desk_.question)};
    const uint32_t opened = formulas.open_list();
    formulas.add(ending.write(formulas));
    const uint32_t omitted = steps.size() - std::min(steps.size(), 2 * limits::kProof);
    if (omitted > 0)
        formulas.add(Inference{Inference::Move::Omit, {}, Value::number(omitted)}.write(formulas));
    for (Inference step : std::span(steps).subspan(omitted)) {
        step.formula = desk_.taken_out(step.formula);
        step.origin = step.basis == Inference::Basis::Belief  ? source_of(judge, step.formula)
                      : step.basis == Inference::Basis::Axiom ? desk_.taken_out(step.origin)
                                                              : Value();
        // A long axiom would be counted against the size of the list each time that it is used.
        constexpr uint32_t kLongestCited = 100;
        uint32_t size = 0;
        if (formulas.has(step.origin, [&](Value /*part*/) { return ++size > kLongestCited; }))
            step.origin = {};
        if (const Value written = step.write(formulas); written.is_known()) formulas.add(written);
    }
    const Value whole = formulas.close_list(opened);
    return whole.is_known() ? whole : formulas.list(std::array{ending.write(formulas)});
}

bool Job::has_given_up() const { return planner_->ending() == Planner::Ending::GaveUp; }

Value Job::plan() {
    return planner_->ending() == Planner::Ending::Found ? desk_.taken_out(planner_->plan())
                                                        : Value();
}

Value Job::lacks() { return desk_.taken_out(planner_->lacks()); }

bool still_stands(Judge& judge, Value proof) {
    const Formulas& formulas = judge.formulas();
    for (uint32_t i = 0; i < formulas.length(proof); ++i) {
        const Inference step = Inference::read(formulas, formulas.item(proof, i));
        const bool is_of_a_belief =
            step.basis == Inference::Basis::Belief && step.move == Inference::Move::Conclude;
        if (is_of_a_belief && !judge.value_of(step.formula).is_true()) return false;
    }
    return true;
}

}  // namespace gr::logic
