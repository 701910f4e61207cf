// Choices that are put to a body with no mind, and its answers.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stage/stage.h"

namespace greenroom::stage {
namespace {

// Spaces are added so that "no" can be looked for as a whole word, and not found in "know".
std::string plain_words(std::string_view text) {
    std::string words = " ";
    for (const char byte : text) {
        const char letter = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
        const bool is_kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                             (letter & 0x80) != 0;
        if (is_kept) words += letter;
        if (!is_kept && letter != '\'' && words.back() != ' ') words += ' ';
    }
    return words.back() == ' ' ? words : words + ' ';
}

}  // namespace

size_t Offer::find(const Value& option) const {
    if (option.type == GR_NUMBER) {
        const bool is_listed = option.number >= 1 && option.number == std::floor(option.number) &&
                               option.number <= static_cast<double>(options.size());
        return is_listed ? static_cast<size_t>(option.number) : 0;
    }
    const auto exact = std::ranges::find(options, option.text);
    if (exact != options.end()) return exact - options.begin() + 1;

    const std::string wanted = plain_words(option.text);
    if (wanted == " ") return 0;
    std::vector<size_t> matches;
    for (size_t number = 1; number <= options.size(); ++number) {
        const std::string words = plain_words(options[number - 1]);
        if (words == wanted) return number;
        if (words.find(wanted) != std::string::npos) matches.push_back(number);
    }
    return matches.size() == 1 ? matches[0] : 0;
}

Offer Stage::offer_in(const Deed& deed) {
    const std::vector<Value>& arguments = deed.action.arguments;
    Offer offer{
        deed.who, arguments[0].who, {}, deed.begins, std::max<gr_time>(arguments[2].time, 0)};
    for (const Value& option : arguments[1].items) offer.options.push_back(option.text);
    return offer;
}

// Oldest first.
std::vector<Deed> Stage::offering_deeds() const {
    std::vector<Deed> found;
    for (const std::vector<Deed>& all : deeds_) {
        for (const Deed& deed : all) {
            if (deed.business == Business::Offer) found.push_back(deed);
        }
    }
    std::ranges::stable_sort(found, {}, &Deed::number);
    return found;
}

std::vector<Offer> Stage::offers() const {
    std::vector<Offer> open;
    for (const Deed& deed : offering_deeds()) open.push_back(offer_in(deed));
    return open;
}

std::optional<Offer> Stage::offer_to(Index who) const {
    const std::vector<Offer> open = offers();
    const auto oldest = std::ranges::find(open, who, &Offer::to);
    return oldest == open.end() ? std::nullopt : std::optional(*oldest);
}

bool Stage::choose(Index who, size_t number) {
    const std::vector<Deed> open = offering_deeds();
    const auto oldest = std::ranges::find_if(
        open, [who](const Deed& deed) { return deed.action.arguments[0].who == who; });
    if (has_ended_ || oldest == open.end() || !answer(*oldest, number)) return false;
    spread_news();
    return true;
}

bool Stage::answer(const Deed& deed, size_t number) {
    const Offer offer = offer_in(deed);
    if (number < 1 || number > offer.options.size()) return false;
    const std::string& words = offer.options[number - 1];
    audience_.on_happening({Happening::Kind::Chooses, offer.to, offer.from, words, number});
    report({deed.who, deed.ticket, GR_DONE, Value::of(static_cast<double>(number))});
    const gr_name say = gr_find_name(company_.program(), "say");
    if (body_action_for(company_.program(), say) != nullptr) {
        begin_directly(offer.to, {say, {Value::of_text(words)}});
    }
    return true;
}

void Stage::open_offer(const Deed& deed) {
    const Offer offer = offer_in(deed);
    if (std::ranges::count(played_, offer.to) > 0) return;
    for (const Preference& preference : layout_.preferences) {
        if (preference.who == offer.to && answer(deed, offer.find(preference.option))) return;
    }
}

void Stage::choose_by_cue(const Cue& cue) {
    const std::optional<Offer> offer = offer_to(cue.who);
    if (offer && choose(cue.who, offer->find(cue.value))) return;
    const std::string& name = company_.member(cue.who).name;
    audience_.on_warning(
        {},
        fmt::format("at {}s, {} cannot choose {}: {}", static_cast<double>(cue.at) / GR_SECOND,
                    name, format(company_.cast(), Loan(company_).of(cue.value)),
                    offer ? "it is not one of the options" : "nothing is on offer"),
        offer ? "" : fmt::format("'assume {} chooses ...' answers whenever an offer comes", name));
}

}  // namespace greenroom::stage
