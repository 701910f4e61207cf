#include "compiler/concordance.h"

#include <algorithm>

namespace gr::compiler {

// "seen.age" and "achieve fed" go by their last words. Any other name that the compiler has made up
// is in no script, and so matches no word there.
Concordance::Word Concordance::word_of(syntax::Name name) {
    const std::string_view last = name.text.substr(name.text.find_last_of(". ") + 1);
    const std::string_view written = name.span.text();
    if (last.empty() || last == name.text || !written.ends_with(last)) return name.text.data();
    return &written[written.size() - last.size()];
}

void Concordance::tie(syntax::Name use, syntax::Name meant, Tie tie) {
    if (!use || !meant) return;
    const Word word = word_of(use);
    if (tie == Tie::Loose) {
        std::vector<Word>& ties = loose_ties_[word];
        if (std::ranges::count(ties, word_of(meant)) == 0) ties.push_back(word_of(meant));
    } else if (tie == Tie::Firm || word[use.text.size()] != '(') {
        firmly_tied_.insert(word);
        join(word, word_of(meant));
    }
}

void Concordance::settle() {
    for (const auto& [word, ties] : loose_ties_) {
        if (firmly_tied_.contains(word)) continue;
        for (const Word meant : ties) join(word, meant);
    }
}

void Concordance::join(Word one, Word other) {
    heads_.try_emplace(one, one);
    heads_.try_emplace(other, other);
    const Word head = head_of(other);
    heads_[head_of(one)] = head;
}

Concordance::Word Concordance::head_of(Word word) {
    if (!heads_.contains(word)) return nullptr;
    while (heads_[word] != word) word = heads_[word] = heads_[heads_[word]];
    return word;
}

const char* Concordance::type_of(Word word) const {
    const auto found = types_.find(word);
    return found == types_.end() ? "" : found->second.c_str();
}

}  // namespace gr::compiler
