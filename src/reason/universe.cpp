// Equality: things equal to the same are equal, and so are terms whose parts are.
#include "reason/universe.h"

#include <tuple>

namespace gr::logic {

Universe::Universe(Desk& desk, Cases& cases)
    : desk_(desk),
      formulas_(desk.formulas),
      cases_(cases),
      terms_(desk.heap),
      nodes_(desk.heap),
      parts_(desk.heap),
      atoms_(desk.heap),
      signatures_(desk.heap),
      roots_(desk.heap),
      pairs_(desk.heap) {}

Id Universe::add(Value term, uint32_t generation) {
    if (const Id found = find(term); found != kNone) return found;
    const Logic op = formulas_.op(term) == Logic::Quoted ? Logic::None : formulas_.op(term);
    const uint32_t count = op == Logic::None ? 0 : formulas_.count(term);
    for (uint32_t i = 0; i < count; ++i) add(formulas_.part(term, i), generation);
    const Id id = terms_.number(term);
    nodes_.push({term, op, {parts_.size(), count}, generation, kNone, id});
    for (uint32_t i = 0; i < count; ++i) parts_.push(find(formulas_.part(term, i)));
    desk_.work += 3;
    return id;
}

Claim Universe::claim(Value atom, uint32_t generation) {
    if (formulas_.op(atom) == Logic::Equal) {
        const Id left = add(formulas_.part(atom, 0), generation);
        const Id right = add(formulas_.part(atom, 1), generation);
        // One way round only, with any constant on the right.
        const bool is_turned = nodes_[left].is_constant() != nodes_[right].is_constant()
                                   ? nodes_[left].is_constant()
                                   : left < right;
        if (is_turned) atom = formulas_.make(Logic::Equal, {nodes_[right].term, nodes_[left].term});
    }
    const Id id = add(atom, generation);
    if (nodes_[id].atom == kNone) {
        nodes_[id].atom = cases_.add_atom();
        atoms_.push(id);
    }
    return 2 * nodes_[id].atom;
}

Id Universe::root(Id id) {
    while (nodes_[id].parent != id) id = nodes_[id].parent = nodes_[nodes_[id].parent].parent;
    return id;
}

uint64_t Universe::hash_of(Logic op, std::span<const Id> roots) {
    auto hash = static_cast<uint64_t>(op);
    for (const Id each : roots) hash = mix(hash, each);
    return hash;
}

Id Universe::find_like(Logic op, std::span<const Id> roots) {
    return signatures_.find(hash_of(op, roots), [&](Id id) {
        if (nodes_[id].op != op || nodes_[id].parts.count != roots.size()) return false;
        for (uint32_t i = 0; i < roots.size(); ++i) {
            if (root(part(id, i)) != roots[i]) return false;
        }
        return true;
    });
}

bool Universe::merge(Id a, Id b, Claim why, Array<Claim>& lemmas) {
    Id kept = root(a);
    Id lost = root(b);
    if (kept == lost) return true;
    // The links from `a` are turned round, so that it has none and can take this one.
    for (Id id = a, link = b; id != kNone; ++desk_.work) {
        std::swap(nodes_[id].why, why);
        link = std::exchange(id, std::exchange(nodes_[id].link, link));
    }
    const auto rank = [this](Id id) {
        return std::tuple(!nodes_[id].is_constant(), nodes_[id].generation, id);
    };
    if (rank(lost) < rank(kept)) std::swap(kept, lost);
    nodes_[lost].parent = kept;
    if (!nodes_[lost].is_constant()) return true;
    start_lemma();
    explain(kept, lost, lemmas);
    lemmas.push(kNone);
    return false;
}

bool Universe::close_over_parts(Array<Claim>& lemmas) {
    for (bool has_merged = true; std::exchange(has_merged, false);) {
        signatures_.clear();
        desk_.work += nodes_.size();
        for (Id id = 0; id < nodes_.size(); ++id) {
            const Logic op = nodes_[id].op;
            if (op == Logic::None || op == Logic::Equal) continue;
            roots_.clear();
            for (const Id each : nodes_[id].parts.in(parts_)) roots_.push(root(each));
            const Id like = find_like(op, roots_);
            if (like == kNone) signatures_.add(hash_of(op, roots_), id);
            if (like == kNone || root(like) == root(id)) continue;
            if (!merge(like, id, kNone, lemmas)) return false;
            has_merged |= nodes_[id].atom == kNone;
        }
    }
    return true;
}

void Universe::settle(Array<Claim>& lemmas) {
    for (Id id = 0; id < nodes_.size(); ++id) {
        nodes_[id].parent = id;
        nodes_[id].link = kNone;
    }
    const auto is_equation = [this](Id id) {
        return nodes_[id].op == Logic::Equal && nodes_[id].parts.count == 2;
    };
    for (const Id id : atoms_) {
        if (is_equation(id) && holds(id) &&
            !merge(part(id, 0), part(id, 1), 2 * nodes_[id].atom, lemmas))
            return;
    }
    if (!close_over_parts(lemmas)) return;

    for (const Id id : atoms_) {
        const Id other = root(id);
        const bool is_wrong = is_equation(id)
                                  ? !holds(id) && root(part(id, 0)) == root(part(id, 1))
                                  : nodes_[other].atom != kNone && holds(id) != holds(other);
        if (!is_wrong) continue;
        start_lemma();
        lemmas.push(falsehood(id));
        if (!is_equation(id)) lemmas.push(falsehood(other));
        is_equation(id) ? explain(part(id, 0), part(id, 1), lemmas) : explain(id, other, lemmas);
        lemmas.push(kNone);
    }
}

Id Universe::meeting_of(Id a, Id b) {
    for (++marks_; a != kNone; a = nodes_[a].link, ++desk_.work) nodes_[a].mark = marks_;
    while (b != kNone && nodes_[b].mark != marks_) b = nodes_[b].link;
    return b;
}

void Universe::explain(Id a, Id b, Array<Claim>& lemma) {
    for (pairs_.append(std::array{a, b}); !pairs_.empty();) {
        const std::array ends{pairs_.pop(), pairs_.pop()};
        const Id meeting = meeting_of(ends[0], ends[1]);
        for (Id id : ends) {
            for (; id != meeting; id = nodes_[id].link) {
                Node& node = nodes_[id];
                if (std::exchange(node.explained, lemma_number_) == lemma_number_) continue;
                if (node.why != kNone) lemma.push(node.why ^ 1);
                for (uint32_t i = 0; node.why == kNone && i < node.parts.count; ++i)
                    pairs_.append(std::array{part(id, i), part(node.link, i)});
            }
        }
    }
}

}  // namespace gr::logic
