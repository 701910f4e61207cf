#include "suites/names.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <sstream>
#include <vector>

#include "hosting.h"

namespace bench::suites {
namespace {

/// A bit for each word of the sentence.
using Places = uint64_t;

constexpr size_t kMostWords = 64;
constexpr size_t kLongestName = 3;
constexpr size_t kMostNewWords = 6;
// A line of nonsense has far more ways to be tried than any real one needs.
constexpr int kMostTries = 2000;

class Search {
public:
    Search(gr_cast* cast, const gr_dialogue& dialogue, const std::string& sentence)
        : cast_(cast), dialogue_(dialogue), sentence_(sentence) {
        std::istringstream stream(sentence.substr(0, sentence.find_last_not_of(".?! ") + 1));
        for (std::string word; words_.size() < kMostWords && stream >> word;)
            words_.push_back(word);
    }

    // The parser says which word is at fault, and each name that takes that in is tried.
    bool succeeds_with(size_t new_words, Places taken = 0) {
        if (++tries_ > kMostTries) return false;
        const std::optional<std::string> fault = find_fault();
        if (!fault) return true;
        for (size_t length = 1; length <= std::min(new_words, kLongestName); ++length) {
            for (size_t first = 0; first + length <= words_.size(); ++first) {
                std::string name = words_[first];
                for (size_t i = 1; i < length; ++i) name += " " + words_[first + i];
                const Places places = ((Places{1} << length) - 1) << first;
                if ((places & taken) != 0 || name.find(*fault) == std::string::npos) continue;
                for (const char* kind : kinds_for(name)) {
                    if (succeeds_as(kind, name, new_words - length, taken | places)) return true;
                }
            }
        }
        return false;
    }

private:
    // The likelier comes first, for a sentence that would do with either.
    static std::vector<const char*> kinds_for(const std::string& name) {
        if (name.find(' ') != std::string::npos) return {"Object"};
        if (std::isupper(static_cast<unsigned char>(name[0]))) return {"Person", "Object"};
        return {"Object", "Person"};
    }

    bool succeeds_as(const char* kind, const std::string& name, size_t new_words, Places taken) {
        gr_entity entity{};
        const gr_name id = gr_find_name(gr_program_of(cast_), kind);
        if (tries_ > kMostTries || gr_spawn(cast_, id, name.c_str(), nullptr, 0, &entity) != GR_OK)
            return false;
        if (succeeds_with(new_words, taken)) return true;
        require(cast_, gr_despawn(cast_, entity));
        return false;
    }

    // Empty if no one word is to blame. One that had to be corrected is a new name.
    std::optional<std::string> find_fault() const {
        const gr_understanding* found = nullptr;
        require(cast_, gr_understand(cast_, &dialogue_, greenroom::bytes(sentence_), &found));
        if (found->verdict == GR_VERDICT_UNDERSTOOD && *found->corrected == '\0')
            return std::nullopt;
        return found->word;
    }

    gr_cast* cast_;
    const gr_dialogue& dialogue_;
    std::string sentence_;
    std::vector<std::string> words_;
    int tries_ = 0;
};

}  // namespace

bool introduce_names(gr_cast* cast, const gr_dialogue& dialogue, const std::string& sentence) {
    if (sentence.size() > GR_MAX_SENTENCE_BYTES) return false;
    Search search(cast, dialogue, sentence);
    for (size_t new_words = 1; new_words <= kMostNewWords; ++new_words) {
        if (search.succeeds_with(new_words)) return true;
    }
    return false;
}

}  // namespace bench::suites
