#include "stage/layout.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "stage/fields.h"

namespace greenroom::stage {
namespace {

constexpr double kSpacing = 2;

// Points on a grid, spiralling out from the middle of the stage.
class Spiral {
public:
    explicit Spiral(Vec size) : size_(size) {}

    bool has_left_the_stage() const { return (x_ - 1) * kSpacing > std::max(size_.x, size_.y) / 2; }
    Vec point() const { return {size_.x / 2 + x_ * kSpacing, size_.y / 2 + y_ * kSpacing}; }

    void advance() {
        if (std::abs(x_) <= std::abs(y_) && (x_ != y_ || x_ >= 0)) {
            x_ += y_ >= 0 ? 1 : -1;
        } else {
            y_ += x_ >= 0 ? -1 : 1;
        }
    }

private:
    Vec size_;
    int x_ = 0;
    int y_ = 0;
};

std::vector<const gr_declaration*> roles_of(const gr_program* program) {
    std::vector<const gr_declaration*> roles;
    for (size_t i = 0; const gr_declaration* declaration = gr_declaration_at(program, i); ++i) {
        if (declaration->kind == GR_DECLARES_ROLE) roles.push_back(declaration);
    }
    return roles;
}

std::string lower_case(std::string name) {
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return name;
}

// The names of its role and kinds, the most particular first.
Value types_of(const gr_program* program, gr_name kind) {
    std::vector<gr_name> kinds;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind != GR_DECLARES_KIND && each->kind != GR_DECLARES_ROLE) continue;
        if (each->name == gr_find_name(program, "Entity")) continue;
        if (!gr_is_kind_of(program, kind, each->name)) continue;
        const auto is_wider = [&](gr_name other) {
            return gr_is_kind_of(program, each->name, other);
        };
        kinds.insert(std::ranges::find_if(kinds, is_wider), each->name);
    }
    Value types = Value::of_list({});
    for (const gr_name each : kinds) {
        types.items.push_back(Value::of_text(lower_case(gr_name_text(program, each))));
    }
    return types;
}

}  // namespace

bool uses_senses(const gr_program* program) {
    const gr_declaration* seen = gr_find_declaration(program, gr_find_name(program, "seen"));
    return seen != nullptr && seen->kind == GR_DECLARES_FACT && seen->innate;
}

bool Member::contains(Vec point) const {
    if (!area) return false;
    if (area->is_round) return distance(pose.position, point) <= area->reach.x;
    const Vec offset = point - pose.position;
    return std::abs(offset.x) <= area->reach.x && std::abs(offset.y) <= area->reach.y;
}

void Member::cast_as(const gr_program* program, const gr_declaration& declared) {
    const gr_name body = gr_find_name(program, "Body");
    kind = declared.name;
    has_mind = declared.kind == GR_DECLARES_ROLE;
    // Scripts that have never heard of Body may still declare a `slide` or a `jump` of their own.
    has_body = gr_find_declaration(program, body) == nullptr ? has_mind
                                                             : gr_is_kind_of(program, kind, body);
    if (has_body) build = Build::of_body();
    is_placed |= is_bodiless();
    is_thing = gr_is_kind_of(program, kind, gr_find_name(program, "Thing"));
    if (uses_senses(program)) {
        percept_fields = {{gr_find_name(program, "types"), types_of(program, kind)}};
    }
}

Figure Member::figure() const {
    return {.pose = pose, .build = build, .is_off = starts_off || is_bodiless()};
}

Index Layout::find(std::string_view name) const {
    const auto found = std::ranges::find(members, name, &Member::name);
    return found == members.end() ? kNobody : static_cast<Index>(found - members.begin());
}

const Assumption* Layout::assumption_for(gr_name action) const {
    const auto found = std::ranges::find(assumptions, action, &Assumption::action);
    return found == assumptions.end() ? nullptr : &*found;
}

uint32_t Layout::cells_along(double metres) const {
    constexpr double kHair = 1e-6;
    return static_cast<uint32_t>(std::max(std::ceil(metres / planning_cell - kHair), 1.0));
}

uint64_t Layout::hash_of_the_floor() const { return hash_state(hash_state(0, terrain), scenery); }

bool Layout::is_in_an_obstacle(const Member& member) const {
    return member.has_body && !member.starts_off &&
           !scenery.leaves_room(member.pose.position, member.build.margin());
}

Index Layout::overlap(const Member& member) const {
    if (!member.build.is_solid || member.starts_off) return kNobody;
    const Block room = member.figure().room_at(member.pose.position);
    for (Index index = 0; index < members.size(); ++index) {
        const Member& other = members[index];
        if (&other == &member || !other.is_placed || !other.build.is_solid || other.starts_off) {
            continue;
        }
        const Block block{other.pose.position, other.build.size, other.pose.heading,
                          other.build.is_round};
        if (stage::overlap(room, block)) return index;
    }
    return kNobody;
}

Index Layout::place_the_rest() {
    Spiral spiral(terrain.size);
    for (Index index = 0; index < members.size(); ++index) {
        Member& member = members[index];
        for (; !member.is_placed; spiral.advance()) {
            if (spiral.has_left_the_stage()) return index;
            member.pose.position = spiral.point();
            const double margin = member.build.margin();
            member.is_placed = terrain.contains(spiral.point(), margin) &&
                               scenery.leaves_room(spiral.point(), margin) &&
                               overlap(member) == kNobody;
        }
    }
    return kNobody;
}

Layout bare_layout(const gr_program* program) {
    Layout layout;
    const auto roles = roles_of(program);
    for (const gr_declaration* role : roles) {
        const auto extends_it = [&](const gr_declaration* other) {
            return other != role && gr_is_kind_of(program, other->name, role->name);
        };
        const std::span parameters(role->parameters, role->parameter_count);
        if (std::ranges::any_of(roles, extends_it)) continue;
        if (!std::ranges::all_of(parameters, &gr_parameter::optional)) continue;
        layout.members.push_back({.name = lower_case(gr_name_text(program, role->name))});
        layout.members.back().cast_as(program, *role);
    }
    const double rows = std::ceil(std::sqrt(static_cast<double>(layout.members.size())));
    const double side = std::max(layout.terrain.size.x, (rows + 2) * kSpacing);
    layout.terrain.size = {side, side};
    layout.place_the_rest();
    return layout;
}

}  // namespace greenroom::stage
