// The calls of tour.h.
#include "base/options.h"
#include "cast/touring/troupe.h"

namespace {

gr_status explain(const gr_troupe& troupe, gr_status status, gr_error* error) {
    return status == GR_OK ? GR_OK : gr::refuse(error, status, troupe.problem.view());
}

constexpr std::string_view kNoTroupe = "the troupe, or the place for the result, is a null pointer";

}  // namespace

uint64_t gr_fingerprint(const gr_program* program) { return program ? program->fingerprint : 0; }

gr_status gr_start_tour(gr_cast* cast, gr_pace pace, const gr_courier* courier) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (cast->tour) return cast->fail(GR_WRONG_STATE, "the cast is on tour already");
    if (!courier) return cast->fail(GR_BAD_ARGUMENT, "the courier is a null pointer");
    if (static_cast<uint32_t>(pace) > GR_REAL_TIME)
        return cast->fail(GR_BAD_ARGUMENT, "the pace is not a gr_pace");
    gr_courier chosen{};
    if (const std::string_view problem = gr::take_options(*courier, chosen); !problem.empty())
        return cast->fail(GR_BAD_ARGUMENT, problem);
    if (!chosen.list || !chosen.send || !chosen.receive || !chosen.ask || !chosen.close)
        return cast->fail(GR_BAD_ARGUMENT, "a courier needs all of its functions but `end`");
    cast->tour.need(cast->heap, *cast, pace, chosen).record_places();
    return GR_OK;
}

gr_status gr_stop_tour(gr_cast* cast) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (!cast->tour) return cast->fail(GR_WRONG_STATE, "the cast is not on tour");
    if (const gr_status status = cast->tour->come_home()) return status;
    cast->tour = {};
    return GR_OK;
}

bool gr_is_touring(const gr_cast* cast) { return cast && cast->tour; }

gr_status gr_tour_status(const gr_cast* cast) {
    return gr_is_touring(cast) ? cast->tour->status() : GR_OK;
}

gr_troupe_id gr_troupe_of(const gr_cast* cast, gr_entity who) {
    return gr_is_touring(cast) && cast->exists(who) ? cast->tour->troupe_of(gr_cast::value_of(who))
                                                    : 0;
}

size_t gr_troupe_size(const gr_cast* cast, gr_troupe_id troupe) {
    return gr_is_touring(cast) ? cast->tour->size_of(troupe) : 0;
}

gr_status gr_answer_troupe(gr_cast* cast, gr_bytes question, gr_bytes* answer) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (!cast->tour) return cast->fail(GR_WRONG_STATE, "the cast is not on tour");
    if (!answer) return cast->fail(GR_BAD_ARGUMENT, "there is nowhere to put the answer");
    return cast->tour->answer_question(gr::view_of(question), *answer);
}

gr_status gr_create_troupe(gr_bytes checkpoint, const gr_troupe_options* options,
                           gr_troupe** troupe, gr_error* error) {
    if (!troupe) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the troupe");
    *troupe = nullptr;
    gr_troupe_options chosen{};
    if (const std::string_view problem = options ? gr::take_options(*options, chosen) : "";
        !problem.empty())
        return gr::refuse(error, GR_BAD_ARGUMENT, problem);
    const gr_allocator& allocator = chosen.allocator;
    if (!allocator.allocate != !allocator.release)
        return gr::refuse(error, GR_BAD_ARGUMENT, "an allocator needs both of its functions");
    void* memory = allocator.allocate ? allocator.allocate(allocator.user, sizeof(gr_troupe))
                                      : std::malloc(sizeof(gr_troupe));
    if (!memory) return gr::refuse(error, GR_OVER_LIMIT, "there is no memory for the troupe");

    auto* made = new (memory) gr_troupe(chosen);
    const gr_status status =
        checkpoint.size == 0 ? GR_OK : explain(*made, made->begin(gr::view_of(checkpoint)), error);
    status == GR_OK ? void(*troupe = made) : gr_destroy_troupe(made);
    return status;
}

void gr_destroy_troupe(gr_troupe* troupe) {
    if (!troupe) return;
    const gr_allocator allocator = troupe->options.allocator;
    troupe->~gr_troupe();
    allocator.release ? allocator.release(allocator.user, troupe, sizeof(gr_troupe))
                      : std::free(troupe);
}

gr_status gr_run_troupe(gr_troupe* troupe, gr_message orders, gr_message* reply, gr_error* error) {
    if (!troupe || !reply) return gr::refuse(error, GR_BAD_ARGUMENT, kNoTroupe);
    return explain(*troupe, troupe->run(orders, *reply), error);
}

gr_status gr_ask_troupe(gr_troupe* troupe, gr_bytes question, gr_bytes* answer, gr_error* error) {
    if (!troupe || !answer) return gr::refuse(error, GR_BAD_ARGUMENT, kNoTroupe);
    return explain(*troupe, troupe->ask(gr::view_of(question), *answer), error);
}

gr_status gr_save_troupe(gr_troupe* troupe, gr_sink sink, gr_error* error) {
    if (!troupe || !sink.write) return gr::refuse(error, GR_BAD_ARGUMENT, kNoTroupe);
    return explain(*troupe, troupe->save(sink), error);
}

size_t gr_count_minds(const gr_troupe* troupe) { return troupe ? troupe->size() : 0; }
