// Actions that a mind does by itself. They take no game time, but a search may take several steps'
// budgets, during which more critical work goes first.
#include "base/limits.h"
#include "mind/thinker.h"
#include "perceive/faculties.h"
#include "perceive/surroundings.h"

namespace gr {

void Thinker::perform_innately(NodeId id) {
    // Looking ahead goes no further than this.
    if (mind_ != real_) return;
    const Step& step = step_of(id);
    const Innate word = program_.actions[step.target].innate;
    Note* begun = mind_->find_note(id, Note::Kind::Search);
    if (!begun && chronicler_) chronicler_.began(id);
    if (chronicler_) chronicler_.performing(node(id).parent, node(id).step);
    if (word == Innate::Remember) return remember(id);
    if (is_of_talk(word)) return talk(id, word);
    if (is_of_logic(word)) return word < Innate::Prove ? learn(id, word) : think(id, word);

    // A mind sets aside one journey at most, so a search that another has overtaken starts again.
    Perceiver& own = *perceiver();
    const Wayfinder::Outcome outcome = faculties_->wayfinder.search(
        outlook(), own, {word, arguments_of(id)}, terms(), begun && begun->id == own.journeys,
        out_of_budget() ? 1 : work_limit_ - evaluator_.work);
    spend(id, Profile::Route, outcome.work);
    work_at_rest_ += outcome.work;
    if (!outcome.route.is_known() && outcome.failure.empty()) {
        mind_->remove_notes(id, Note::Kind::Search);
        mind_->add_note({id, Note::Kind::Search, ++own.journeys});
        return mind_->wake(id, Turn::First);
    }

    // However long one search is, it is no endless loop; but a loop of them soon is.
    work_at_rest_ -= std::min<uint64_t>(outcome.work, limits::kRestlessWork / 1000);
    if (!outcome.failure.empty())
        return end_step(id, Outcome::Failed, make_text(program_, terms(), outcome.failure));
    end_innate_action(id, outcome.route);
}

void Thinker::end_innate_action(NodeId id, Value result) {
    if (const Slot slot = step_of(id).slot; slot != kNoSlot)
        set_local(node(id).frame, slot, result);
    end_step(id, Outcome::Succeeded);
}

void Thinker::remember(NodeId id) {
    const Value what = arguments_of(id)[0];
    const std::optional<space::Vec> at = point_in(terms(), arguments_of(id)[1]);
    if (!at || !what.is_entity()) {
        complaint() << "nothing can be remembered more than " << space::kFarthest << " m out";
        return end_step(id, Outcome::Failed, report(step_of(id).place));
    }
    const Memory* memory = perceiver()->find(what);
    space::Figure figure = memory ? memory->figure : space::Figure{};
    figure.block.position = *at;
    faculties_->observer.learn(outlook(), *perceiver(), what, figure);
    believe_news(Value::index(node(id).step));
    end_step(id, Outcome::Succeeded);
}

}  // namespace gr
