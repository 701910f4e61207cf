#include "belief/describe.h"

namespace gr {
namespace {

// A symbol counts as one item of a list however long it is, so a small list can be a vast text.
constexpr size_t kLongestDescription = size_t{16} << 20;

}  // namespace

void Describer::value(Value item) const {
    if (item.is_number()) {
        out << item.as_number();
    } else if (item.is_time()) {
        out.write_time(item.as_time());
    } else if (item.is_boolean()) {
        out << (item.is_true() ? "true" : "false");
    } else if (item.is_symbol()) {
        out << program.symbols[item.id()];
    } else if (item.is_entity()) {
        if (!entities.exists(item)) {
            out << "(gone)";
        } else if (const std::string_view name = entities.name_of(item); !name.empty()) {
            out << name;
        } else {
            out << program.symbols[program.kinds[entities.kind_of(item)].name] << " "
                << Entities::index_of(item) + 1;
        }
    } else if (!item.is_term()) {
        out << "unknown";
    } else if (terms->kind(item) == TermKind::Text) {
        out << terms->text(item);
    } else if (terms->kind(item) == TermKind::Vector) {
        several("(", terms->items(item), ")");
    } else if (terms->kind(item) == TermKind::Formula) {
        formula(item);
    } else if (terms->kind(item) == TermKind::Goal && !terms->items(item).empty()) {
        // Its name is a symbol, or text once an edit has removed that.
        value(terms->items(item)[0]);
        several("(", terms->items(item).subspan(1), ")");
    } else {
        several("[", terms->items(item), "]");
    }
}

void Describer::call(Symbol name, std::span<const Value> arguments) const {
    out << program.symbols[name];
    several("(", arguments, ")");
}

void Describer::several(std::string_view open, std::span<const Value> items,
                        std::string_view close) const {
    out << open;
    for (size_t i = 0; i < items.size(); ++i) {
        if (i > 0) out << ", ";
        if (out.view().size() > kLongestDescription) {
            out << "...";
            break;
        }
        value(items[i]);
    }
    out << close;
}

}  // namespace gr
