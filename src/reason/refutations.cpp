// Reading an indirect proof back as natural deduction. Each lemma is a supposition that is
// discharged, and only those that the contradiction rests on are told.
#include "reason/refuter.h"

namespace gr::logic {

Value Refuter::said(Claim claim) {
    const Value atom = theory_.readable(universe_.atom_of(claim));
    return claim & 1 ? formulas_.negation(atom) : atom;
}

Value Refuter::said(std::span<const Claim> claims, Logic joint) {
    literals_.clear();
    for (const Claim claim : claims) literals_.push(said(joint == Logic::And ? claim ^ 1 : claim));
    return formulas_.join(joint, literals_);
}

Inference Refuter::inference_by(Id clause, Inference::Move move, Value formula,
                                uint8_t depth) const {
    const Source source = clause < sources_.size() ? sources_[clause] : Source{};
    return {move, source.basis, formula, source.origin, depth};
}

// `is_used` is by clause, and `is_needed` by atom, for what is certain.
void Refuter::mark_used(Array<bool>& is_used, Array<bool>& is_needed) {
    Array<Id> left(desk_.heap);
    const auto use = [&](Id clause, Id by_then) {
        if (!std::exchange(is_used[clause], true)) left.push(clause);
        for (const Claim claim : cases_.claims_of(clause)) {
            is_needed.grow_to(claim / 2 + 1);
            if (cases_.certain_since(claim) <= by_then &&
                !std::exchange(is_needed[claim / 2], true))
                stack_.push(claim);
        }
    };
    use(cases_.failed_clause(), cases_.clause_count());
    for (; !left.empty() || !stack_.empty(); ++desk_.work) {
        if (!stack_.empty()) {
            use(cases_.reason_for(stack_.pop()), cases_.clause_count());
            continue;
        }
        const Id lemma = left.pop();
        for (const Cases::Consequence& each : cases_.derivation_of(lemma)) use(each.clause, lemma);
    }
}

void Refuter::write_lemma(Id lemma, Array<Inference>& proof) {
    using Move = Inference::Move;
    proof.push({Move::Suppose, {}, said(cases_.claims_of(lemma), Logic::And), {}, 1});
    for (const Cases::Consequence& each : cases_.derivation_of(lemma)) {
        proof.push(each.claim == kNone
                       ? inference_by(each.clause, Move::Contradict,
                                      said(cases_.claims_of(each.clause), Logic::Or), 2)
                       : inference_by(each.clause, Move::Conclude, said(each.claim), 2));
    }
    proof.push({Move::Discharge, {}, said(cases_.claims_of(lemma), Logic::Or), {}, 1});
}

bool Refuter::write_proof(Value statement, Array<Inference>& proof) {
    using Move = Inference::Move;
    Array<bool> is_used(desk_.heap);
    Array<bool> is_needed(desk_.heap);
    is_used.grow_to(cases_.clause_count());
    mark_used(is_used, is_needed);
    bool uses_denial = false;
    for (Id id = 0; id < sources_.size(); ++id)
        uses_denial |= is_used[id] && sources_[id].basis == Inference::Basis::Denial;
    if (!uses_denial) return false;

    const Value denial = formulas_.negation(statement);
    proof.push({Move::Suppose, {}, denial});
    // A long proof keeps its beliefs, which are checked again, and loses the rest of its middle.
    uint32_t omitted = 0;
    const auto has_room = [&] { return proof.size() < limits::kProof || (++omitted, false); };
    Id lemma = 0;
    const auto write_lemmas = [&](Id end) {
        for (; lemma < end; ++lemma) {
            if (is_used[lemma] && !cases_.derivation_of(lemma).empty() && has_room())
                write_lemma(lemma, proof);
        }
    };
    for (const Claim claim : cases_.certainties()) {
        if (claim / 2 >= is_needed.size() || !is_needed[claim / 2]) continue;
        write_lemmas(cases_.certain_since(claim));
        const Id reason = cases_.reason_for(claim);
        const Inference step = inference_by(reason, Move::Conclude, said(claim), 1);
        const bool is_said = step.formula == denial || (step.basis == Inference::Basis::Lemma &&
                                                        cases_.claims_of(reason).size() == 1);
        if (!is_said && (step.basis == Inference::Basis::Belief || has_room())) proof.push(step);
    }
    write_lemmas(cases_.clause_count());
    if (omitted > 0) proof.push({Move::Omit, {}, Value::number(omitted), {}, 1});
    const Id failed = cases_.failed_clause();
    proof.push(
        inference_by(failed, Move::Contradict, said(cases_.claims_of(failed), Logic::Or), 1));
    proof.push({Move::Discharge, {}, statement});
    return true;
}

}  // namespace gr::logic
