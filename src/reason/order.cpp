// Arithmetic and the order of times. Comparisons are rewritten as sums, and added to each other to
// cancel one unknown at a time, until one is left that is plainly false or none is.
#include <cmath>

#include "reason/universe.h"

namespace gr::logic {
namespace {

// Past these it is taken that they can all hold, which can only lose a proof.
constexpr uint32_t kMostUnknowns = 48;
constexpr uint32_t kMostInequalities = 600;

class Inequalities {
public:
    Inequalities(Desk& desk, Universe& universe)
        : desk_(desk), universe_(universe), unknowns_(desk.heap), rows_(desk.heap) {}

    void gather() {
        for (Id id = 0; id < universe_.size(); ++id) {
            const Universe::Node& node = universe_[id];
            if (node.parts.count != 2) continue;
            if (node.op == Logic::Less && node.atom != kNone) add_comparison(id);
            if (is_arithmetic(node.op)) add_equation(id);
        }
    }

    void refute(Array<Claim>& lemmas) {
        for (Id unknown = 0; unknown <= unknowns_.size(); ++unknown) {
            const Row* absurd = rows_.find([](const Row& row) { return row.is_absurd(); });
            if (absurd) return explain(static_cast<Id>(absurd - rows_.data()), lemmas);
            if (unknown < unknowns_.size()) eliminate(unknown);
        }
    }

private:
    /// The sum of its factors times their unknowns, and its constant, is at most zero, or below it.
    struct Row {
        std::array<double, kMostUnknowns> factors{};
        double constant = 0;
        bool is_strict = false;
        bool is_spent = false;
        /// The node that it is for, or the two rows that it is the sum of.
        Id node = kNone;
        std::array<Id, 2> parents{};

        bool is_absurd() const {
            return (is_strict ? constant >= 0 : constant > 0) &&
                   std::ranges::count(factors, 0.0) == kMostUnknowns;
        }
    };

    // Rounding must not turn "equal" into "just over".
    static double sum(double a, double b) {
        return std::fabs(a + b) <= 1e-12 * std::fabs(a) ? 0 : a + b;
    }

    Value constant_of(Id node) {
        const Value term = universe_[universe_.root(node)].term;
        return term.is_number() || term.is_time() ? term : Value();
    }

    bool add_to(Row& row, Id node, double factor) {
        if (const Value constant = constant_of(node); constant.is_known()) {
            row.constant = sum(row.constant, factor * size_of(constant));
            return true;
        }
        const Value root = Value::index(universe_.root(node));
        if (unknowns_.size() == kMostUnknowns && unknowns_.find(root) == kNone) return false;
        row.factors[unknowns_.number(root)] += factor;
        return true;
    }

    void keep(const Row& row) {
        desk_.work += 8;
        if (rows_.size() < kMostInequalities) rows_.push(row);
    }

    void add_comparison(Id id) {
        Row row{.is_strict = universe_.holds(id), .node = id};
        const double sign = row.is_strict ? 1 : -1;
        if (add_to(row, universe_.part(id, 0), sign) && add_to(row, universe_.part(id, 1), -sign))
            keep(row);
    }

    void add_equation(Id id) {
        const Logic op = universe_[id].op;
        Id left = universe_.part(id, 0);
        Id right = universe_.part(id, 1);
        if (op == Logic::Multiply && !constant_of(right).is_known()) std::swap(left, right);
        const Value scale = constant_of(right);
        if (op >= Logic::Multiply &&
            (!scale.is_known() || (op == Logic::Divide && size_of(scale) == 0)))
            return;
        for (const double sign : {1.0, -1.0}) {
            Row row{.node = id};
            const bool fits =
                op >= Logic::Multiply
                    ? add_to(row, left,
                             op == Logic::Divide ? sign / size_of(scale) : sign * size_of(scale))
                    : add_to(row, left, sign) &&
                          add_to(row, right, op == Logic::Add ? sign : -sign);
            if (fits && add_to(row, id, -sign)) keep(row);
        }
    }

    void eliminate(Id unknown) {
        const uint32_t count = rows_.size();
        const auto factor = [&](Id row) {
            return rows_[row].is_spent ? 0 : rows_[row].factors[unknown];
        };
        for (Id above = 0; above < count; ++above, ++desk_.work) {
            for (Id below = 0; factor(above) > 0 && below < count; ++below) {
                if (factor(below) >= 0 || rows_.size() == kMostInequalities) continue;
                const Row& a = rows_[above];
                const Row& b = rows_[below];
                const double scale = factor(above) / -factor(below);
                Row row{.constant = sum(a.constant, scale * b.constant),
                        .is_strict = a.is_strict || b.is_strict,
                        .parents = {above, below}};
                for (Id i = 0; i < unknowns_.size(); ++i)
                    row.factors[i] = i == unknown ? 0 : sum(a.factors[i], scale * b.factors[i]);
                keep(row);
            }
        }
        for (Row& row : rows_) row.is_spent |= row.factors[unknown] != 0;
    }

    void explain(Id absurd, Array<Claim>& lemmas) {
        Array<bool> is_used(desk_.heap);
        is_used.grow_to(rows_.size());
        is_used[absurd] = true;
        universe_.start_lemma();
        for (Id id = absurd + 1; id-- > 0;) {
            const Row& row = rows_[id];
            if (!is_used[id]) continue;
            if (row.node == kNone) {
                for (const Id parent : row.parents) is_used[parent] = true;
                continue;
            }
            const bool is_atom = universe_[row.node].op == Logic::Less;
            if (is_atom) lemmas.push(universe_.falsehood(row.node));
            for (const Id node :
                 {universe_.part(row.node, 0), universe_.part(row.node, 1), row.node}) {
                if (!is_atom || node != row.node)
                    universe_.explain(node, universe_.root(node), lemmas);
            }
        }
        lemmas.push(kNone);
    }

    Desk& desk_;
    Universe& universe_;
    Numbering unknowns_;
    Array<Row> rows_;
};

}  // namespace

void check_order(Desk& desk, Universe& universe, Array<Claim>& lemmas) {
    Inequalities inequalities(desk, universe);
    inequalities.gather();
    inequalities.refute(lemmas);
}

}  // namespace gr::logic
