// What the Studio calls the members of a cast, and the places in its scripts.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "narrator.h"
#include "studio/api.h"

namespace greenroom::studio {

class Workspace;

class Playbill {
public:
    /// Keeps it.
    explicit Playbill(const Workspace& workspace) : workspace_(workspace) {}

    /// By the bits of each entity.
    using Names = std::unordered_map<uint64_t, std::string>;

    /// Call first, and again whenever the cast is replaced or loaded. Keeps it. Namesakes are told
    /// apart as they are met, so `known` lets a cast that is loaded keep the names that it had.
    void watch(gr_cast* cast, Names known = {});
    Names names_of_the_living() const;
    gr_cast* cast() const { return cast_; }
    const gr_program* program() const { return gr_program_of(cast_); }
    tools::Narrator& narrator() { return *narrator_; }

    /// Its own name or, if a game has given that to others too, the name and its index: `guard#7`.
    const std::string& name_of(gr_entity entity);
    /// Nobody, if there is none living of that name.
    gr_entity find(const std::string& name);
    /// Throws a Rejection unless that is the name of someone with a mind.
    gr_entity character(const std::string& name);
    bool has_mind(gr_entity entity) const;
    /// The protocol's `Place`, or null for line 0.
    Json place_of(gr_place place) const;
    const Workspace& workspace() const { return workspace_; }

    /// Names the worker that a character thinks in, if any. Null unless there are workers to have.
    std::function<std::string(const gr_cast*, gr_entity)> worker_of;
    /// What lines are shown in. Set it, if at all, before watch().
    Translation translation;

private:
    void meet_everyone();

    const Workspace& workspace_;
    gr_cast* cast_ = nullptr;
    std::optional<tools::Narrator> narrator_;
    Names names_;
    std::map<std::string, gr_entity> entities_;
};

}  // namespace greenroom::studio
