#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/syntax.h"

namespace gr::compiler {

/// Which written names mean the same thing, as the checker finds out. Inherited code is checked
/// once for each heir, so a name is tied to whatever replaces what it means, too.
class Concordance {
public:
    /// A name, by where it is in its script.
    using Word = const char*;

    enum class Tie : uint8_t {
        Loose,  ///< It gives way to any other, since a name may be looked up and then passed over.
        Firm,
        Local  ///< Firm, unless the name is being called.
    };

    void tie(syntax::Name use, syntax::Name meant, Tie tie);
    void note_local(syntax::Name name) { locals_.insert(word_of(name)); }
    void note_type(syntax::Name name, std::string type) { types_[word_of(name)] = std::move(type); }
    /// Call once, after all of those.
    void settle();

    /// One word for all that mean the same. Null for one that nothing is known of.
    Word head_of(Word word);
    bool is_local(Word word) const { return locals_.contains(word); }
    /// Empty if it has none.
    const char* type_of(Word word) const;

    static Word word_of(syntax::Name name);

private:
    void join(Word one, Word other);

    std::unordered_map<Word, Word> heads_;
    std::unordered_map<Word, std::vector<Word>> loose_ties_;
    std::unordered_set<Word> firmly_tied_;
    std::unordered_set<Word> locals_;
    std::unordered_map<Word, std::string> types_;
};

}  // namespace gr::compiler
