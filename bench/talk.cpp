// Parsing, suggesting and replying, with a small vocabulary and a large one.
#include "greenroom/talk.h"

#include <fmt/core.h>

#include <array>

#include "embedded/talk_role.h"
#include "harness/meters.h"
#include "hosting.h"
#include "workloads.h"

namespace bench {
namespace {

constexpr int kFewWords = 50;
constexpr int kManyWords = 5000;
// Each has an owner, a price, and four verbs and four adjectives that are true of it.
constexpr int kWares = 1000;
constexpr int kWaresMet = 200;
constexpr int kFactsOfEach = 4;
constexpr size_t kSuggested = 20;

// Every number gives another, and none is English.
std::string made_up(int number, std::string_view ending) {
    constexpr std::string_view kConsonants = "bdfgklmnprstvz";
    constexpr std::string_view kVowels = "aeiou";
    std::string word;
    for (int syllable = 0, left = number * 37; syllable < 3; ++syllable, left /= 70)
        word.append({kConsonants[left % 14], kVowels[left / 14 % 5]});
    return word.append(ending);
}

std::string noun(int number) { return made_up(number, "n"); }
std::string verb(int number) { return made_up(number, "sk"); }
std::string adjective(int number) { return made_up(number, "lt"); }
std::string ware(int number) { return made_up(number, "x"); }
std::string kind(int number) { return fmt::format("K{}", number); }

// Three in five are nouns, each with its kind. The verbs and adjectives each have their fact.
std::string vocabulary(int words) {
    std::string declarations = "use talk\n";
    std::string entries = "words english:\n";
    for (int i = 0; i < words * 3 / 5; ++i) {
        declarations += fmt::format("kind {} is Item\n", kind(i));
        entries += fmt::format("    noun {} means {}\n", noun(i), kind(i));
    }
    for (int i = 0; i < words / 5; ++i) {
        declarations += fmt::format("fact {}(who: Person, what: Item)\nfact {}(what: Item)\n",
                                    verb(i), adjective(i));
        entries +=
            fmt::format("    verb {0}: \"{{who}} {0} {{what}}\" means {0}(who, what)\n", verb(i));
        entries += fmt::format("    adjective {0} means {0}(?what)\n", adjective(i));
    }
    return declarations + entries;
}

// Each is about wares that the customer has met, and can be answered.
std::string question(int number) {
    const std::string it = ware(number * 7 % kWaresMet);
    const int fact = number % kFactsOfEach;
    switch (number % 7) {
        case 0: return fmt::format("Who owns the {}?", it);
        case 1: return fmt::format("How much is the {}?", it);
        case 2: return fmt::format("Is the {} {}?", it, adjective(fact));
        case 3: return fmt::format("Who {}s the {}?", verb(fact), it);
        case 4:
            return fmt::format("Is the {} more expensive than the {}?", it,
                               ware((number * 7 + 1) % kWaresMet));
        case 5: return fmt::format("Do you {} the {}?", verb(fact), it);
        default: return fmt::format("Did you own the {} yesterday?", it);
    }
}

class Market {
public:
    explicit Market(int words)
        : text_(vocabulary(words)),
          program_(compile({script("talk", kTalkRole), script("words", text_)})),
          owner_(greenroom::make_cast(program_.get())),
          trader_(spawn("Trader", "smith")),
          customer_(spawn("Customer", "greta")) {
        for (int i = 0; i < kWares; ++i) {
            const gr_value it = greenroom::entity(spawn(kind(i % (words * 3 / 5)), ware(i)));
            const gr_value trader = greenroom::entity(trader_);
            believe(trader_, "owner", {it}, trader);
            believe(trader_, "price", {it}, greenroom::number(1 + i % 50));
            for (int fact = 0; fact < kFactsOfEach; ++fact) {
                believe(trader_, verb(fact), {trader, it}, greenroom::boolean(true));
                believe(trader_, adjective(fact), {it}, greenroom::boolean(true));
            }
            if (i < kWaresMet) believe(customer_, "met", {it}, greenroom::boolean(true));
        }
        believe(customer_, "met", {greenroom::entity(trader_)}, greenroom::boolean(true));
        require(cast(), gr_step(cast(), GR_SECOND * 3600 * 48, GR_UNLIMITED));
    }

