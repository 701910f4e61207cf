#include "compiler/clauses.h"

#include "compiler/emitter.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

// Each clause repeats the code of those before it, so a longer chain is split only near its end.
constexpr size_t kMostClauses = 12;

struct Part {
    Typed so_far;
    const Typed* last = nullptr;
    Span span;
};

std::string on_one_line(std::string_view text) {
    std::string line;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        line.append(text.substr(0, end)).push_back(' ');
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n", end)));
    }
    return line.append(text);
}

// `before` is what has to hold already, if anything.
void split(const Typed& checked, const Expression& written, const Typed* before, size_t room,
           std::vector<Part>& parts) {
    const bool joins =
        written.kind == Expression::Kind::And && checked.kind == Typed::Kind::And && room > 1;
    if (joins) split(checked.items[0], written.items[0], before, room - 1, parts);
    parts.push_back(
        {before ? logic(Typed::Kind::And, checked.span, items_of(*before, checked)) : checked,
         joins ? &checked.items[1] : &checked, (joins ? written.items[1] : written).span});
}

bool compares_a_plain_value(const Typed& clause) {
    bool is_plain = clause.kind == Typed::Kind::Test && clause.items.size() == 2 &&
                    clause.items[0].kind != Typed::Kind::Constant &&
                    (clause.items[0].effects & effect::kRandom) == 0;
    clause.for_each([&](const Typed& node) { is_plain &= node.kind != Typed::Kind::Temporary; });
    return is_plain;
}

}  // namespace

void add_clauses(Compilation& compilation, Id routine, const Typed& checked, uint32_t temporaries,
                 const std::vector<const Expression*>& written) {
    if (compilation.diagnostics.has_errors()) return;
    std::vector<Part> parts;
    if (written.size() == 1) {
        split(checked, *written[0], nullptr, kMostClauses, parts);
    } else {
        split(checked.items[0], *written[0], nullptr, kMostClauses, parts);
        split(checked.items[1], *written[1], checked.items.data(), kMostClauses, parts);
    }

    Program& program = compilation.program;
    program.routines[routine].first_clause = static_cast<Id>(program.clauses.size());
    program.routines[routine].clause_count = static_cast<uint8_t>(parts.size());
    for (const Part& part : parts) {
        Clause clause{compilation.symbol(on_one_line(part.span.text())),
                      compilation.place(part.span),
                      &part == &parts.back()
                          ? routine
                          : Emitter(compilation, temporaries).condition(part.so_far, {}, 0)};
        if (compares_a_plain_value(*part.last)) {
            const Typed& subject = part.last->items[0];
            clause.subject = compilation.symbol(on_one_line(subject.span.text()));
            clause.value = Emitter(compilation, temporaries).values({subject});
        }
        program.clauses.push_back(clause);
    }
}

}  // namespace gr::compiler
