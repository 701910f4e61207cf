// Everyone's figures, indexed so that each can look about. lookout.h does the looking.
#pragma once

#include "space/sensing.h"
#include "space/sightlines.h"

namespace gr::space {

class Lookout;

/// What there is of a body or a thing for others to sense.
struct Figure {
    Block block;
    /// Zero if it is silent.
    double loudness = 0;
    /// 0xRRGGBB.
    uint32_t colour = 0;
    bool is_solid = false;
    bool is_opaque = false;

    bool operator==(const Figure&) const = default;
    void visit(auto& visitor) { visitor(block, loudness, colour, is_solid, is_opaque); }
};

struct Sensed {
    Id figure = kNone;
    /// A bit for each of the reaches that took it in.
    uint32_t senses = 0;
};

/// The figures of one moment, indexed. Any number of threads may ask at once.
class Survey {
public:
    /// There is a bit of Sensed::senses for each. Any more sense nothing.
    static constexpr uint32_t kMostReaches = 32;

    /// What one thread keeps from one Lookout to the next.
    struct Scratch {
        /// The answer of Lookout::sense(), in order of figure.
        Array<Sensed> sensed;

        explicit Scratch(Heap& heap) : sensed(heap), candidates_(heap), unknown_(heap) {}

    private:
        friend Lookout;

        /// It is in range and in the cone of those senses, but may be hidden.
        struct Candidate {
            double gap = 0;
            Sensed sensed;
        };
        /// The cone of one reach. Most sensers have the same angles, so the last spread is kept.
        struct Aim {
            Cone cone;
            double angle = 0;
            Vec spread{1, 0};
        };

        Array<Candidate> candidates_;
        Array<Id> unknown_;
        std::array<Aim, kMostReaches> aims_;
    };

    /// `sightlines` is kept.
    Survey(Heap& heap, const Sightlines& sightlines);
    /// `figures` is kept, and must not change until the next call.
    void index(std::span<const Figure> figures);

    /// Gives `visit` each figure's id, with neighbours coming close together.
    template <typename Visit>
    void for_each(Visit visit) const {
        tree_.for_each(visit);
    }

private:
    friend Lookout;

    /// towards(heading), which is kept from one index to the next while the figure does not turn.
    struct Facing {
        double heading = 0;
        double x = 1;
        double y = 0;
    };

    Vec ahead_of(Id figure) const { return {facings_[figure].x, facings_[figure].y}; }
    Bounds bounds_of_figure(Id figure) const;
    bool is_stopped_by(Id id, Vec from, Vec to) const {
        const Figure& figure = figures_[id];
        return figure.is_opaque && entry_into(figure.block, ahead_of(id), from, to) != kMiss;
    }

    const Sightlines& sightlines_;
    std::span<const Figure> figures_;
    Array<Facing> facings_;
    BoxTree tree_;
};

}  // namespace gr::space
