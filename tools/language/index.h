// Every name in a production, and what it means, as the compiler has it.
#pragma once

#include <deque>
#include <optional>

#include "language/text.h"
#include "production.h"

namespace greenroom::language {

struct Script;

/// A gr_mention that lasts as long as its index.
struct Mention {
    const Script* script = nullptr;
    uint32_t begin = 0;
    uint32_t end = 0;
    uint32_t subject = 0;
    std::string kind;
    std::string type;
    uint32_t whole_begin = 0;
    uint32_t whole_end = 0;
    /// The declaration that this one is part of.
    const Mention* owner = nullptr;

    std::string_view name() const;
    bool declares() const {
        return !kind.empty() && kind != "use" && kind != "parent" && kind != "was";
    }
};

struct Script {
    std::string path;
    std::string module;
    Text text;
    bool is_standard = false;
    /// The first is the script itself.
    std::deque<Mention> mentions;
};

class Index {
public:
    explicit Index(tools::Production& production);
    Index(const Index&) = delete;
    Index& operator=(const Index&) = delete;

    const std::deque<Script>& scripts() const { return scripts_; }
    /// Null if the production has no such script.
    const Script* script(std::string_view path) const;
    const std::vector<const Mention*>& mentions_of(uint32_t subject) const {
        return subjects_[subject];
    }
    /// A pattern that nothing declares has its first mention.
    std::vector<const Mention*> declarations_of(uint32_t subject) const;

private:
    std::deque<Script> scripts_;
    std::vector<std::vector<const Mention*>> subjects_;
};

/// The name that the cursor is in or just after. Null if there is none.
const Mention* mention_at(const Script& script, uint32_t offset);
/// Such as "sensor distance(to: Thing) -> Number", on one line.
std::string heading_of(const Mention& declaration);
/// The comments just above it and beside it, without their marks.
std::string comment_on(const Mention& declaration);

}  // namespace greenroom::language
