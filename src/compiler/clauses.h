#pragma once

#include "compiler/syntax.h"
#include "compiler/typed.h"

namespace gr::compiler {

class Compilation;

std::string on_one_line(std::string_view text);

/// Gives conditions their clauses, by which a test or `why` says what was false. Their code is
/// seldom run, so it is written in batches, to keep it from thinning out the rest in the cache.
class ClauseWriter {
public:
    explicit ClauseWriter(Compilation& compilation) : compilation_(compilation) {}

    /// `checked` is the one expression `written`, or the two joined by `and`.
    void add(Id routine, const Typed& checked, uint32_t temporaries,
             const std::vector<const syntax::Expression*>& written);
    void flush();

private:
    struct Part {
        Span span;
        /// Empty for the last, which is the whole condition.
        std::optional<Typed> so_far;
        std::optional<Typed> subject;
    };
    struct Condition {
        Id routine = kNone;
        uint32_t temporaries = 0;
        std::vector<Part> parts;
    };

    static void split(const Typed& checked, const syntax::Expression& written, const Typed* before,
                      size_t room, std::vector<Part>& parts);

    Compilation& compilation_;
    std::vector<Condition> waiting_;
};

}  // namespace gr::compiler
