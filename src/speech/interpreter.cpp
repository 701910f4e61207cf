#include "speech/interpreter.h"

#include <algorithm>

#include "program/spelling.h"

namespace gr::speech {
namespace {

constexpr uint32_t kMostVariants = 48;
constexpr uint32_t kMostReadings = 6;
constexpr uint32_t kMostNearWords = 3;
// In a word this long, two slips are put right.
constexpr size_t kLongWord = 8;
// In one no longer than this, two slips would make it like too many others to be worth naming.
constexpr size_t kShortWord = 5;

}  // namespace

Interpreter::Interpreter(Dialogue& dialogue, Chart& chart, Meanings& meanings)
    : dialogue_(dialogue),
      chart_(chart),
      meanings_(meanings),
      typing_(dialogue),
      result_(dialogue.heap()),
      doubts_(dialogue.heap()),
      guesses_(dialogue.heap()),
      variant_(dialogue.heap()) {}

std::span<const Value> Interpreter::readings_of(std::string_view text) {
    result_.readings.clear();
    least_cost_ = UINT32_MAX;
    mark_ = spelling::final_mark(text);
    typing_.take(text);
    if (!typing_.words().empty()) attempt(typing_.normalised(), 0);
    return result_.readings;
}

const Understanding& Interpreter::understand(std::string_view text) {
    result_.readings.clear();
    result_.corrected.clear();
    result_.near_words.clear();
    result_.word = {};
    result_.verdict =
        text.size() > GR_MAX_SENTENCE_BYTES ? GR_VERDICT_TOO_LONG : GR_VERDICT_UNREADABLE;
    if (text.size() > GR_MAX_SENTENCE_BYTES || !spelling::is_readable(text)) return result_;

    const auto as_it_stands = [this] {
        return !typing_.words().empty() && attempt(typing_.normalised(), 0);
    };
    const auto mended = [&] {
        return !typing_.words().empty() && list_doubts() && try_guesses(text);
    };
    if (readings_of(text).empty() && !typing_.each_without_fillers(text, as_it_stands)) {
        typing_.take(text);
        if (!mended()) typing_.each_without_fillers(text, mended);
    }

    const uint32_t count = result_.readings.size();
    if (dialogue_.is_spent() || count > kMostReadings) {
        result_.readings.clear();
        result_.corrected.clear();
        result_.verdict = GR_VERDICT_TOO_TANGLED;
    } else {
        result_.verdict = count > 1    ? GR_VERDICT_AMBIGUOUS
                          : count == 1 ? GR_VERDICT_UNDERSTOOD
                                       : GR_VERDICT_NOTHING_SAID;
    }
    if (result_.readings.empty() && typing_.words().empty()) typing_.take(text);
    if (result_.readings.empty() && !typing_.words().empty()) explain_failure();
    return result_;
}

bool Interpreter::attempt(std::string_view words, uint32_t slips) {
    bool has_added = false;
    chart_.parse(words, mark_);
    chart_.each_sentence([&](Id meaning, uint32_t cost) {
        cost += slips * cost::kSlip;
        const Value reading = cost > least_cost_ ? Value() : meanings_.to_mind(meaning);
        if (dialogue_.formulas.terms().kind(reading) != TermKind::Goal) return false;
        if (std::exchange(least_cost_, cost) > cost) result_.readings.clear();
        if (std::ranges::count(result_.readings, reading) > 0) return false;
        result_.readings.push(reading);
        std::rotate(result_.readings.begin(), result_.readings.end() - 1, result_.readings.end());
        has_added = true;
        return false;
    });
    return has_added;
}

bool Interpreter::list_doubts() {
    doubts_.clear();
    guesses_.clear();
    for (size_t i = 0; i < typing_.words().size(); ++i) {
        const std::string_view word = typing_.normalised(i);
        const uint32_t first = guesses_.size();
        const bool is_known = typing_.is_known(word);
        if (is_known) guesses_.push({word});
        typing_.list_contractions(word, guesses_);
        if (!is_known) typing_.list_near(word, word.size() >= kLongWord ? 2 : 1, guesses_);
        if (doubts_.push({first, guesses_.size() - first}).count == 0) return false;
    }
    return true;
}

// If there are more than can be tried, to take one of those that were would be a guess.
bool Interpreter::try_guesses(std::string_view text) {
    uint32_t variants = 1;
    for (const Doubt& doubt : doubts_)
        variants = std::min(variants * doubt.count, kMostVariants + 1);
    for (uint32_t number = 0; variants <= kMostVariants && number < variants; ++number) {
        uint32_t slips = 0;
        variant_.clear();
        for (uint32_t i = 0, left = number; i < doubts_.size(); left /= doubts_[i++].count) {
            doubts_[i].taken = left % doubts_[i].count;
            const Typing::Guess& guess = guess_for(i);
            variant_ << guess.word << " ";
            if (!guess.clitic.empty()) variant_ << "' " << guess.clitic << " ";
            slips += guess.slips;
        }
        if (variant_.view() != typing_.normalised() && attempt(variant_.view(), slips))
            note_correction(text);
    }
    if (result_.readings.size() > 1) result_.corrected.clear();
    return !result_.readings.empty();
}

void Interpreter::note_correction(std::string_view text) {
    result_.corrected.clear();
    result_.word = {};
    const char* copied = text.data();
    for (size_t i = 0; i < doubts_.size(); ++i) {
        const Typing::Guess& guess = guess_for(i);
        const std::string_view typed = typing_.words()[i].typed;
        if (guess.slips == 0) continue;
        if (result_.word.empty()) result_.word = typed;
        result_.corrected << std::string_view(copied, typed.data());
        const char32_t first = spelling::first_letter(typed).code;
        spelling::lower(first) == first
            ? void(result_.corrected << guess.word)
            : spelling::capitalise(guess.word,
                                   [this](std::string_view piece) { result_.corrected << piece; });
        copied = typed.data() + typed.size();
    }
    if (!result_.word.empty())
        result_.corrected << std::string_view(copied, text.data() + text.size());
}

// Of several unknown words, the one to name is the first that could not have been put right.
void Interpreter::explain_failure() {
    bool is_hopeless = false;
    for (size_t i = 0; i < typing_.words().size() && !is_hopeless; ++i) {
        const std::string_view word = typing_.normalised(i);
        guesses_.clear();
        typing_.list_contractions(word, guesses_);
        if (typing_.is_known(word) || !guesses_.empty()) continue;
        typing_.list_near(word, word.size() > kShortWord ? 2 : 1, guesses_);
        is_hopeless = guesses_.empty() || guesses_[0].slips > 1;
        if (result_.verdict == GR_VERDICT_UNKNOWN_WORD && !is_hopeless) continue;
        result_.verdict = GR_VERDICT_UNKNOWN_WORD;
        result_.word = typing_.words()[i].typed;
        result_.near_words.clear();
        for (const Typing::Guess& guess :
             std::span(guesses_).first(std::min(guesses_.size(), kMostNearWords))) {
            if (guess.slips == guesses_[0].slips) result_.near_words.push(guess.word);
        }
    }
    if (result_.verdict != GR_VERDICT_NOTHING_SAID) return;
    result_.verdict = GR_VERDICT_NOT_A_SENTENCE;
    chart_.parse(typing_.normalised(), mark_);
    if (const size_t stop = typing_.word_at(chart_.reach()); stop < typing_.words().size())
        result_.word = typing_.words()[stop].typed;
}

}  // namespace gr::speech
