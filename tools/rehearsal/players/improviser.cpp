#include "rehearsal/players/improviser.h"

#include <fmt/core.h>

#include <algorithm>

#include "playing/typing.h"
#include "talking/speaker.h"

namespace greenroom::rehearsal {
namespace {

// These three are as in the Studio, whose moves a stand-in makes.
constexpr double kEdgeMargin = 0.6;
constexpr double kNearEnough = 0.7;
constexpr gr_time kTimeToSetOff = 300 * GR_MILLISECOND;

constexpr gr_time kLongestWalk = 30 * GR_SECOND;
constexpr gr_time kBetweenLooksAtOffers = 100 * GR_MILLISECOND;
constexpr double kUsualGap = 2;

// Of `beside` or `beside 1.5`.
double gap_in(std::string_view blank) {
    return tools::number_in(blank.substr(blank.rfind(' ') + 1)).value_or(kUsualGap);
}

}  // namespace

void Improviser::act() {
    const gr_time now = stage().now();
    if (!stage().world()[me()].present) return;
    try {
        if (now % kBetweenLooksAtOffers == 0) see_to_any_offer();
        if (now < busy_until_ || stage().world()[me()].is_doing(stage::Verb::Jump)) return;
        if (walk_ && walks_on()) return;
        walk_.reset();
        if (steps_.empty()) think();
        const std::function<void()> step = std::move(steps_.front());
        steps_.pop_front();
        step();
    } catch (const stage::Mistake&) {
        walk_.reset();  // A player is told no, and tries something else.
    }
}

void Improviser::notice(const stage::Happening& happening) {
    const std::vector<stage::Value>& arguments = happening.action.arguments;
    if (happening.kind == stage::Happening::Kind::Acts && !arguments.empty() &&
        arguments[0].type == GR_TEXT)
        repertoire_.learn(arguments[0].text);
}

void Improviser::see_to_any_offer() {
    const std::optional<stage::Offer> offer = stage().offer_to(me());
    if (!offer || offer->options.empty()) return;
    const std::pair which(offer->from, offer->made);
    if (!answer_ || answer_->offer != which) {
        const gr_time due = stage().now() + repertoire_.seconds(0.3, 3);
        answer_ = Answer{which, answer_to(*offer), due};
    }
    if (answer_->number != 0 && stage().now() >= answer_->due)
        controls().choose(std::to_string(std::exchange(answer_, std::nullopt)->number));
}

void Improviser::break_off() {
    steps_.clear();
    walk_.reset();
    busy_until_ = 0;
}

void Improviser::then_wait(gr_time length) {
    then([this, length] { busy_until_ = stage().now() + length; });
}

void Improviser::then_walk_to(stage::Vec point) {
    then([this, point] { set_off(point); });
}

void Improviser::then_walk_up_to(stage::Index whom, double gap) {
    if (whom != stage::kNobody) then([this, whom, gap] { set_off(point_beside(whom, gap)); });
}

void Improviser::set_off(stage::Vec point) {
    walk_ = Walk{stage().world().terrain().keep_inside(point, kEdgeMargin),
                 stage().now() + kLongestWalk};
    stride();
}

void Improviser::stride() {
    busy_until_ = stage().now() + kTimeToSetOff;
    controls().obey(filled_in(casting_.programme.settings.go.value_or("go {to}"), me(), walk_->to));
}

// The production's own way of going may cover only so much, and is then repeated.
bool Improviser::walks_on() {
    if (stage().now() >= walk_->gives_up) return false;
    if (stage().has_command(me()) ||
        stage().world()[me()].act(stage::Part::Legs).verb != stage::Verb::None)
        return true;
    if (!casting_.programme.settings.go || distance(position_of(me()), walk_->to) < kNearEnough)
        return false;
    stride();
    return true;
}

void Improviser::then_do_something(stage::Index whom) {
    const std::vector<tools::Move>& moves = casting_.programme.settings.moves;
    if (!moves.empty() && repertoire_.chance(0.6)) {
        then_make(moves[repertoire_.below(moves.size())], whom);
        return;
    }
    then([this] {
        if (const auto goal = repertoire_.chance(0.4) ? repertoire_.a_goal() : std::nullopt) {
            controls().command(*goal);
        } else if (const auto action = repertoire_.an_action()) {
            controls().perform(*action);
        }
    });
}

void Improviser::then_make(const tools::Move& move, stage::Index whom) {
    const stage::Index target = whom == stage::kNobody ? me() : whom;
    const stage::Vec to = repertoire_.somewhere();
    for (const auto& step : move) {
        const std::string* line = std::get_if<std::string>(&step);
        if (line == nullptr) {
            then_wait(std::get<gr_time>(step));
        } else if (*line == "go {to}") {
            then_walk_to(to);
        } else if (line->starts_with("go {beside") && line->ends_with('}')) {
            then_walk_up_to(target, gap_in(tools::trimmed(*line, "}")));
        } else {
            then([this, line, target, to] { controls().obey(filled_in(*line, target, to)); });
        }
    }
}

void Improviser::then_speak_to(stage::Index whom) {
    then([this, whom] {
        const std::vector<std::string>& offered = casting_.programme.settings.sentences;
        if (!offered.empty() && repertoire_.chance(0.5)) {
            say(offered[repertoire_.below(offered.size())], whom);
            return;
        }
        const std::string sentence = whom == stage::kNobody ? "" : repertoire_.a_sentence(whom);
        say(sentence.empty() ? repertoire_.a_line() : sentence, whom);
    });
}

void Improviser::then_say(std::string words, stage::Index whom) {
    then([this, line = std::move(words), whom] { say(line, whom); });
}

void Improviser::say(const std::string& words, stage::Index whom) {
    const bool is_addressed =
        whom != stage::kNobody &&
        tools::answers_talk(casting_.programme.program, stage().layout().members[whom]);
    controls().say(
        is_addressed ? fmt::format("to {} {}", stage().layout().members[whom].name, words) : words);
}

stage::Vec Improviser::point_beside(stage::Index whom, double gap) const {
    const stage::Vec there = position_of(whom);
    const double apart = distance(there, position_of(me()));
    return apart == 0 ? there : between(there, position_of(me()), gap / apart);
}

std::string Improviser::text_for(stage::Vec point) const {
    const stage::Vec inside = stage().world().terrain().keep_inside(point, kEdgeMargin);
    return fmt::format("({:.2f}, {:.2f})", inside.x, inside.y);
}

std::string Improviser::filled_in(std::string line, stage::Index whom, stage::Vec to) const {
    for (size_t open = line.find('{'); open != std::string::npos; open = line.find('{', open + 1)) {
        const size_t close = line.find('}', open);
        if (close == std::string::npos) break;
        const std::string blank = line.substr(open + 1, close - open - 1);
        line.replace(open, close - open + 1,
                     blank == "who"    ? stage().layout().members[whom].name
                     : blank == "to"   ? text_for(to)
                     : blank == "here" ? text_for(position_of(me()))
                                       : text_for(point_beside(whom, gap_in(blank))));
    }
    return line;
}

}  // namespace greenroom::rehearsal
