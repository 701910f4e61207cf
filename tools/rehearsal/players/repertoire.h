// Makes up things for a part to do and say, from what the scripts declare.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "rehearsal/players/stand_in.h"

namespace greenroom::rehearsal {

class Repertoire {
public:
    explicit Repertoire(const Casting& casting);

    bool chance(double odds) { return random_.fraction() < odds; }
    size_t below(size_t count) { return random_.below(static_cast<uint32_t>(count)); }
    gr_time seconds(double least, double most);
    template <typename Item>
    Item one_of(const std::vector<Item>& items) {
        return items[below(items.size())];
    }

    /// Another body that is on stage, and most often the nearest. It may be nobody.
    stage::Index someone();
    /// By something that is on stage, or else anywhere.
    stage::Vec somewhere();
    /// These give nothing if the part has none, or there is nothing to give one as an argument.
    std::optional<stage::Term> an_action();
    std::optional<stage::Term> a_goal();
    /// From the words that `hearer` knows. Empty if none could be made.
    std::string a_sentence(stage::Index hearer);
    /// One of the production's own, since a scene may be waiting to hear it.
    std::string a_line() { return one_of(lines_); }
    /// A word that others have used, such as a gesture, which it may then copy.
    void learn(const std::string& word);

private:
    struct Signature {
        gr_name name = 0;
        std::vector<gr_parameter> parameters;
    };

    void find_actions_and_goals();
    std::optional<stage::Term> call_to(const std::vector<Signature>& signatures);
    std::optional<stage::Value> value_for(const gr_parameter& parameter);
    std::optional<stage::Value> text_for(const char* type);
    std::optional<stage::Value> member_for(const char* type);
    stage::Index nearest_or_any(const std::vector<stage::Index>& members);
    double between(double least, double most) {
        return least + (most - least) * random_.fraction();
    }

    Casting casting_;
    gr::Random random_;
    std::vector<Signature> authors_actions_;
    std::vector<Signature> standard_actions_;
    std::vector<Signature> goals_;
    std::vector<std::string> lines_{"Hello."};
    std::vector<std::string> words_{"wave"};
};

}  // namespace greenroom::rehearsal
