#include "speech/groups.h"

#include <algorithm>

#include "program/grammar.h"

namespace gr::speech {
namespace {

class Factoring {
public:
    Factoring(Formulas& formulas, const Program& program, Value last = {})
        : formulas_(formulas), program_(program), last_(last) {}

    Value of(Value value) {
        const Logic op = formulas_.op(value);
        // "Ann and Bob aren't here" would deny too much.
        if (formulas_.terms().kind(value) < TermKind::List ||
            (op == Logic::Not && formulas_.op(formulas_.part(value, 0)) == Logic::And))
            return value;
        if ((op == Logic::And || op == Logic::Or) && formulas_.count(value) > 1 &&
            !has_scope(value)) {
            Array<Value> parts = formulas_.new_array();
            parts.append(formulas_.parts(value));
            op_ = op;
            group_ = {};
            is_spoilt_ = false;
            const Value one = merged(parts);
            if (!is_spoilt_ && !first_group.is_known()) first_group = group_;
            if (!is_spoilt_) return one;
        }
        const uint32_t opened = formulas_.open_list();
        for (uint32_t i = 0; i < formulas_.length(value); ++i)
            formulas_.add(of(formulas_.item(value, i)));
        return formulas_.close(opened, formulas_.terms().kind(value));
    }

    Value first_group;

private:
    // Inside a denial or a quantifier, a group would mean something else.
    bool has_scope(Value value) const {
        return formulas_.has(value, [this](Value part) {
            const Logic op = formulas_.op(part);
            return op == Logic::Not || op == Logic::Any || op == Logic::All ||
                   grammar::denied_by(op) != Logic::None;
        });
    }

    Value merged(const Array<Value>& all) {
        const Value first = all[0];
        const Logic op = formulas_.op(first);
        if (std::cmp_equal(std::ranges::count(all, first), all.size())) return first;
        const bool is_named = op >= Logic::Fact && op <= Logic::Does;
        const auto is_alike = [&](Value other) {
            return formulas_.op(other) == op && formulas_.count(other) == formulas_.count(first) &&
                   (!is_named || formulas_.part(other, 0) == formulas_.part(first, 0));
        };
        if (op == Logic::None || op == Logic::Variable || op == Logic::Quoted ||
            !std::ranges::all_of(all, is_alike))
            return grouped(all);
        const uint32_t opened = formulas_.open(op);
        for (uint32_t i = 0; i < formulas_.count(first); ++i) {
            Array<Value> column = formulas_.new_array();
            for (const Value each : all) column.push(formulas_.part(each, i));
            formulas_.add(merged(column));
            // What is believed must be the same, and so must the time.
            const bool must_agree = op == Logic::And || op == Logic::Or ||
                                    (op == Logic::Believes && i == 0) ||
                                    ((op == Logic::At || op == Logic::Is) && i == 1);
            is_spoilt_ |=
                must_agree && std::cmp_less(std::ranges::count(column, column[0]), column.size());
        }
        return formulas_.close(opened);
    }

    Value grouped(const Array<Value>& all) {
        Array<Value> members = formulas_.new_array();
        members.append(all);
        members.erase_if([this](Value each) { return each == last_ && op_ == Logic::And; });
        if (members.size() < all.size()) members.push(last_);
        const Value group = formulas_.join(op_, members);
        is_spoilt_ |= (group_.is_known() && group_ != group) ||
                      std::ranges::any_of(members, [this](Value each) {
                          return formulas_.op(each) == Logic::Quoted ||
                                 type_of(formulas_.terms(), program_, each).is(Type::Base::Boolean);
                      });
        return group_ = group;
    }

    Formulas& formulas_;
    const Program& program_;
    Value last_;
    Logic op_ = Logic::And;
    Value group_;
    bool is_spoilt_ = false;
};

}  // namespace

Value factored(Formulas& formulas, const Program& program, Value value, Value speaker) {
    return Factoring(formulas, program, speaker).of(value);
}

Value group_in(Formulas& formulas, const Program& program, Value value) {
    Factoring factoring(formulas, program);
    factoring.of(value);
    return factoring.first_group;
}

}  // namespace gr::speech
