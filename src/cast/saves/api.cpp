// The part of the C API that saves, loads and reloads.
#include "base/envelope.h"
#include "base/options.h"
#include "cast/handle.h"
#include "cast/saves/loader.h"
#include "cast/saves/writer.h"

using gr::Call;
using gr::Value;

namespace {

class Recogniser final : public gr::save::Acquaintances {
public:
    Recogniser(gr_cast& cast, gr_entity self, const gr_load_mind_options& options)
        : answers(cast.heap), cast_(cast), self_(self), options_(options), name_(cast.heap) {}

    Value recognise(const Saved& saved) override {
        const gr::Entities& entities = cast_.core().entities();
        if (saved.entity == saved_self) return gr_cast::value_of(self_);
        if (saved.existed) {
            gr_entity found = guess(saved);
            if (options_.find_entity) {
                found = options_.find_entity(options_.user, {saved.entity.handle()},
                                             (name_.clear() << saved.name).c_str(), found);
            }
            answers.push(found);
            if (cast_.exists(found)) return gr_cast::value_of(found);
        }
        // Where it can, it keeps the id that the game knew it by.
        const bool is_gone_here =
            entities.ever_existed(saved.entity) && !entities.exists(saved.entity) &&
            saved.entity != gr::Entities::stranger(gr::Entities::index_of(saved.entity));
        return is_gone_here ? saved.entity : gr::Entities::stranger(strangers_++);
    }

    Value saved_self;
    gr::Array<gr_entity> answers;

private:
    gr_entity guess(const Saved& saved) const {
        const gr::Entities& entities = cast_.core().entities();
        const auto is_like = [&](Value each) {
            return entities.exists(each) && entities.kind_of(each) == saved.kind &&
                   entities.name_of(each) == saved.name;
        };
        if (is_like(saved.entity)) return {saved.entity.handle()};
        gr_entity only{};
        for (gr::Id index = 0; index < entities.index_limit() && !saved.name.empty(); ++index) {
            if (!is_like(entities.at(index))) continue;
            if (only.bits != 0) return {};
            only = {entities.at(index).handle()};
        }
        return only;
    }

    gr_cast& cast_;
    gr_entity self_;
    const gr_load_mind_options& options_;
    gr::TextBuilder name_;
    gr::Id strangers_ = 0;
};

gr_status check_destination(gr_cast& cast, gr_bytes world, gr_sink sink) {
    if (!sink.write) return cast.fail(GR_BAD_ARGUMENT, "the sink has no function to write with");
    if (!world.data && world.size > 0)
        return cast.fail(GR_BAD_ARGUMENT, "the world is a null pointer");
    // Saving takes about four times as much again.
    constexpr size_t kLargestWorld = size_t{256} << 20;
    if (world.size <= kLargestWorld) return GR_OK;
    return cast.fail(GR_OVER_LIMIT, "the world can be at most 256 MiB");
}

gr_status send(gr_cast& cast, const gr::ByteWriter& save, gr_sink sink) {
    if (save.view().size() > gr::kLargestEnvelope)
        return cast.fail(GR_OVER_LIMIT, "the save must be under 2 GiB");
    const gr_cast::Busy busy(cast);
    if (sink.write(sink.user, gr::bytes_of(save.view()))) return GR_OK;
    return cast.fail(GR_WRITE_FAILED, "the save could not be written");
}

/// On GR_OK, `content` is that of a save of the kind wanted.
gr_status open_save(gr_cast& cast, gr_bytes save, bool of_one_mind, std::string_view& content) {
    if (!save.data && save.size > 0)
        return cast.fail(GR_BAD_ARGUMENT, "the save is a null pointer");
    gr::TextBuilder problem(cast.heap);
    const gr::Envelope envelope = gr::open_envelope(gr::kSaveFormat, gr::view_of(save), problem);
    if (envelope.status != GR_OK) return cast.fail(envelope.status, problem.view());
    content = envelope.content;
    const std::optional<gr::save::Heading> heading = gr::save::read_heading(content);
    if (!heading || heading->is_one_mind == of_one_mind) return GR_OK;
    return cast.fail(GR_BAD_DATA, of_one_mind ? "this is a save of a whole cast, not of one mind"
                                              : "this is a save of one mind, not of a whole cast");
}

/// As check_character, but a copy is made to be exact, however long that takes.
gr_status check_exactly(gr_cast& cast, gr_entity who) {
    if (const gr_status status = cast.check_role(who)) return status;
    if (const gr_status status = cast.gather()) return status;
    return cast.is_away(who) ? cast.tour->fetch(gr_cast::value_of(who)) : GR_OK;
}

gr_status load_under(const gr_program& program, gr_cast& cast, std::string_view content) {
    gr::Lazy<gr::Cast> loaded = cast.make_core(program);
    gr::TextBuilder problem(cast.heap);
    gr::save::Loader loader(content, cast.heap, *loaded.get(), problem);
    if (const gr_status status = loader.load_cast()) return cast.fail(status, problem.view());
    cast.gather();
    if (cast.recorder) cast.recorder->flush();
    if (gr_tour_status(&cast) != GR_OK) cast.tour = {};
    cast.adopt(std::move(loaded));
    cast.report = std::move(loader.report());
    return GR_OK;
}

}  // namespace

gr_status gr_cast::write_save(std::string_view world, bool with_unread, gr::ByteWriter& out) {
    if (const gr_status status = tour ? tour->fetch_everyone() : GR_OK) return status;
    gr::ByteWriter content(heap);
    gr::save::write_cast(core(), with_unread ? outputs_read : core().outbox().outputs.size(), world,
                         heap, content);
    gr::seal_envelope(gr::kSaveFormat, {content.view()}, out);
    if (tour) tour->drop_copies();
    return GR_OK;
}

