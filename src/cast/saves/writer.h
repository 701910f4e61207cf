#pragma once

#include <array>

#include "base/bytes.h"
#include "cast/cast.h"
#include "cast/saves/format.h"

namespace gr::save {

/// Writes state so that it can be read without the program that it ran under: in place of each id
/// goes what that id stands for.
class Writing : public Leaves {
public:
    /// A save of one mind also names the entities that it mentions.
    Writing(ByteWriter& out, Heap& heap, const Cast& cast, bool is_one_mind);

    /// Where what follows goes. It must all be read in the order that it was written.
    void into(ByteWriter& out) { out_ = &out; }
    /// Whose values follow. `terms` may be null if none of them is a term.
    void use(const Terms* terms);

    void value(Value item);
    template <typename Integer>
    void integer(Integer item) {
        if constexpr (std::is_signed_v<Integer>) {
            out_->signed_integer(item);
        } else {
            out_->unsigned_integer(item);
        }
    }
    void text(std::string_view item) { out_->text(item); }
    void reference(Reference item);
    void count(uint32_t size) { integer(size); }
    bool presence(bool present) {
        integer(present);
        return present;
    }

private:
    void tag(Tag which) { integer(static_cast<uint8_t>(which)); }
    void term(Value item);
    void mention(Shelf shelf, Id id) { mention(shelf, id == kNone ? Value() : Value::index(id)); }
    void mention(Shelf shelf, Value which);
    void define(Shelf shelf, Value which);
    void define_signature(const Signature& signature);
    void define_role(Id id);
    void define_passage(const Passage& passage);
    void define_step(Id id);
    void mention_cleanup(const Body& body);

    ByteWriter* out_;
    const Program& program_;
    const Entities& entities_;
    bool is_one_mind_;
    const Terms* terms_ = nullptr;
    Table<Id> numbers_;
    std::array<Id, kShelves> counts_{};
    Table<Id> term_numbers_;
};

/// Each writes the content of a save. Outputs from `first_unread` on are saved with the cast.
void write_cast(Cast& cast, uint32_t first_unread, std::string_view world, Heap& heap,
                ByteWriter& out);
void write_mind(Cast& cast, Value who, std::string_view world, Heap& heap, ByteWriter& out);
/// As write_cast, but with no mind and no output.
void write_empty_cast(Cast& cast, Heap& heap, ByteWriter& out);
/// For another cast with the same program and entities, in which they go on exactly as they would
/// have here. See Loader::load_minds.
void write_minds(Cast& cast, std::span<const Id> indices, Heap& heap, ByteWriter& out);

}  // namespace gr::save
