#include "cast/appearances.h"

#include "base/options.h"

namespace gr {

space::Figure figure_of(const gr_appearance& appearance) {
    const double heading = appearance.heading;
    return {{vec_of(appearance.position), vec_of(appearance.size),
             heading > -180 && heading <= 180 ? heading : space::wrap(heading),
             (appearance.flags & GR_ROUND) != 0},
            appearance.loudness,
            appearance.colour,
            (appearance.flags & GR_SOLID) != 0,
            (appearance.flags & GR_OPAQUE) != 0};
}

gr_appearance appearance_of(Value who, const space::Figure& figure) {
    const space::Block& block = figure.block;
    const auto flag = [](bool is_set, uint32_t bit) { return is_set ? bit : 0; };
    return {{who.handle()},
            {block.position.x, block.position.y, block.position.z},
            {block.size.x, block.size.y, block.size.z},
            block.heading,
            figure.loudness,
            flag(figure.is_solid, GR_SOLID) | flag(figure.is_opaque, GR_OPAQUE) |
                flag(block.is_round, GR_ROUND),
            figure.colour};
}

gr_status check_senses(gr_cast* cast) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (cast->busy || cast->core().surroundings()) return cast->check_idle();
    return cast->fail(GR_UNKNOWN_NAME, "the scripts have no senses: they need 'use std.senses'");
}

gr_status check_thing(gr_cast& cast, gr_entity entity) {
    if (const gr_status status = cast.check_entity(entity)) return status;
    const Program& program = cast.core().program();
    const Id kind = cast.core().entities().kind_of(gr_cast::value_of(entity));
    const Type thing = program.relations[program.innate(Innate::Seen)].parameters[0].type;
    if (program.is_kind_of(kind, thing.id)) return GR_OK;
    return cast.fail(GR_BAD_ARGUMENT, "'", gr_entity_name(&cast, entity), "' is a ",
                     program.symbols[program.kinds[kind].name], ", and only a ",
                     program.type_name(thing), " can be sensed");
}

gr_status check_appearance(gr_cast& cast, const gr_appearance& appearance) {
    if (const gr_status status = check_thing(cast, appearance.entity)) return status;
    const gr_vector size = appearance.size;
    std::string_view problem;
    if (!is_in_bounds(vec_of(appearance.position))) {
        problem = "a position must be finite, and within 50 km";
    } else if (!is_in_bounds(vec_of(size)) || std::min({size.x, size.y, size.z}) < 0) {
        problem = "a size must be from 0 to 50 km";
    } else if (!std::isfinite(appearance.heading)) {
        problem = "a heading must be finite";
    } else if (!(appearance.loudness >= 0 && appearance.loudness <= space::kFarthest)) {
        problem = "a loudness must be from 0 to 50000";
    } else if (appearance.flags > (GR_SOLID | GR_OPAQUE | GR_ROUND)) {
        problem = "the flags are not all known";
    } else if (!is_unused(appearance.reserved)) {
        problem = kReservedIsSet;
    } else {
        return GR_OK;
    }
    return cast.fail(GR_BAD_ARGUMENT, problem, " (for '", gr_entity_name(&cast, appearance.entity),
                     "')");
}

}  // namespace gr
