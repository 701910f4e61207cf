// The world as it truly is. Only a sense looks at it.
#pragma once

#include "perceive/notices.h"
#include "space/atlas.h"
#include "space/survey.h"

namespace gr {

/// It does not change while minds sense or think.
class World {
public:
    World(Heap& heap, const Program& program);

    const space::Scenery& scenery() const { return scenery_; }
    const space::Sightlines& sightlines() const { return sightlines_; }
    /// As of the latest refresh().
    const space::Survey& survey() const { return survey_; }
    const space::Atlas& atlas() const { return atlas_; }
    /// The same for sceneries whose obstacles have the same shapes, in the same order.
    uint64_t layout() const { return layout_; }

    /// Swaps it in. `renumbered` is given each old obstacle's new id, or kNone if it has gone.
    void set_scenery(space::Scenery& scenery, Array<Id>& renumbered);
    void change_obstacle(Id id, bool is_solid, bool is_opaque);
    /// Has the map for walkers of this size drawn once, for all who know it.
    void share_map(double radius) { atlas_.prepare(radius); }

    std::span<const space::Figure> figures() const { return figures_; }
    Value owner_of(Id figure) const { return owners_[figure]; }
    /// kNone if it is not in the world.
    Id figure_of(Value who) const {
        const Id index = Entities::index_of(who);
        const Id figure = index < figure_ids_.size() ? figure_ids_[index] : kNone;
        return figure != kNone && owners_[figure] == who ? figure : kNone;
    }
    /// These two return whether anything changed.
    bool place(Value who, const space::Figure& figure);
    bool remove(Value who);
    void refresh();

    /// After loading. Returns whether what was loaded is possible.
    bool index(const Entities& entities);
    /// All but the notices, which have terms of their own.
    template <typename Visitor>
    void visit(Visitor& visitor) {
        if constexpr (std::is_base_of_v<Hashing, Visitor>) {
            // A recording hashes often, and there may be millions of heights.
            visitor(layout_, ground_print_, scenery_.obstacles);
        } else {
            visitor(scenery_);
        }
        visitor(figures_, owners_);
    }

    Notices notices;

private:
    void index_scenery();

    space::Scenery scenery_;
    space::Sightlines sightlines_;
    space::Atlas atlas_;
    uint64_t layout_ = 0;
    uint64_t ground_print_ = 0;

    Array<space::Figure> figures_;
    Array<Value> owners_;
    /// By entity.
    Array<Id> figure_ids_;
    space::Survey survey_;
    bool is_surveyed_ = false;
};

/// Whether it is all finite, and within kFarthest.
bool is_in_bounds(space::Vec point);
bool is_in_bounds(const space::Figure& figure);

/// The least box, square to the axes, that holds an obstacle.
space::Block bounds_of(const space::Scenery& scenery, Id obstacle);

}  // namespace gr
