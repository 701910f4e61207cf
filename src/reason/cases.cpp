#include "reason/cases.h"

namespace gr::logic {

Cases::Cases(Heap& heap, uint64_t& work)
    : work_(work),
      atoms_(heap),
      clauses_(heap),
      claims_(heap),
      consequences_(heap),
      trail_(heap),
      levels_(heap),
      lemma_(heap) {}

Id Cases::add_atom() {
    const Id id = atoms_.size();
    atoms_.push({});
    promote(id);
    return id;
}

void Cases::promote(Id id) {
    Atom& atom = atoms_[id];
    if (id != latest_) {
        if (atom.earlier != kNone) atoms_[atom.earlier].later = atom.later;
        if (atom.later != kNone) atoms_[atom.later].earlier = atom.earlier;
        if (latest_ != kNone) atoms_[latest_].later = id;
        atom.earlier = std::exchange(latest_, id);
        atom.later = kNone;
    }
    atom.stamp = ++stamps_;
    next_to_suppose_ = id;
}

Id Cases::attach(std::span<const Claim> claims, Run derivation) {
    const Id id = clauses_.size();
    Disjunction& clause =
        clauses_.push({{claims_.size(), static_cast<uint32_t>(claims.size())}, derivation});
    claims_.append(claims);
    work_ += 1 + claims.size() / 2;
    for (size_t i = 0; i < 2 && claims.size() > 1; ++i)
        clause.next[i] = std::exchange(watchers_of(claims[i]), id);
    return id;
}

Id Cases::add_clause(std::span<const Claim> claims) {
    retract_to(0);
    lemma_.clear();
    for (const Claim claim : claims) {
        if (!is_false(claim)) lemma_.push(claim);
    }
    const uint32_t open = lemma_.size();
    for (const Claim claim : claims) {
        if (is_false(claim)) lemma_.push(claim);
    }
    const Id id = attach(lemma_, {});
    if (open == 0 && failed_ == kNone) failed_ = id;
    if (open == 1 && !is_true(lemma_[0])) assign(lemma_[0], id);
    return id;
}

void Cases::assign(Claim claim, Id reason) {
    Atom& atom = atoms_[claim / 2];
    atom.was_true = (claim & 1) == 0;
    atom.truth = atom.was_true ? 1 : -1;
    atom.reason = reason;
    atom.level = levels_.size();
    if (levels_.empty()) atom.certain_since = clauses_.size();
    trail_.push(claim);
}

void Cases::retract_to(uint32_t level) {
    if (levels_.size() <= level) return;
    while (trail_.size() > levels_[level]) {
        const Id id = trail_.pop() / 2;
        atoms_[id].truth = 0;
        if (next_to_suppose_ == kNone || atoms_[id].stamp > atoms_[next_to_suppose_].stamp)
            next_to_suppose_ = id;
    }
    levels_.truncate(level);
    propagated_ = trail_.size();
}

// A clause is looked at only when one of its first two claims turns out false.
Id Cases::propagate() {
    while (propagated_ < trail_.size()) {
        const Claim lost = trail_[propagated_++] ^ 1;
        ++work_;
        for (Id* link = &watchers_of(lost); *link != kNone; ++work_) {
            const Id id = *link;
            Disjunction& clause = clauses_[id];
            Claim* claims = claims_.data() + clause.claims.first;
            if (claims[0] == lost) {
                std::swap(claims[0], claims[1]);
                std::swap(clause.next[0], clause.next[1]);
            }
            Claim* const end = claims + clause.claims.count;
            Claim* other = is_true(claims[0]) ? end : std::find_if(claims + 2, end, [&](Claim c) {
                return !is_false(c);
            });
            if (other != end) {
                std::swap(claims[1], *other);
                *link = std::exchange(clause.next[1], std::exchange(watchers_of(claims[1]), id));
                continue;
            }
            if (is_false(claims[0])) return id;
            if (!is_true(claims[0])) assign(claims[0], id);
            link = &clause.next[1];
        }
    }
    return kNone;
}

// It goes back from the contradiction to the nearest claim that all of it passed through.
void Cases::learn_from(Id failed) {
    lemma_.clear();
    lemma_.push(0);
    const uint32_t first = consequences_.size();
    uint32_t open = 0;
    uint32_t at = trail_.size();
    for (Consequence last{kNone, failed};; last = {trail_[at], reason_for(trail_[at])}) {
        consequences_.push(last);
        for (const Claim claim : claims_of(last.clause)) {
            Atom& atom = atoms_[claim / 2];
            if (claim == last.claim || atom.level == 0 || std::exchange(atom.is_seen, true))
                continue;
            promote(claim / 2);
            atom.level == levels_.size() ? void(++open) : void(lemma_.push(claim));
        }
        work_ += 1 + claims_of(last.clause).size() / 2;
        while (!std::exchange(atoms_[trail_[--at] / 2].is_seen, false)) {
        }
        if (--open == 0) break;
    }
    lemma_[0] = trail_[at] ^ 1;
    std::reverse(consequences_.begin() + first, consequences_.end());

    uint32_t level = 0;
    for (Claim& claim : std::span(lemma_).subspan(1)) {
        Atom& atom = atoms_[claim / 2];
        atom.is_seen = false;
        if (atom.level <= level) continue;
        level = atom.level;
        std::swap(claim, lemma_[1]);
    }
    retract_to(level);
    const Id lemma = attach(lemma_, {first, consequences_.size() - first});
    assign(lemma_[0], lemma);
}

Cases::State Cases::step() {
    ++work_;
    if (failed_ != kNone) return State::Refuted;
    if (const Id failed = propagate(); failed != kNone) {
        levels_.empty() ? void(failed_ = failed) : learn_from(failed);
        return State::Searching;
    }
    while (next_to_suppose_ != kNone && atoms_[next_to_suppose_].truth != 0)
        next_to_suppose_ = atoms_[next_to_suppose_].earlier;
    if (next_to_suppose_ == kNone) return State::Satisfied;
    levels_.push(trail_.size());
    assign(2 * next_to_suppose_ + !atoms_[next_to_suppose_].was_true, kNone);
    return State::Searching;
}

}  // namespace gr::logic
