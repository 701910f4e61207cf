// Senses that are rendered: all that they tell a character is read from an image.
#pragma once

#include "perceive/outlook.h"
#include "space/camera.h"

namespace gr {

struct Sighting;

/// What one thread needs in order to see. It keeps nothing from one look to the next.
class Eyesight {
public:
    Eyesight(Heap& heap, const Program& program, const World& world);

    /// Those of the program's senses that are rendered.
    Senses senses() const { return rendered_; }
    /// What one of those shows a character that is in the world. It lasts until the next call.
    const space::Image& render(const Outlook& outlook, Id sense);

    /// Uses some of those senses, and adds what they make out to what the others have sighted.
    /// Returns whether the character's floorplan has changed.
    bool look(const Outlook& outlook, Perceiver& perceiver, Senses used,
              Array<Sighting>& sightings);
    /// Whether any of the senses of the latest look would surely have shown what stood there.
    bool would_show(Senses used, const space::Block& block) const;

private:
    void add(const Outlook& outlook, Id sense, const space::Sighting& seen,
             Array<Sighting>& sightings);

    Senses rendered_ = 0;
    /// Those that are not rendered, and say exactly where a thing is.
    Senses exact_ = 0;
    space::Camera camera_;
    /// By sense.
    Array<space::Image> images_;
    space::Recogniser recogniser_;
    space::RoomFinder finder_;
    /// What the latest sightings point to.
    Array<space::Figure> likenesses_;
};

}  // namespace gr
