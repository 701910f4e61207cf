// What a gr_cast is: a Cast, with what the C API needs around it.
#pragma once

#include "cast/cast.h"
#include "cast/exporter.h"
#include "cast/importer.h"

// NOLINTNEXTLINE(readability-identifier-naming): named by the C API.
struct gr_cast final : gr::Probe {
    gr_cast_options options;
    gr::Heap heap;
    gr::Cast cast;
    gr::TextBuilder error;
    gr::Importer importer;
    // One for each thing that the API promises will last, whatever else is called.
    gr::Exporter output_exporter;
    gr::Exporter sensor_exporter;
    gr::Exporter variable_exporter;
    gr::Array<std::optional<gr::Value>> role_arguments;
    uint32_t outputs_read = 0;
    bool stepping = false;

    gr_cast(const gr::Program& program, const gr_cast_options& given);

    std::optional<gr::Value> read(gr::Value who, gr::Id sensor, gr::Value key) override;

    template <typename... Parts>
    gr_status fail(gr_status status, const Parts&... parts) {
        (error.clear() << ... << parts);
        return status;
    }

    /// Each of these returns GR_OK if a call may go ahead.
    gr_status check_idle() {
        return stepping ? fail(GR_WRONG_TIME, "the cast is in the middle of a step") : GR_OK;
    }
    gr_status check_entity(gr_entity who) {
        if (!exists(who))
            return fail(GR_STALE_ID, "the entity does not exist, or has been despawned");
        return check_idle();
    }
    gr_status check_character(gr_entity who) {
        if (const gr_status status = check_entity(who)) return status;
        if (cast.role_of(value_of(who)) != gr::kNone) return GR_OK;
        return fail(GR_BAD_ARGUMENT, "the entity has no mind: it was not spawned from a role");
    }

    bool exists(gr_entity who) const {
        return who.bits <= gr::Value::kPayloadMask && cast.entities().exists(value_of(who));
    }
    static gr::Value value_of(gr_entity who) { return gr::Value::entity(who.bits); }
    gr::Mind& mind_of(gr_entity who) { return cast.mind_of(value_of(who)); }
    /// Fails with GR_UNKNOWN_NAME. `what` is such as "a fact".
    gr_status no_such(gr_name name, std::string_view what);
};
