#include "cast/touring/handover.h"

#include "base/envelope.h"
#include "perceive/surroundings.h"

namespace gr {
namespace {

constexpr Format kHandoverFormat{'T', 1, "troupe's checkpoint"};

void write_company(const Cast& cast, Heap& heap, ByteWriter& out) {
    ValueWriter writer(out, heap, cast, false);
    for (Id index = 0; index < cast.entities().index_limit(); ++index) {
        Value who = cast.entities().at(index);
        if (!cast.entities().has_mind(who)) continue;
        writer(who);
        if (cast.surroundings()) write_shown(writer, cast, who);
    }
}

}  // namespace

void seal_handover(Handover handover, const Cast& cast, Heap& heap, ByteWriter& out) {
    ByteWriter company(heap);
    write_company(cast, heap, company);
    handover.company = company.view();
    ByteWriter content(heap);
    ValueWriter(content, heap, cast, false)(handover);
    seal_envelope(kHandoverFormat, {content.view()}, out);
}

std::optional<Handover> open_handover(std::string_view bytes, TextBuilder& problem) {
    const Envelope envelope = open_envelope(kHandoverFormat, bytes, problem);
    if (envelope.status != GR_OK) return std::nullopt;
    Visitor<save::ReadingPlainly> reader(envelope.content);
    Handover handover;
    reader(handover);
    if (reader.finished()) return handover;
    problem.clear() << "the troupe's checkpoint is not valid, though its checksum is right";
    return std::nullopt;
}

bool read_company(std::string_view company, Cast& cast, Heap& heap) {
    ValueReader reader(company, heap, cast.program());
    Terms unused(heap);
    while (!reader.in.rest().empty()) {
        Value who;
        reader.use(nullptr, &unused);
        reader(who);
        if (!who.is_entity() || !cast.entities().exists(who)) return false;
        cast.note_mind_elsewhere(who, true);
        if (cast.surroundings()) read_shown(reader, cast);
    }
    return reader.finished();
}

// Each value stands alone, since taking one in may collect the terms of the one before.
void write_shown(ValueWriter& writer, const Cast& cast, Value who) {
    const Notices& notices = cast.surroundings()->world.notices;
    writer(who);
    for (const Id field : cast.program().percept_fields) {
        writer.use(&notices.terms());
        writer(notices.own_word(who, field));
    }
}

Value read_shown(ValueReader& reader, Cast& cast) {
    if (!cast.surroundings()) return reader.fail(), Value();
    Notices& notices = cast.surroundings()->world.notices;
    const auto next = [&] {
        Value value;
        reader.use(nullptr, &notices.published->terms);
        reader(value);
        return value;
    };
    const Value who = next();
    const bool is_here = who.is_entity() && cast.entities().has_mind(who);
    bool has_changed = false;
    for (const Id field : cast.program().percept_fields) {
        const Value value = next();
        has_changed |= is_here && notices.take_word(who, field, value);
    }
    if (has_changed) cast.note_world_changed();
    return has_changed ? who : Value();
}

void write_post(Bundle& bundle, bool is_an_order, const Cast& cast, const Post& post, Value key,
                const Terms& terms) {
    const Modality by = modality_of(cast.program(), cast.program().relations[post.event]);
    ValueWriter& writer = is_an_order ? bundle.add(Order::Post, by, cast, &terms)
                                      : bundle.add(Word::Post, by, cast, &terms);
    writer(Time{post.time}, Value{post.from}, Value{post.to}, Id{post.event}, key);
}

void read_post(ValueReader& reader, Mailbag& mailbag) {
    Post post{.key = mailbag.keys.size()};
    Value key;
    reader.use(nullptr, &mailbag.terms);
    reader(post.time, post.from, post.to, post.event, key);
    const std::vector<Relation>& relations = reader.program().relations;
    if (!post.from.is_entity() || !post.to.is_entity() || post.event >= relations.size() ||
        relations[post.event].form != Relation::Form::Event)
        return reader.fail();
    mailbag.posts.push(post);
    mailbag.keys.push(key);
}

Modality modality_of(const Program& program, const Relation& event) {
    return event.sense == 0 ? kCues : Modality{program.symbols[event.sense], true};
}

Modality modality_of(const Program& program, const Action& action) {
    const Symbol channel = program.first_channel_of(action);
    return channel == 0 ? kActions : Modality{program.symbols[channel]};
}

}  // namespace gr
