#pragma once

#include "cast/saves/glossary.h"
#include "mind/mind.h"

namespace gr::save {

/// Says who the entities in a save of one mind are now.
class Acquaintances {
public:
    struct Saved {
        Value entity;
        bool existed = false;
        std::string_view name;
        /// kNone if it is gone from the scripts.
        Id kind = kNone;
    };

    virtual Value recognise(const Saved& saved) = 0;

protected:
    ~Acquaintances() = default;
};

/// Reads the fields that mean the same in any program.
class ReadingPlainly : public Leaves {
public:
    static constexpr bool kReads = true;

    explicit ReadingPlainly(std::string_view content) : in(content) {}

    void fail() { in.fail(); }
    bool failed() const { return in.failed(); }
    bool finished() const { return in.finished(); }

    template <typename Integer>
    void integer(Integer& item) {
        if constexpr (std::is_signed_v<Integer>) {
            const int64_t number = in.signed_integer();
            if (!std::in_range<Integer>(number)) fail();
            item = static_cast<Integer>(number);
        } else {
            const uint64_t number = in.unsigned_integer();
            if (number > std::numeric_limits<Integer>::max()) fail();
            item = static_cast<Integer>(number);
        }
    }
    void text(std::string_view& item) { item = in.text(); }
    void count(uint32_t& size) { size = in.count(); }
    bool presence(bool /*present*/) { return in.below(2) != 0; }

    ByteReader in;
};

/// Fills in state from a save. Whatever the bytes, each value that it makes is well formed, and
/// each reference is kNone, in the program, or a Loss.
class Reading : public ReadingPlainly {
public:
    Reading(std::string_view content, Heap& heap, const Program& program);

    /// Whose values follow: a mind's, or else those of a table of terms.
    void use(Mind* mind, Terms* terms = nullptr);
    const Glossary& glossary() const { return glossary_; }
    Heap& heap() const { return heap_; }
    const Program& program() const { return program_; }

    void value(Value& item) { item = read_value(0); }
    void reference(Reference item);

    /// Places mean nothing in any other program.
    bool is_same_program = false;
    /// Set for a save of one mind.
    Acquaintances* acquaintances = nullptr;

private:
    Terms& terms() { return mind_ ? mind_->need_knowledge().terms : *terms_; }
    Value read_value(uint32_t depth);
    Value read_term(Tag tag, uint32_t depth);
    std::string_view read_text();
    Value read_symbol();
    Value read_entity();
    Value well_formed(Value item) { return item.is_known() ? item : (fail(), item); }

    Heap& heap_;
    const Program& program_;
    Glossary glossary_;
    Mind* mind_ = nullptr;
    Terms* terms_ = nullptr;

    struct Text {
        std::string_view text;
        Symbol symbol = kNone;
    };
    Array<Text> texts_;
    Array<Value> entities_;
    Array<Value> earlier_terms_;
    /// A stack, for the items of the terms being read.
    Array<Value> items_;
};

}  // namespace gr::save
