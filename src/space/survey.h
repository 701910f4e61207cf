// Who senses what, among many.
#pragma once

#include "space/sensing.h"
#include "space/sightlines.h"

namespace gr::space {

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
    /// What one thread needs in order to ask.
    struct Scratch {
        /// The answer of sense(), in order of figure.
        Array<Sensed> sensed;

        explicit Scratch(Heap& heap) : sensed(heap) {}
    };

    /// `sightlines` is kept.
    Survey(Heap& heap, const Sightlines& sightlines);
    /// `figures` is kept, and must not change until the next call.
    void index(std::span<const Figure> figures);

    /// Finds what one of the figures senses of the others, keeping the `attention` nearest by
    /// gap_between(). Returns the gap of the nearest that it had to leave out, or else infinity.
    double sense(Id senser, std::span<const Reach> reaches, uint32_t attention,
                 Scratch& scratch) const;
    /// Adds the obstacles that it can now sense. Returns whether any was new.
    bool discover(Id senser, std::span<const Reach> reaches, KnownObstacles& known,
                  Scratch& scratch) const;
    /// Whether a line is unbroken by the scenery, or by any opaque figure but those two.
    bool is_clear(Vec from, Vec to, Id except, Id and_except) const;
};

}  // namespace gr::space
