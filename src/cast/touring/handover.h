// What a troupe is made from, whether it is new or being made again from a checkpoint.
#pragma once

#include "cast/touring/bundle.h"

namespace gr {

struct Handover {
    std::string_view program;
    bool trace = false;
    /// Whether the world has a read_sensor that it will wait for.
    bool asks_world = false;
    /// Whether the world wants to know what each mind is sensing.
    bool tells_sensing = false;
    Time beat = 0;
    /// A whole save, with only the troupe's own minds in it.
    std::string_view save;
    /// What that leaves out: see write_company.
    std::string_view company;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(program, trace, asks_world, tells_sensing, beat, save, company);
    }
};

/// Fills in its `company`. Replaces what `out` holds.
void seal_handover(Handover handover, const Cast& cast, Heap& heap, ByteWriter& out);
/// Points into `bytes`. Empty if they are refused, as `problem` says.
std::optional<Handover> open_handover(std::string_view bytes, TextBuilder& problem);
/// Gives the cast everyone who has a mind, and what each shows of itself. Returns whether it could.
bool read_company(std::string_view company, Cast& cast, Heap& heap);

/// What one character shows of itself. Reading returns who, if that has changed the cast's world.
void write_shown(ValueWriter& writer, const Cast& cast, Value who);
Value read_shown(ValueReader& reader, Cast& cast);

/// With its key among `terms`.
void write_post(Bundle& bundle, bool is_an_order, const Cast& cast, const Post& post, Value key,
                const Terms& terms);
/// Adds it to the mailbag, if it makes sense.
void read_post(ValueReader& reader, Mailbag& mailbag);

/// The sense that an event comes by, or the first channel that an action uses.
Modality modality_of(const Program& program, const Relation& event);
Modality modality_of(const Program& program, const Action& action);

}  // namespace gr
