#pragma once

#include "speech/chart.h"
#include "speech/speech.h"
#include "speech/typing.h"

namespace gr::speech {

/// Lists the words that the edges at the end of a chart are waiting for. Each is offered only when
/// the generator has found a way to finish a sentence after it.
class Suggester {
public:
    Suggester(Dialogue& dialogue, Chart& chart, Lexicon& lexicon, Generator& generator,
              Meanings& meanings);

    const Suggestions& suggest(std::string_view text, size_t limit);

private:
    /// A word that could come next, in the texts.
    struct Offer {
        uint32_t first = 0;
        /// Of its normalised words, and of how it is shown, which follows them.
        uint32_t key_size = 0;
        uint32_t shown_size = 0;
        /// The first typed word that it takes the place of.
        uint32_t replaces = 0;
    };

    void list_nouns();
    /// Whether a set of peers leads on, if one of them has been tried.
    std::optional<bool>& verdict_on(Id peers);
    bool passes_with(Id peers, Next<> test);
    void gather();
    void consider(const Chart::Edge& edge);
    void consider_text(std::string_view written, Next<> leads_on);
    void consider_entries(Id word_class, Id goal, Next<> leads_on);
    void consider_names(const grammar::Part& part, Id goal, Next<> leads_on);
    void consider_aid(const grammar::Part& part, Id goal, Next<> leads_on);
    /// Offers a whole word or name if it fits what has been typed, is among the first, and passes.
    /// Returns false if it is too late in the order, as all that come after it are.
    bool offer(std::string_view shown, uint32_t at, Next<> passes);
    bool can_end(const Chart::Edge& edge, Id base, uint32_t at);
    bool is_offered(const Chart::Edge& edge, uint32_t at) const;
    auto order_of(const Offer& offer) const;
    void write_out(std::string_view text);

    Dialogue& dialogue_;
    Store& store_;
    Chart& chart_;
    Lexicon& lexicon_;
    Generator& generator_;
    Meanings& meanings_;
    Typing typing_;
    Suggestions result_;
    size_t limit_ = 0;
    /// Whether the last word may be unfinished.
    bool is_in_word_ = false;
    bool takes_any_wording_ = false;
    /// How many times the usual work a word is given.
    uint32_t effort_ = 1;
    /// Where the edge being considered has got to.
    uint32_t at_ = 0;
    /// In order, with one more than the limit.
    Array<Offer> offers_;
    Array<std::optional<bool>> verdicts_;
    TextBuilder texts_;
    TextBuilder scratch_;
    /// The edges from the one being considered up towards the sentence.
    Array<Generator::Remainder> path_;
    Array<const Chart::Edge*> climbed_;
};

}  // namespace gr::speech
