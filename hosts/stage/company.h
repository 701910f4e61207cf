// The members of a layout as entities of a cast, and the translation between the two.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "stage/layout.h"

namespace greenroom::stage {

class Company {
public:
    /// The engine's reason for not taking a member.
    struct Refusal {
        Index who = kNobody;
        std::string reason;
    };

    /// Keeps both `program` and `layout`.
    Company(const gr_program* program, const Layout& layout, const gr_cast_options& options);

    /// Those who have yet to be given an entity, in order. At first, that is everyone.
    std::vector<Index> newcomers() const;
    std::vector<Refusal> spawn_newcomers();
    /// For when the layout or the cast has changed. Gives the bits of each member's entity.
    void replace(const gr_program* program, const std::vector<uint64_t>& entities);
    /// Passes on a cue that is meant for a mind. Those for the stage itself are ignored.
    gr_status deliver(const Cue& cue);

    gr_cast* cast() const { return cast_.get(); }
    const gr_program* program() const { return program_; }
    const Member& member(Index who) const { return layout_.members[who]; }
    gr_entity entity(Index who) const { return entities_[who]; }
    std::span<const gr_entity> entities() const { return entities_; }
    /// Each of these is in order, and includes any who have left.
    std::span<const Index> minds() const { return minds_; }
    std::span<const Index> directors() const { return directors_; }
    std::span<const Index> regions() const { return regions_; }
    Index index_of(gr_entity entity) const;
    /// `type` is as a script writes it: a kind, a role or `Entity`, or a list of one of those.
    bool is_of_type(Index who, std::string_view type) const;

    Value keep(const gr_value& value) const;
    Term keep(const gr_term& term) const;

private:
    void sort_members();

    const gr_program* program_;
    const Layout& layout_;
    Cast cast_;
    std::vector<gr_entity> entities_;
    std::unordered_map<uint64_t, Index> indices_;
    std::vector<Index> minds_;
    std::vector<Index> directors_;
    std::vector<Index> regions_;
};

/// Lends the stage's values to the engine. What it returns lasts while it and the originals do.
class Loan {
public:
    /// Keeps `entities`, which has one for each member of the layout.
    explicit Loan(std::span<const gr_entity> entities) : entities_(entities) {}
    explicit Loan(const Company& company) : Loan(company.entities()) {}

    gr_value of(const Value& value);
    gr_term of(const Term& kept) { return term(kept.name, of_each(kept.arguments)); }

private:
    std::span<const gr_value> of_each(const std::vector<Value>& values);

    std::span<const gr_entity> entities_;
    std::vector<std::vector<gr_value>> lists_;
};

}  // namespace greenroom::stage
