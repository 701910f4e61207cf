// The words for how a competitor stands.
#include "cast/why/phrasebook.h"

namespace gr {
namespace {

size_t length_of_pattern(std::string_view text) {
    return std::min(text.find_first_of(" ?.,:()[]{}+-*/<>=!'\"", 1), text.size());
}

size_t place_among(std::string_view words, std::string_view word) {
    for (size_t place = 0; words.find(' ') != std::string_view::npos; ++place) {
        if (words.substr(0, words.find(' ')) == word) return place;
        words.remove_prefix(words.find(' ') + 1);
    }
    return SIZE_MAX;
}

}  // namespace

const Happening* Phrasebook::blend_of(NodeId goal, Id step) const {
    const Happening* blend = latest(History::OfStep, step);
    const bool is_current = blend && blend->kind == Happening::Kind::Blended &&
                            blend->time >= history_.origin_of(goal).since && mind_.terms() &&
                            !mind_.terms()->items(blend->value).empty() &&
                            !mind_.terms()->items(blend->key).empty();
    return is_current ? blend : nullptr;
}

void Phrasebook::write_standing(const Entrant& entrant, const Entrant* leader, double inhibition) {
    using State = Entrant::State;
    const Competitor& competitor = competitor_of(entrant);
    switch (entrant.state) {
        case State::Done: return void(out() << "is done");
        case State::Achieved: return void(out() << "is out, since that holds already");
        case State::NoPlan: return void(out() << "is out, since no plan applies");
        case State::SittingOut: return void(write_time("is sitting out until ", entrant.back_at));
        case State::False:
            if (entrant.truth > 0) return void(out() << "is out, since its worth is unknown");
            out() << "is out, since '";
            write_for(entrant, competitor, competitor.truth_text);
            return void(out() << "' is false");
        default: break;
    }
    out() << (entrant.leads                     ? "leads, with "
              : entrant.state == State::Running ? "has "
                                                : "is out, with ");
    write_figure(entrant.score);
    if (leader && !entrant.leads && entrant.state == State::Running) {
        out() << ", and needs more than ";
        write_figure(resistance(leader->score, inhibition));
        if (inhibition != 1) out() << " at inhibition ", write_figure(inhibition);
    }
    write_score(entrant, competitor);
}

// Puts the match in place of its patterns, and returns whether there were any.
bool Phrasebook::write_for(const Entrant& entrant, const Competitor& competitor, Symbol text) {
    const std::string_view patterns = program_.symbols[competitor.patterns];
    const auto count = static_cast<size_t>(std::ranges::count(patterns, ' '));
    const std::span<const Value> match =
        count > 1 && mind_.terms() ? mind_.terms()->items(entrant.key) : std::span(&entrant.key, 1);
    bool has_replaced = false;
    for (std::string_view left = program_.symbols[text]; !left.empty();) {
        const size_t length = left[0] == '?' ? length_of_pattern(left) : 1;
        const size_t which = place_among(patterns, left.substr(0, length));
        has_replaced |= which < match.size();
        which < match.size() ? write(match[which]) : out() << left.substr(0, length);
        left.remove_prefix(length);
    }
    return has_replaced;
}

void Phrasebook::write_score(const Entrant& entrant, const Competitor& competitor) {
    const char* separator = ": ";
    const auto next = [&]() -> TextBuilder& { return out() << std::exchange(separator, "; "); };
    const double base = entrant.worth + entrant.plan_utility;
    const bool is_bored = !competitor.is_activated && base != 0 && entrant.score != base;
    if (competitor.is_activated) {
        const double rate = entrant.level.rate;
        next() << "its activation is "
               << (entrant.score == entrant.highest && rate >= 0  ? "at its highest"
                   : entrant.score == entrant.lowest && rate <= 0 ? "at its lowest"
                   : rate == 0                                    ? "steady"
                   : rate > 0                                     ? "rising"
                                                                  : "falling");
    } else if (competitor.worth_text != 0) {
        next() << "'";
        write_for(entrant, competitor, competitor.worth_text);
        out() << "' is ";
        write_figure(entrant.worth / entrant.truth);
    } else if (is_bored || entrant.plan_utility != 0 || entrant.truth < 1) {
        next() << "it is worth ";
        write_figure(entrant.worth / entrant.truth);
    }
    if (competitor.truth_text != 0) {
        next() << "'";
        write_for(entrant, competitor, competitor.truth_text);
        out() << "' is ";
        entrant.truth == 0   ? out() << "false"
        : entrant.truth == 1 ? out() << "true"
                             : write_figure(entrant.truth) << " true";
    }
    if (entrant.plan_utility != 0) next() << "its plan adds ", write_figure(entrant.plan_utility);
    if (is_bored) next() << "its interest is ", write_figure(entrant.score / base);
    if (entrant.when_losing.node != kNoNode) next() << "its 'when losing' is under way";
}

}  // namespace gr
