// Finding instances of general clauses that are false in the case being considered, where whatever
// has not been spoken of is false. Only the simplest are added, so new terms come in slowly.
#include "reason/refuter.h"

namespace gr::logic {
namespace {

constexpr uint32_t kMostInstances = 100;
// Terms can be made from terms without end, so idle curiosity stops at the third generation.
constexpr uint32_t kDearestCuriosity = 4 * 3;
/// For a term that has not been spoken of.
constexpr Id kNew = kNone;

}  // namespace

bool Refuter::is_member(Id id, const Domain& domain, Id number) const {
    const Universe::Node& node = universe_[id];
    Type type;
    if (node.is_constant()) {
        const bool is_quantity = domain.type.is(Type::Base::Number)
                                     ? node.term.is_number()
                                     : domain.type.is(Type::Base::Timespan) && node.term.is_time();
        return is_quantity ||
               constants_.find(formulas_.list(std::array{Value::index(number), node.term})) !=
                   kNone;
    }
    if (node.op == Logic::Witness) {
        type = desk_.program.type_named(formulas_.part(node.term, 2));
    } else if (node.op == Logic::Fact && node.atom == kNone) {
        const Value head = formulas_.part(node.term, 0);
        const Id fact = desk_.program.fact_named(head.is_term() ? formulas_.item(head, 0) : head,
                                                 node.parts.count - size_t{1});
        if (fact != kNone) type = desk_.program.relations[fact].result;
    }
    return type == domain.type ||
           (type.is(Type::Base::Entity) && domain.type.is(Type::Base::Entity) &&
            desk_.program.is_kind_of(type.id, domain.type.id));
}

void Refuter::list_members() {
    members_.clear();
    Array<bool> is_listed(desk_.heap);
    for (Id number = 0; number < domains_.size(); ++number) {
        Domain& domain = domains_[number];
        domain.members.first = members_.size();
        is_listed.clear();
        is_listed.grow_to(universe_.size());
        for (Id id = 0; id < universe_.size(); ++id) {
            if (universe_[id].atom != kNone || !is_member(id, domain, number)) continue;
            const Id root = universe_.root(id);
            if (!std::exchange(is_listed[root], true)) members_.push(root);
        }
        domain.members.count = members_.size() - domain.members.first;
        std::ranges::sort(std::span(members_).subspan(domain.members.first), {},
                          [this](Id id) { return std::pair(universe_[id].generation, id); });
        desk_.work += universe_.size() / 2;
    }
    instances_.clear();
    instance_count_ = next_ = 0;
    least_cost_ = is_curious_ ? kDearestCuriosity : UINT32_MAX;
    open_clause();
}

void Refuter::open_clause() {
    if (next_ == general_.size()) return;
    const Clause& clause = general_[next_];
    slots_.clear();
    for (const Value variable : desk_.terms.items(clause.variables)) {
        const Value name = formulas_.part(variable, 1);
        slots_.push(
            {domains_.find([name](const Domain& each) { return each.name == name; })->members});
    }
    bindings_.clear();
    bindings_.grow_to(slots_.size(), kNew);
    ready_at_.clear();
    for (const Value literal : desk_.terms.items(clause.literals)) {
        uint32_t& last = ready_at_.push(0);
        formulas_.has(literal, [&](Value part) {
            const Id number = formulas_.part(part, 2).id();
            if (formulas_.op(part) == Logic::Variable && number < slots_.size())
                last = std::max(last, number);
            return false;
        });
    }
    desk_.work += ready_at_.size();
    depth_ = 0;
}

bool Refuter::try_next_binding() {
    if (next_ == general_.size() || (least_cost_ == 0 && instance_count_ == kMostInstances))
        return false;
    ++desk_.work;
    Slot& slot = slots_[depth_];
    if (slot.next == slot.choices.count) {
        slot.next = 0;
        if (depth_-- > 0) return true;
        ++next_;
        open_clause();
        return true;
    }
    bindings_[depth_] = members_[slot.choices.first + slot.next++];
    novelty_ = depth_ == 0 ? 0 : slots_[depth_ - 1].novelty;
    if (!are_all_false(depth_)) return true;
    slot.novelty = novelty_;

    uint32_t generation = 0;
    for (const Id node : std::span(bindings_).first(depth_ + 1))
        generation = std::max(generation, universe_[node].generation);
    const uint32_t cost = novelty_ == 0 ? 0 : 4 * generation + std::min(novelty_, 4U);
    if (cost > least_cost_ || (cost == least_cost_ && instance_count_ == kMostInstances))
        return true;
    if (depth_ + 1 < slots_.size()) return ++depth_, true;

    const uint32_t opened = formulas_.open_list();
    formulas_.add(Value::index(next_));
    for (const Id node : bindings_) formulas_.add(Value::index(node));
    if (instanced_.find(formulas_.close_list(opened)) != kNone) return true;
    desk_.work += 2;
    if (std::exchange(least_cost_, cost) > cost) {
        instances_.clear();
        instance_count_ = 0;
    }
    instances_.push(next_);
    instances_.append(bindings_);
    ++instance_count_;
    return true;
}

bool Refuter::are_all_false(uint32_t depth) {
    const Value literals = general_[next_].literals;
    for (uint32_t i = 0; i < ready_at_.size(); ++i) {
        if (ready_at_[i] == depth && is_satisfied(formulas_.item(literals, i))) return false;
    }
    return true;
}

bool Refuter::is_satisfied(Value literal) {
    const bool is_denial = formulas_.op(literal) == Logic::Not;
    const Value atom = is_denial ? formulas_.part(literal, 0) : literal;
    const Logic op = formulas_.op(atom);
    const uint32_t before = novelty_;
    if (op == Logic::Equal) {
        const Id left = class_of(formulas_.part(atom, 0));
        const Id right = class_of(formulas_.part(atom, 1));
        // Arithmetic may yet make them the same.
        const bool is_open = is_arithmetic(formulas_.op(formulas_.part(atom, 0))) ||
                             is_arithmetic(formulas_.op(formulas_.part(atom, 1)));
        if (is_denial && (is_open || is_curious_) && novelty_ > before) return false;
        return (left == right && left != kNew) != is_denial;
    }
    const Id node = class_of(atom);
    if (node == kNew) --novelty_;
    if (node != kNew) return universe_.holds(node) != is_denial;
    if (is_predication(op)) return is_denial && !(is_curious_ && novelty_ > before);
    // There is no default for what can be worked out.
    return worked_out(instance_of(atom, bindings_.data(), depth_ + 1)) ==
           Value::boolean(!is_denial);
}

Id Refuter::class_of(Value pattern) {
    const Logic op = formulas_.op(pattern);
    Id found = kNew;
    if (op == Logic::Variable) {
        const Id number = formulas_.part(pattern, 2).id();
        return number < bindings_.size() ? bindings_[number] : kNew;
    }
    if (op == Logic::None || op == Logic::Quoted) {
        found = universe_.find(pattern);
    } else {
        ++desk_.work;
        const uint32_t first = stack_.size();
        for (uint32_t i = 0; i < formulas_.count(pattern); ++i)
            stack_.push(class_of(formulas_.part(pattern, i)));
        const std::span<const Id> parts = std::span(stack_).subspan(first);
        if (std::ranges::count(parts, kNew) == 0) found = universe_.find_like(op, parts);
        stack_.truncate(first);
        if (found == kNew && (is_arithmetic(op) || op == Logic::Call))
            found = universe_.find(worked_out(instance_of(pattern, bindings_.data(), depth_ + 1)));
    }
    novelty_ += found == kNew;
    return found == kNew ? kNew : universe_.root(found);
}

Value Refuter::instance_of(Value pattern, const Id* nodes, uint32_t count) {
    ++desk_.work;
    if (formulas_.op(pattern) != Logic::Variable)
        return formulas_.map(pattern, [&](Value part) { return instance_of(part, nodes, count); });
    const Value number = formulas_.part(pattern, 2);
    return number.is_known() && number.id() < count ? universe_[nodes[number.id()]].term : pattern;
}

void Refuter::add_instances() {
    for (uint32_t at = 0; at < instances_.size();) {
        const Clause& clause = general_[instances_[at]];
        const uint32_t count = formulas_.length(clause.variables);
        const uint32_t opened = formulas_.open_list();
        for (const Id id : std::span(instances_).subspan(at, count + 1))
            formulas_.add(Value::index(id));
        instanced_.number(formulas_.close_list(opened));

        const Id* nodes = instances_.data() + at + 1;
        uint32_t generation = 0;
        for (const Id node : std::span(nodes, count))
            generation = std::max(generation, universe_[node].generation);
        literals_.clear();
        for (uint32_t i = 0; i < formulas_.length(clause.literals); ++i)
            literals_.push(instance_of(formulas_.item(clause.literals, i), nodes, count));
        add_literals({clause.basis, clause.origin}, generation + 1);
        at += count + 1;
    }
}

}  // namespace gr::logic
