#include "camera/studio.h"

namespace gr::space {

void Studio::build(const std::vector<std::string>& plan) {
    scenery.lattice = {
        {}, 0.5, static_cast<uint32_t>(2 * plan[0].size()), static_cast<uint32_t>(2 * plan.size())};
    for (size_t y = 0; y < plan.size(); ++y) {
        for (size_t x = 0; x < plan[y].size(); ++x) {
            if (plan[y][x] == ' ') continue;
            const Vec corner{static_cast<double>(x), static_cast<double>(y)};
            const Id id = add_box(corner, corner + Vec{1, 1, 2.5});
            scenery.obstacles[id].is_opaque = plan[y][x] == '#';
        }
    }
    index();
}

bool Studio::look(const Block& viewer, const Reach& reach, uint32_t columns, uint32_t rows) {
    image.lens.aim(viewer, reach, columns, rows);
    camera.render(image, figures, kNone);
    recogniser.read(image);
    const bool has_changed = sketch.add(scenery.lattice, image.lens, recogniser);
    if (has_changed) finder.find(sketch, rooms);
    return has_changed;
}

void Studio::look_around(double x, double y) {
    for (const double heading : {0, 91, 182, 273}) look(person(x, y, heading));
}

}  // namespace gr::space
