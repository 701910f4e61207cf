// Proofs and plans. A mind gives them only so much work in each beat, so a hard one takes game time
// and holds up nothing else.
#include "mind/logician.h"
#include "mind/thinker.h"

namespace gr {
namespace {

uint64_t setting_of(Judge& judge, Innate word, uint64_t usual) {
    const Value value = judge.innate(word);
    if (!value.is_number()) return usual;
    return static_cast<uint64_t>(std::clamp(value.as_number(), 1.0, double{limits::kThought}));
}

}  // namespace

uint64_t Thinker::thinking_limit() {
    return setting_of(attend_judge(), Innate::ThinkingLimit, limits::kUsualThought);
}

void Thinker::think(NodeId id, Innate word) {
    Thought* thought = begin_thought(id);
    if (!thought) {
        complaint() << "the character is already thinking about " << limits::kThoughts << " things";
        return end_step(id, Outcome::Failed, report(step_of(id).place));
    }
    Judge& judge = attend_judge();
    const std::span<const Value> arguments = arguments_of(id);
    const logic::Job::Brief brief{word, word == Innate::Prove && arguments[1].is_true(),
                                  thought->work_limit, thought->deadline};
    const bool is_new = !thought->job;
    logic::Job& job = thought->job.need(parts_.heap(), judge, &thought->notes, brief, arguments[0]);
    job.attend(judge, &thought->notes);
    if (is_new) job.work_until(thought->work);

    Thoughts& thoughts = *mind_->thoughts.get();
    if (std::exchange(thoughts.beat, latest_beat()) != latest_beat()) thoughts.spent = 0;
    const double speed =
        static_cast<double>(setting_of(judge, Innate::ThinkingSpeed, limits::kUsualThinkingSpeed));
    const auto allowance = static_cast<uint64_t>(std::clamp(
        speed * static_cast<double>(setting_.beat) / kSecond, 1.0, double{limits::kThought}));
    const uint64_t left = std::min(allowance - std::min(allowance, thoughts.spent),
                                   out_of_budget() ? 1 : work_limit_ - evaluator_.work);
    const bool is_over = job.work_until(job.work() + left);
    const uint64_t work =
        job.work() - std::min(job.work(), std::exchange(thought->work, job.work()));
    thoughts.spent += work;
    spend(id, word == Innate::FindPlan ? Profile::Planning : Profile::Proof, work);
    // However long one thought is, it is no endless loop; but a loop of them soon is.
    work_at_rest_ += work - (is_over ? std::min<uint64_t>(work, limits::kRestlessWork / 1000) : 0);

    if (is_over) return word == Innate::FindPlan ? end_planning(id, job) : end_proof(id, *thought);
    if (thoughts.spent < allowance) return mind_->wake(id, Turn::First);
    mind_->set_timer(id, Timer::Kind::Thought, latest_beat() + setting_.beat);
}

// Null if there is no room for another.
Thought* Thinker::begin_thought(NodeId id) {
    Thoughts& thoughts = mind_->thoughts.need(parts_.heap());
    if (Thought* begun = thoughts.of(id)) return begun;
    if (thoughts.unfinished.size() == limits::kThoughts) return nullptr;
    Thought& thought = thoughts.unfinished.push(Thought(parts_.heap()));
    thought.node = id;
    thought.work_limit = thinking_limit();
    thought.began = mind_->now;
    for (const Timer& timer : mind_->need_agenda().timers) {
        if (timer.kind == Timer::Kind::Deadline && mind_->is_within(id, timer.node))
            thought.deadline = std::min(thought.deadline, timer.due);
    }
    if (!mind_->find_note(id, Note::Kind::Search)) mind_->add_note({id, Note::Kind::Search, 0});
    return &thought;
}

void Thinker::drop_thought(NodeId id) {
    mind_->thoughts->unfinished.erase_if([id](const Thought& each) { return each.node == id; });
}

void Thinker::end_proof(NodeId id, Thought& thought) {
    Judge& judge = attend_judge();
    logic::Job& job = *thought.job.get();
    const Value proof = job.proof(judge);
    if (thought.began != mind_->now && !logic::still_stands(judge, proof)) {
        // It starts again from what it believes now, with the work that it has left.
        thought.work_limit -= std::min(thought.work_limit, std::exchange(thought.work, 0));
        thought.began = mind_->now;
        thought.job = {};
        thought.notes.clear();
        return mind_->wake(id, Turn::First);
    }
    const Innate word = program_.actions[step_of(id).target].innate;
    const Value result = word == Innate::Prove     ? job.verdict()
                         : word == Innate::WorkOut ? job.answer()
                                                   : job.answers();
    store_fact(program_.innate(Innate::LastProof), {}, proof, kNone, Value::index(node(id).step));
    end_innate_action(id, result);
}

void Thinker::end_planning(NodeId id, logic::Job& job) {
    if (job.has_given_up())
        return end_step(id, Outcome::Failed, make_text(program_, terms(), "gave up"));
    const Value plan = job.plan();
    const Value lacks = plan.is_known() ? Value() : job.lacks();
    store_fact(program_.innate(Innate::Lacks), arguments_of(id)[0], lacks, step_of(id).place,
               Value::index(node(id).step));
    end_innate_action(id, plan);
}

}  // namespace gr
