#pragma once

#include "base/text.h"
#include "greenroom/talk.h"
#include "reason/judge.h"

namespace gr::speech {

/// Its texts may point into the line.
struct Understanding {
    gr_verdict verdict = GR_VERDICT_NOTHING_SAID;
    /// Goals.
    Array<Value> readings;
    TextBuilder corrected;
    std::string_view word;
    Array<std::string_view> near_words;

    explicit Understanding(Heap& heap) : readings(heap), corrected(heap), near_words(heap) {}
};

struct Suggestions {
    /// Where each of its two C strings starts.
    struct Item {
        uint32_t word = 0;
        uint32_t text = 0;
    };

    Array<Item> items;
    TextBuilder texts;
    bool has_more = false;
    bool is_sentence = false;

    explicit Suggestions(Heap& heap) : items(heap), texts(heap) {}
};

struct Sentence {
    /// Empty if there is no way to say it that would not be taken for something else.
    std::string_view text;
    /// The id of a written line, or zero.
    Symbol line = 0;
};

/// Understands and speaks for one mind at a time. It holds only scratch space, and what it gives
/// lasts until it is next used.
class Speech {
public:
    Speech(Heap& heap, Judge& judge, Situation& situation, const Entities& entities);
    Speech(const Speech&) = delete;
    Speech& operator=(const Speech&) = delete;
    ~Speech();

    /// Comes before each of the three below. Returns false if the mind's language has no words.
    bool attend(Value speaker, Value hearer);
    const Understanding& understand(std::string_view text);
    const Suggestions& suggest(std::string_view text, size_t limit);
    Sentence put_into_words(Value goal);
    /// Since attend().
    uint64_t work() const;

private:
    struct Parts;

    Lazy<Parts> parts_;
};

/// Adds the entities in a value that are not there already.
void list_things(const Terms& terms, Value value, Array<Value>& things);

}  // namespace gr::speech
