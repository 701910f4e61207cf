#include "perceive/eyesight.h"

#include "perceive/observer.h"

namespace gr {
namespace {

// A thing that is partly hidden looks narrower than it is, and off to one side.
space::Block completed(const space::Sighting& seen, const space::Block& remembered, double pixel) {
    if (seen.is_whole || remembered.radius() <= seen.block.radius()) return seen.block;
    space::Block block = remembered;
    if (space::gap_between({seen.block.position}, remembered) > pixel)
        block.position = seen.block.position;
    return block;
}

// As the viewer moves, each edge of a thing jumps by a pixel at a time, and more of it may show.
bool seems_still(const space::Block& before, const space::Block& now, double pixel) {
    const double growth = std::fabs(now.radius() - before.radius());
    return space::distance(before.position, now.position) <= std::max(1.25 * pixel, 2.5 * growth);
}

}  // namespace

Eyesight::Eyesight(Heap& heap, const Program& program, const World& world)
    : camera_(heap, world.sightlines()),
      images_(heap),
      recogniser_(heap),
      finder_(heap),
      likenesses_(heap) {
    for (const Sense& sense : program.senses) {
        const Senses bit = Senses{1} << images_.size();
        if (sense.is_rendered()) rendered_ |= bit;
        if (!sense.is_rendered() && !sense.gives_only_direction) exact_ |= bit;
        images_.push(space::Image(heap));
    }
}

const space::Image& Eyesight::render(const Outlook& outlook, Id sense) {
    const Sense& declared = outlook.program.senses[sense];
    const Id viewer = outlook.world.figure_of(outlook.self);
    space::Image& image = images_[sense];
    image.lens.aim(*outlook.body(), outlook.reach_of(sense), declared.columns, declared.rows);
    camera_.render(image, outlook.world.figures(), viewer);
    return image;
}

bool Eyesight::look(const Outlook& outlook, Perceiver& perceiver, Senses used,
                    Array<Sighting>& sightings) {
    // No figure gets more than one, so none of them will move.
    likenesses_.clear();
    likenesses_.reserve(outlook.world.figures().size());
    Floorplan& floorplan = perceiver.floorplan.need(images_.heap());
    bool has_changed = false;
    for (; used != 0; used &= used - 1) {
        const Id sense = std::countr_zero(used);
        const space::Image& image = render(outlook, sense);
        recogniser_.read(image);
        for (const space::Sighting& seen : recogniser_.sightings())
            add(outlook, sense, seen, sightings);
        has_changed |=
            floorplan.sketch.add(outlook.world.scenery().lattice, image.lens, recogniser_);
    }
    if (has_changed) finder_.find(floorplan.sketch, floorplan.rooms);
    return has_changed;
}

void Eyesight::add(const Outlook& outlook, Id sense, const space::Sighting& seen,
                   Array<Sighting>& sightings) {
    const space::Figure& recognised = outlook.world.figures()[seen.figure];
    if (outlook.program.senses[sense].needs_sound && recognised.loudness == 0) return;
    const Value what = outlook.world.owner_of(seen.figure);
    Sighting* sighting = sightings.find([&](const Sighting& each) { return each.what == what; });
    if (!sighting) sighting = &sightings.push({what});
    const Senses earlier = std::exchange(sighting->senses, sighting->senses | Senses{1} << sense);
    if (earlier & rendered_) return;

    const space::Lens& lens = images_[sense].lens;
    const double pixel = lens.spread() * space::distance(lens.eye(), seen.block.position);
    const Memory* memory = outlook.perceiver.find(what);
    const space::Block* before = outlook.block_of(what);
    if (earlier & exact_) {
        // A guess that is put right is not a move.
        sighting->seems_still =
            before && !(memory->senses & exact_) && seems_still(*before, recognised.block, pixel);
        return;
    }

    space::Block block = before ? completed(seen, *before, pixel) : seen.block;
    sighting->seems_still = before && seems_still(*before, block, pixel);
    // An outline has no front. It is taken to face the way that it last went, or else the viewer.
    block.heading = !before ? space::bearing(block.position, 0, lens.eye())
                    : sighting->seems_still || !block.is_round
                        ? before->heading
                        : space::bearing(before->position, 0, block.position);
    const space::Figure likeness{block, 0, seen.colour, recognised.is_solid, recognised.is_opaque};
    // A guess can stray past the limits that the world itself keeps to.
    sighting->figure = is_in_bounds(likeness) ? &likenesses_.push(likeness) : &recognised;
}

bool Eyesight::would_show(Senses used, const space::Block& block) const {
    for (; used != 0; used &= used - 1) {
        if (space::would_show(images_[std::countr_zero(used)], block)) return true;
    }
    return false;
}

}  // namespace gr
