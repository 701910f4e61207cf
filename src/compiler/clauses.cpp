#include "compiler/clauses.h"

#include "compiler/emitter.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

// Each clause repeats the code of those before it, so a longer chain is split only near its end.
constexpr size_t kMostClauses = 12;
constexpr size_t kBatch = 256;

bool compares_a_plain_value(const Typed& clause) {
    bool is_plain = clause.kind == Typed::Kind::Test && clause.items.size() == 2 &&
                    clause.items[0].kind != Typed::Kind::Constant &&
                    (clause.items[0].effects & (effect::kRandom | effect::kHeld)) == 0;
    // An aggregate's own patterns need nothing from the clauses before it.
    std::set<Id> own;
    clause.for_each([&](const Typed& node) {
        if (node.kind == Typed::Kind::Bind) own.insert(node.id);
    });
    clause.for_each([&](const Typed& node) {
        is_plain &= node.kind != Typed::Kind::Temporary || own.contains(node.id);
    });
    return is_plain;
}

}  // namespace

std::string on_one_line(std::string_view text) {
    std::string line;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        line.append(text.substr(0, end)).push_back(' ');
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n", end)));
    }
    return line.append(text);
}

// `before` is what has to hold already, if anything.
void ClauseWriter::split(const Typed& checked, const Expression& written, const Typed* before,
                         size_t room, std::vector<Part>& parts) {
    const bool joins =
        written.kind == Expression::Kind::And && checked.kind == Typed::Kind::And && room > 1;
    if (joins) split(checked.items[0], written.items[0], before, room - 1, parts);
    const Typed& last = joins ? checked.items[1] : checked;
    parts.push_back(
        {(joins ? written.items[1] : written).span,
         before ? logic(Typed::Kind::And, checked.span, items_of(*before, checked)) : checked,
         compares_a_plain_value(last) ? std::optional(last.items[0]) : std::nullopt});
}

void ClauseWriter::add(Id routine, const Typed& checked, uint32_t temporaries,
                       const std::vector<const Expression*>& written) {
    if (compilation_.diagnostics.has_errors()) return;
    std::vector<Part>& parts = waiting_.emplace_back(Condition{routine, temporaries}).parts;
    if (written.size() == 1) {
        split(checked, *written[0], nullptr, kMostClauses, parts);
    } else {
        split(checked.items[0], *written[0], nullptr, kMostClauses, parts);
        split(checked.items[1], *written[1], checked.items.data(), kMostClauses, parts);
    }
    parts.back().so_far.reset();
    if (waiting_.size() == kBatch) flush();
}

void ClauseWriter::flush() {
    Program& program = compilation_.program;
    const auto words = [this](Span span) { return compilation_.symbol(on_one_line(span.text())); };
    for (const Condition& condition : std::exchange(waiting_, {})) {
        if (compilation_.diagnostics.has_errors()) return;
        program.routines[condition.routine].first_clause = static_cast<Id>(program.clauses.size());
        program.routines[condition.routine].clause_count =
            static_cast<uint8_t>(condition.parts.size());
        for (const Part& part : condition.parts) {
            const auto emitter = [&] { return Emitter(compilation_, condition.temporaries); };
            program.clauses.push_back(
                {words(part.span), compilation_.place(part.span),
                 part.so_far ? emitter().condition(*part.so_far, {}, 0) : condition.routine,
                 part.subject ? words(part.subject->span) : 0,
                 part.subject ? emitter().values({*part.subject}) : kNone});
        }
    }
}

}  // namespace gr::compiler
