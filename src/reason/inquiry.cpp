#include "reason/inquiry.h"

namespace gr::logic {
namespace {

// Each has a search of its own.
constexpr uint32_t kMostCandidates = 32;
constexpr uint64_t kTurn = 256;
// Once one side is proved, the other has this long to show that the axioms prove anything.
constexpr uint64_t kLastWord = 2000;

}  // namespace

Inquiry::Inquiry(Heap& heap, Desk& desk, Value question, const Brief& brief)
    : desk_(desk),
      formulas_(desk.formulas),
      brief_(brief),
      theory_(desk),
      wanted_(heap),
      arguments_(heap),
      sides_(heap),
      denials_(heap),
      banned_(heap),
      instances_(heap),
      proof_(heap) {
    if (brief.wants_instance && formulas_.op(question) == Logic::Known)
        question = formulas_.unquoted(formulas_.part(question, 0));
    body_ = question;
    const Type type = type_of(desk.terms, desk.program, question);
    if (!type.is(Type::Base::Boolean)) {
        if (!brief.wants_instance) {
            end(Inference::Move::Exhaust);
            return;
        }
        wanted_.push(formulas_.make(Logic::Variable, {Value(), desk.program.name_for(type)}));
        body_ = formulas_.make(Logic::Equal, {question, wanted_[0]});
        add_side(question, body_);
        return;
    }
    if (brief.wants_instance && formulas_.op(question) == Logic::Any &&
        formulas_.count(question) > 0) {
        wanted_.append(formulas_.parts(question).subspan(1));
        body_ = formulas_.part(question, 0);
    }
    add_side(question, body_);
    add_side(formulas_.negation(question), formulas_.make(Logic::Not, {question}));

    const auto is_constant = [&](Value part) { return formulas_.op(part) == Logic::None; };
    if (formulas_.op(question) == Logic::Fact &&
        std::ranges::all_of(formulas_.parts(question), is_constant)) {
        arguments_.append(formulas_.parts(question).subspan(1));
        predicate_ = theory_.predicate_of(question);
    }
}

void Inquiry::add_side(Value statement, Value sought) {
    const uint32_t first = denials_.size();
    theory_.add_denial(sought, denials_);
    sides_.push({statement, {first, denials_.size() - first}});
}

bool Inquiry::ask_again(Key arguments, uint64_t work_limit) {
    if (predicate_ == kNone || phase_ != Phase::Over || was_cut_short_ || assuming_ ||
        std::ranges::any_of(sides_, [this](const Side& side) { return needs_cases(side); }))
        return false;
    std::ranges::copy(arguments, arguments_.begin());
    for (Side& side : sides_) side.is_proved = false;
    brief_.work_limit = work_limit;
    winner_ = kNone;
    proof_.clear();
    is_proof_unread_ = false;
    begin(Phase::Direct);
    return true;
}

// No phase takes more than half of what is left, so an endless one does not starve the rest.
void Inquiry::begin(Phase phase) {
    phase_ = phase;
    phase_limit_ = desk_.work + (brief_.work_limit - std::min(brief_.work_limit, desk_.work)) / 2;
    side_ = clause_ = 0;
    if (phase == Phase::Direct || phase == Phase::Assuming) start_chaining();
}

bool Inquiry::step() {
    ++desk_.work;
    if (phase_ != Phase::Over && desk_.work >= brief_.work_limit) {
        was_cut_short_ = true;
        if (phase_ != Phase::Indirect) winner_ = kNone;
        end(Inference::Move::Answer);
    }
    switch (phase_) {
        case Phase::Loading:
            if (theory_.load()) break;
            direct_.need(desk_.heap, desk_, theory_, nullptr);
            begin(Phase::Direct);
            break;
        case Phase::Direct:
        case Phase::Assuming: chain(); break;
        case Phase::Indirect: suppose(); break;
        case Phase::Checking: check_assumptions(); break;
        case Phase::Over: break;
    }
    return phase_ != Phase::Over;
}

// To refute any one clause of a side's denial is to prove it.
void Inquiry::start_chaining() {
    const auto clause_count = [this] {
        return predicate_ != kNone ? 1 : sides_[side_].denial.count;
    };
    for (; side_ < sides_.size() && clause_ >= clause_count(); ++side_) clause_ = 0;
    if (side_ == sides_.size())
        return phase_ == Phase::Direct ? end_direct() : end(Inference::Move::Exhaust);
    if (predicate_ == kNone)
        return chainer().refute(denials_[sides_[side_].denial.first + clause_]);
    // The next search will forget this one's answer.
    if (is_proof_unread_ && chainer().is_possible(predicate_, side_ == 0)) {
        chainer().write_proof(proof_);
        is_proof_unread_ = false;
    }
    if (is_proof_unread_) return end_direct();
    chainer().seek(predicate_, side_ == 0, arguments_);
}

void Inquiry::chain() {
    const bool is_late = desk_.work >= phase_limit_;
    if (!is_late && chainer().step()) return;
    was_cut_short_ |= is_late;
    ++clause_;
    if (chainer().is_answered()) {
        take_direct_proof();
        if (phase_ == Phase::Checking) return;
        if (brief_.wants_all && sides_.size() > 1 && side_ == 0 && !wanted_.empty() &&
            instances_.size() < limits::kAnswers && !is_late) {
            const Value instance = instance_found();
            if (std::ranges::count(instances_, instance) == 0) instances_.push(instance);
            --clause_;
            return chainer().pass_over();
        }
        clause_ = UINT32_MAX;
    }
    start_chaining();
}

void Inquiry::take_direct_proof() {
    Side& side = sides_[side_];
    side.is_proved = true;
    side.is_plain = chainer().is_plain();
    if (winner_ != kNone && !side.is_plain) return;
    winner_ = side_;
    proof_.clear();
    is_proof_unread_ = predicate_ != kNone && phase_ == Phase::Direct;
    if (is_proof_unread_) return;
    chainer().write_proof(proof_);

    answer_ = instance_found();
    if (phase_ != Phase::Assuming) return;

    Array<Value> assumed(desk_.heap);
    for (const Inference& each : proof_) {
        if (each.basis == Inference::Basis::Assumption) assumed.push(each.formula);
    }
    last_assumption_ = assumed.empty() ? Value() : assumed.back();
    check_.need(desk_.heap, desk_, formulas_.join(Logic::And, assumed),
                Brief{false, false, phase_limit_});
    phase_ = Phase::Checking;
}

Value Inquiry::instance_found() {
    const Side& side = sides_[side_];
    Value instance = side_ == 0 && !wanted_.empty() ? body_ : side.statement;
    const uint32_t opened = formulas_.open(Logic::Any);
    Array<Value> open(desk_.heap);
    for (const Value variable : side_ == 0 ? Key(wanted_) : Key()) {
        const Key numbered = desk_.terms.items(denials_[side.denial.first + clause_ - 1].variables);
        const size_t position = std::ranges::find(numbered, variable) - numbered.begin();
        const Value value = position < numbered.size()
                                ? chainer().value_found(static_cast<uint32_t>(position))
                                : Value();
        value.is_known() ? void(instance = formulas_.replace(instance, variable, value))
                         : void(open.push(variable));
    }
    formulas_.add(instance);
    for (const Value variable : open) formulas_.add(variable);
    const Value closed = formulas_.close(opened);
    return open.empty() ? instance : closed;
}

void Inquiry::end_direct() {
    if (winner_ == kNone) return begin_indirect();
    const bool is_both = sides_.size() > 1 && sides_[0].is_proved && sides_[1].is_proved;
    if (is_both && sides_[0].is_plain == sides_[1].is_plain) winner_ = kNone;
    end(winner_ == kNone ? Inference::Move::Dither : Inference::Move::Answer);
}

// Where every axiom has one conclusion, and nothing is supposed, direct proof finds all there is.
bool Inquiry::needs_cases(const Side& side) const {
    if (predicate_ != kNone && is_horn_.has_value()) return !*is_horn_;
    const auto is_awkward = [&](Value part) { return formulas_.op(part) == Logic::Witness; };
    const auto conclusions = [&](const Clause& clause) {
        uint32_t count = 0;
        for (const Value literal : desk_.terms.items(clause.literals)) {
            if (formulas_.has(literal, is_awkward)) return UINT32_MAX;
            const Logic op = formulas_.op(literal);
            const bool is_of_constants =
                !formulas_.has_op(literal, Logic::Fact) && op == Logic::Less;
            count += op != Logic::Not && !is_oracular(op) && !is_of_constants;
            count += is_comparison(op) && formulas_.has_op(literal, Logic::Fact);
        }
        return count;
    };
    const auto is_definite = [&](const Clause& axiom) { return conclusions(axiom) == 1; };
    const bool is_horn = std::ranges::all_of(theory_.axioms, is_definite);
    if (predicate_ != kNone) is_horn_ = is_horn;
    if (!is_horn || predicate_ != kNone) return !is_horn;
    const std::span<const Clause> denial = side.denial.in(denials_);
    if (denial.size() != 1) return !denial.empty();
    const auto is_quantity = [&](Value part) {
        return formulas_.op(part) == Logic::Less || is_arithmetic(formulas_.op(part));
    };
    return conclusions(denial[0]) == UINT32_MAX ||
           std::ranges::any_of(desk_.terms.items(denial[0].literals),
                               [&](Value literal) { return formulas_.has(literal, is_quantity); });
}

void Inquiry::begin_indirect() {
    // Who it is can be found only by trying each.
    if (!wanted_.empty()) {
        const bool is_worth_it =
            wanted_.size() == 1 && !theory_.axioms.empty() && needs_cases(sides_[0]);
        const Value things = is_worth_it ? desk_.things(formulas_.part(wanted_[0], 1)) : Value();
        sought_ = std::exchange(sides_[0].denial, {});
        for (uint32_t i = 0; i < std::min(kMostCandidates, formulas_.length(things)); ++i) {
            const Value instance = formulas_.replace(body_, wanted_[0], formulas_.item(things, i));
            add_side(instance, instance);
        }
    }
    bool has_any = false;
    for (Side& side : sides_) {
        if (side.denial.count == 0 || !needs_cases(side)) continue;
        side.refuter.need(desk_.heap, desk_, theory_, side.denial.in(denials_));
        has_any = true;
    }
    if (!has_any) return begin_assuming();
    begin(Phase::Indirect);
    if (!can_assume()) phase_limit_ = brief_.work_limit;
}

// The sides take turns, since either may be endless.
void Inquiry::suppose() {
    Side& side = sides_[side_];
    const Id turn = std::exchange(side_, (side_ + 1) % sides_.size());
    Refuter::State state = Refuter::State::Searching;
    for (const uint64_t end = desk_.work + kTurn;
         side.refuter && state == Refuter::State::Searching && desk_.work < end;)
        state = side.refuter->step();

    if (state == Refuter::State::Proved) {
        if (winner_ != kNone || !side.refuter->write_proof(side.statement, proof_)) {
            winner_ = kNone;
            return end(Inference::Move::Dither);
        }
        winner_ = turn;
        answer_ = side.statement;
        if (theory_.axioms.empty() || !wanted_.empty()) return end(Inference::Move::Answer);
        phase_limit_ = desk_.work + kLastWord;
    }
    if (state != Refuter::State::Searching) side.refuter = {};
    const bool has_any =
        std::ranges::any_of(sides_, [](const Side& each) { return bool{each.refuter}; });
    if (has_any && desk_.work < phase_limit_) return;
    was_cut_short_ |= has_any;
    winner_ == kNone ? begin_assuming() : end(Inference::Move::Answer);
}

bool Inquiry::can_assume() const {
    return brief_.may_assume && std::ranges::any_of(theory_.predicates, [](const Predicate& each) {
               return each.relation && each.relation->is_assumable;
           });
}

void Inquiry::begin_assuming() {
    if (!can_assume()) return end(Inference::Move::Exhaust);
    assuming_ = {};
    assuming_.need(desk_.heap, desk_, theory_, &banned_);
    if (!wanted_.empty()) sides_[0].denial = sought_;
    begin(Phase::Assuming);
}

void Inquiry::check_assumptions() {
    if (check_->step()) return;
    const Inference::Move ending = check_->ending();
    const bool is_refuted = ending == Inference::Move::Dither ||
                            (ending == Inference::Move::Answer && !check_->is_yes());
    check_ = {};
    if (!is_refuted || !last_assumption_.is_known()) return end(Inference::Move::Answer);
    banned_.push(last_assumption_);
    sides_[std::exchange(winner_, kNone)].is_proved = false;
    begin_assuming();
}

void Inquiry::end(Inference::Move ending) {
    phase_ = Phase::Over;
    const bool has_none = winner_ == kNone && ending != Inference::Move::Dither;
    ending_ = has_none && was_cut_short_ ? Inference::Move::GiveUp : ending;
    for (Side& side : sides_) side.refuter = {};
    if (winner_ != kNone) return;
    proof_.clear();
    is_proof_unread_ = false;
}

Value Inquiry::answer() {
    if (winner_ == kNone || predicate_ == kNone) return winner_ == kNone ? Value() : answer_;
    const uint32_t opened = formulas_.open(Logic::Fact);
    formulas_.add(formulas_.part(body_, 0));
    for (const Value argument : arguments_) formulas_.add(argument);
    const Value fact = formulas_.close(opened);
    return winner_ == 0 ? fact : formulas_.negation(fact);
}

Value Inquiry::answers() {
    return instances_.empty() || winner_ != 0 ? formulas_.list(std::array{answer()})
                                              : formulas_.list(instances_);
}

void Inquiry::write_proof(Array<Inference>& proof) {
    if (std::exchange(is_proof_unread_, false)) direct_->write_proof(proof_);
    proof.append(proof_);
}

}  // namespace gr::logic
