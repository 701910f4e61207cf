// The part of the C API that has a character work something out.
#include "cast/handle.h"

namespace {

// What has been worked out for one question serves the next, until any mind has thought again.
bool can_build_on(const gr_cast::Question& last, const gr::Cast& core, gr::Key parts) {
    return last.revision == core.revision() && last.time == core.now() &&
           std::ranges::none_of(parts, &gr::Value::is_term);
}

}  // namespace

gr_status gr_ask(gr_cast* cast, gr_entity who, gr_term fact, uint64_t budget, gr_value* value) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    gr::Cast& core = cast->core();
    const gr::Id id = core.program().meaning_of(fact.name).relation;
    if (id == gr::kNone || core.program().relations[id].form != gr::Relation::Form::Fact)
        return cast->no_such(fact.name, "a fact");
    if (!value) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the value");
    const gr::Relation& relation = core.program().relations[id];
    gr::Mind& mind = cast->mind_of(who);
    const std::optional<gr::Value> key = cast->importer.key(fact, relation, mind);
    if (!key) return GR_BAD_ARGUMENT;

    gr::Thinker& thinker = core.attend(gr::Entities::index_of(gr_cast::value_of(who)));
    thinker.evaluator().subject.now = core.now();
    gr::Judge& judge = thinker.attend_judge();
    const gr::Key parts = gr::parts_in(mind.terms(), *key, fact.count);
    const uint64_t key_hash = mind.terms()->content_hash(*key);
    const bool is_yes_or_no = relation.result.is(gr::Type::Base::Boolean);
    gr_cast::Question& question = cast->question;
    const bool is_alike =
        question.job && question.who == gr_cast::value_of(who) && question.fact == id;
    const bool goes_on =
        is_alike && (question.is_over ? can_build_on(question, core, parts) &&
                                            question.job->ask_again(parts, thinker.thinking_limit())
                                      : question.key_hash == key_hash);
    if (!goes_on) {
        const gr::Value subject = judge.formulas().subject(relation.name, parts);
        const gr::logic::Job::Brief brief{is_yes_or_no ? gr::Innate::Prove : gr::Innate::WorkOut,
                                          false, thinker.thinking_limit()};
        question = {gr_cast::value_of(who), id, 0, core.revision(), core.now()};
        question.job.need(cast->heap, judge, nullptr, brief, subject);
    }
    gr::logic::Job& job = *question.job.get();
    job.attend(judge, nullptr);
    question.key_hash = key_hash;
    question.is_over = job.work_until(job.work() + (budget == GR_UNLIMITED
                                                        ? UINT32_MAX
                                                        : std::min<uint64_t>(budget, UINT32_MAX)));
    if (!question.is_over) return cast->fail(GR_PENDING, "the character is still thinking");

    const gr::Formulas& formulas = judge.formulas();
    const gr::Value answer = is_yes_or_no ? gr::Value() : job.answer();
    const gr::Value found = is_yes_or_no ? job.verdict()
                            : formulas.op(answer) == gr::Logic::Equal
                                ? formulas.unquoted(formulas.part(answer, 1))
                                : gr::Value();
    cast->variable_exporter.reset(core, mind.terms());
    cast->variable_exporter.convert(found, *value);
    return GR_OK;
}
