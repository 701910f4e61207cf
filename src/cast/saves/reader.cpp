#include "cast/saves/reader.h"

#include <cmath>

#include "base/limits.h"

namespace gr::save {

Reading::Reading(std::string_view content, Heap& heap, const Program& program)
    : ReadingPlainly(content),
      heap_(heap),
      program_(program),
      glossary_(in, heap, program),
      texts_(heap),
      entities_(heap),
      earlier_terms_(heap),
      items_(heap) {}

void Reading::use(Mind* mind, Terms* terms) {
    mind_ = mind;
    terms_ = terms;
    earlier_terms_.clear();
}

void Reading::reference(Reference item) {
    if (item.table != Referent::Place) {
        item.id = glossary_.mention(shelf_of(item.table));
        return;
    }
    integer(item.id);
    if (--item.id >= program_.places.size() || !is_same_program) item.id = kNone;
}

Value Reading::read_value(uint32_t depth) {
    const auto tag = static_cast<Tag>(in.below(static_cast<uint8_t>(Tag::Formula) + 1));
    switch (tag) {
        case Tag::Unknown: return {};
        case Tag::False:
        case Tag::True: return Value::boolean(tag == Tag::True);
        case Tag::Whole: return Value::number(static_cast<double>(in.signed_integer()));
        case Tag::Number: {
            const auto number = std::bit_cast<double>(in.word());
            return well_formed(std::isfinite(number) ? Value::number(number) : Value());
        }
        case Tag::Time: {
            const Time time = in.signed_integer();
            return well_formed(time >= -kLongestTime && time <= kLongestTime ? Value::time(time)
                                                                             : Value());
        }
        case Tag::Symbol: return read_symbol();
        case Tag::Entity: return read_entity();
        case Tag::Index: return Value::index(static_cast<Id>(in.below(uint64_t{kNone} + 1)));
        case Tag::EarlierTerm: {
            const auto number = static_cast<size_t>(in.below(earlier_terms_.size()));
            return failed() ? Value() : earlier_terms_[number];
        }
        default: return earlier_terms_.push(well_formed(read_term(tag, depth)));
    }
}

Value Reading::read_term(Tag tag, uint32_t depth) {
    if (tag == Tag::Text) return make_text(program_, terms(), read_text());
    const uint32_t count = in.count();
    if (depth >= limits::kTermDepth || (tag == Tag::Vector && count != 3) ||
        (tag >= Tag::Goal && count == 0))
        return {};
    const uint32_t first = items_.size();
    for (uint32_t i = 0; i < count && !failed(); ++i) {
        const Value item = read_value(depth + 1);
        items_.push(item);
    }
    const Value made = terms().make(kind_for(tag), std::span<const Value>(items_).subspan(first));
    items_.truncate(first);
    return made;
}

// The game is given text as C strings.
std::string_view Reading::read_text() {
    const std::string_view text = in.text();
    if (text.find('\0') != std::string_view::npos) fail();
    return text;
}

// Text is a symbol exactly when the program has it too, which an edit may change either way.
Value Reading::read_symbol() {
    uint64_t number = in.below(kFirstNumber + texts_.size());
    if (number == kNothing) return well_formed({});
    if (number == kDefinition) {
        const std::string_view text = read_text();
        number = kFirstNumber + texts_.size();
        texts_.push({text, program_.symbols.find(text)});
    }
    const Text& found = texts_[static_cast<size_t>(number - kFirstNumber)];
    return found.symbol != kNone ? Value::symbol(found.symbol) : terms().make_text(found.text);
}

Value Reading::read_entity() {
    const auto read_handle = [&] { return Value::entity(in.below(Value::kPayloadMask + 1)); };
    if (!acquaintances) return read_handle();
    const uint64_t number = in.below(kFirstNumber + entities_.size());
    if (number == kNothing) return well_formed({});
    if (number != kDefinition) return entities_[static_cast<size_t>(number - kFirstNumber)];

    Acquaintances::Saved saved{read_handle(), presence(false)};
    if (saved.existed) {
        saved.name = in.text();
        saved.kind = glossary_.mention(Shelf::Kind);
        if (glossary_.loss(Shelf::Kind, saved.kind)) saved.kind = kNone;
    }
    return failed() ? Value() : entities_.push(acquaintances->recognise(saved));
}

}  // namespace gr::save