    int64_t parse(const std::string& line) {
        const gr_understanding* found = nullptr;
        require(cast(), gr_understand(cast(), &dialogue_, greenroom::bytes(line), &found));
        if (found->verdict != GR_VERDICT_UNDERSTOOD)
            throw std::runtime_error("not understood: " + line);
        return std::ssize(std::string_view(found->readings[0].meaning));
    }

    int64_t suggest(std::string_view typed) {
        const gr_suggestions* found = nullptr;
        require(cast(),
                gr_suggest(cast(), &dialogue_, greenroom::bytes(typed), kSuggested, &found));
        if (found->count == 0)
            throw std::runtime_error(fmt::format("nothing can follow: {}", typed));
        return found->is_sentence ? 2 : 1;
    }

    /// Gives the length of what is said back.
    int64_t reply(const std::string& line) {
        notify("addressed", greenroom::entity(trader_));
        notify("heard", greenroom::text(line.c_str()));
        int64_t length = 0;
        for (int beats = 0, busy = 1; length == 0 || busy > 0; ++beats) {
            if (beats == 1000) throw std::runtime_error("no reply to: " + line);
            require(cast(), gr_step(cast(), 100 * GR_MILLISECOND, GR_UNLIMITED));
            for (busy = 0; const gr_output* output = gr_next_output(cast());) {
                if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
                if (output->kind == GR_OUTPUT_LINE)
                    length += std::ssize(std::string_view(output->text));
                if (output->kind != GR_ACTION_START) continue;
                require(cast(),
                        gr_report(cast(), trader_, output->ticket, GR_DONE, nullptr, GR_NOW));
                ++busy;
            }
        }
        return length;
    }

private:
    gr_cast* cast() const { return owner_.get(); }
    gr_name name(const std::string& text) const {
        return gr_find_name(program_.get(), text.c_str());
    }
    gr_entity spawn(const std::string& of, const std::string& called) {
        gr_entity entity{};
        require(cast(), gr_spawn(cast(), name(of), called.c_str(), nullptr, 0, &entity));
        return entity;
    }
    void believe(gr_entity who, const std::string& fact, const std::vector<gr_value>& key,
                 gr_value value) {
        require(cast(), gr_believe(cast(), who, greenroom::term(name(fact), key), &value, GR_NOW));
    }
    void notify(const std::string& event, gr_value what) {
        const std::array parts{greenroom::entity(customer_), what};
        require(cast(), gr_notify(cast(), trader_, greenroom::term(name(event), parts), GR_NOW));
    }

    std::string text_;
    greenroom::Program program_;
    greenroom::Cast owner_;
    gr_entity trader_;
    gr_entity customer_;
    gr_dialogue dialogue_{sizeof(gr_dialogue), customer_, trader_};
};

// `use` is given each question in turn, and adds to the answer for each call that it makes.
Comparison comparison(const std::string& what, std::string summary,
                      void (*use)(Market&, const std::string&, Answer&)) {
    const auto run = [use](int words, Length length) {
        Market market(words);
        std::vector<std::string> questions;
        for (int i = 0; i < (length == Length::Quick ? 7 : 700); ++i)
            questions.push_back(question(i));
        Answer answer;
        const int64_t began = cpu_nanoseconds();
        for (const std::string& line : questions) use(market, line, answer);
        return Measurement{answer, static_cast<double>(cpu_nanoseconds() - began) / 1000 /
                                       static_cast<double>(answer.count)};
    };
    return {what, std::move(summary), "us/" + what, kFewWords, kManyWords, run};
}

}  // namespace

Study talk_study() {
    const auto parse = [](Market& market, const std::string& line, Answer& answer) {
        answer = {answer.count + 1, answer.checksum + market.parse(line)};
    };
    const auto suggest = [](Market& market, const std::string& line, Answer& answer) {
        for (size_t end = 0; end != std::string::npos; end = line.find(' ', end + 1))
            answer = {answer.count + 1,
                      answer.checksum + market.suggest(line.substr(0, end + (end > 0)))};
    };
    const auto reply = [](Market& market, const std::string& line, Answer& answer) {
        answer = {answer.count + 1, answer.checksum + market.reply(line)};
    };
    return {
        .name = "talk",
        .summary = "Conversation with 10,000 beliefs, and a vocabulary of 50 words or 5,000",
        .comparisons = {
            comparison("parse", "Understanding a question", parse),
            comparison("suggest", "The first 20 words that can follow each start of one", suggest),
            comparison("reply", "Hearing one, working it out and answering", reply)}};
}

}  // namespace bench