gr_status gr_cast::swap_program() {
    if (const gr_status status = tour ? tour->fetch_everyone() : GR_OK) return status;
    gr::SharedProgram edited = std::move(next_program);
    gr::ByteWriter content(heap);
    gr::save::write_cast(core(), core().outbox().outputs.size(), {}, heap, content);
    if (load_under(*edited.get(), *this, content.view()) != GR_OK) {
        error << "; so the new scripts have been refused, and the old ones are still running";
        return GR_OVER_LIMIT;
    }
    program = std::move(edited);
    if (recorder) recorder->write_program();
    return GR_OK;
}

gr_status gr_save(gr_cast* cast, gr_bytes world, gr_sink sink) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (const gr_status status = check_destination(*cast, world, sink)) return status;
    gr::ByteWriter save(cast->heap);
    if (const gr_status status = cast->write_save(gr::view_of(world), true, save)) return status;
    return send(*cast, save, sink);
}

gr_status gr_load(gr_cast* cast, gr_bytes save) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    std::string_view content;
    if (const gr_status status = open_save(*cast, save, false, content)) return status;
    const gr_cast::Busy busy(*cast);
    if (const gr_status status = load_under(*cast->program.get(), *cast, content)) return status;
    if (cast->recorder) cast->recorder->write_state(GR_RECORD_START);
    return GR_OK;
}

gr_status gr_inspect_save(gr_bytes save, gr_save_info* info, gr_error* error) {
    if (!info) return gr::refuse(error, GR_BAD_ARGUMENT, "there is nowhere to put the answer");
    *info = {};
    if (!save.data && save.size > 0)
        return gr::refuse(error, GR_BAD_ARGUMENT, "the save is a null pointer");
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    const gr::Envelope envelope = gr::open_envelope(gr::kSaveFormat, gr::view_of(save), problem);
    if (envelope.status != GR_OK) return gr::refuse(error, envelope.status, problem.view());
    const std::optional<gr::save::Heading> heading = gr::save::read_heading(envelope.content);
    if (!heading)
        return gr::refuse(error, GR_BAD_DATA,
                          "the save is not valid, though its checksum is right");
    *info = {heading->time, heading->is_one_mind, gr::bytes_of(heading->world)};
    return GR_OK;
}

gr_status gr_resend(gr_cast* cast, gr_entity who) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_role(who)) return status;
    if (cast->is_away(who)) return cast->forwarded(gr::kCues, Call::Resend, who);
    cast->core().resend(gr_cast::value_of(who));
    return cast->recorded(GR_OK, Call::Resend, who);
}

gr_status gr_save_mind(gr_cast* cast, gr_entity who, gr_bytes world, gr_sink sink) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = check_exactly(*cast, who)) return status;
    if (const gr_status status = check_destination(*cast, world, sink)) return status;
    gr::ByteWriter content(cast->heap);
    gr::ByteWriter save(cast->heap);
    gr::save::write_mind(cast->core(), gr_cast::value_of(who), gr::view_of(world), cast->heap,
                         content);
    gr::seal_envelope(gr::kSaveFormat, {content.view()}, save);
    return send(*cast, save, sink);
}

gr_status gr_unload_mind(gr_cast* cast, gr_entity who) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = check_exactly(*cast, who)) return status;
    if (cast->tour) cast->tour->note_unloading(gr_cast::value_of(who));
    cast->core().unload(gr_cast::value_of(who));
    return cast->recorded(GR_OK, Call::UnloadMind, who);
}

gr_status gr_load_mind(gr_cast* cast, gr_entity who, gr_bytes save,
                       const gr_load_mind_options* options) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_entity(who)) return status;
    if (cast->core().role_of(gr_cast::value_of(who)) != gr::kNone)
        return cast->fail(GR_BAD_ARGUMENT, "the entity has a mind already; unload that first");
    gr_load_mind_options chosen{};
    if (const std::string_view problem = options ? gr::take_options(*options, chosen) : "";
        !problem.empty())
        return cast->fail(GR_BAD_ARGUMENT, problem);
    std::string_view content;
    if (const gr_status status = open_save(*cast, save, true, content)) return status;
    // It must find out who has taken its claims.
    if (const gr_status status = cast->gather()) return status;

    const gr_cast::Busy busy(*cast);
    gr::TextBuilder problem(cast->heap);
    gr::save::Loader loader(content, cast->heap, cast->core(), problem);
    Recogniser recogniser(*cast, who, chosen);
    if (const gr_status status =
            loader.load_mind(gr_cast::value_of(who), recogniser, recogniser.saved_self))
        return cast->fail(status, problem.view());
    cast->core().resend(gr_cast::value_of(who));
    if (cast->tour) cast->tour->note_arrival(gr_cast::value_of(who));
    cast->report = std::move(loader.report());
    return cast->recorded(GR_OK, Call::LoadMind, who, save,
                          std::span<const gr_entity>(recogniser.answers));
}

gr_status gr_reload(gr_cast* cast, const gr_program* program) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_idle()) return status;
    if (!program) return cast->fail(GR_BAD_ARGUMENT, "the program is a null pointer");
    cast->next_program = gr::SharedProgram(program);
    return GR_OK;
}

const gr_change* gr_change_at(gr_cast* cast, size_t index) {
    return cast && !cast->busy ? cast->report.at(index) : nullptr;
}
