#include "playing/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>
#include <utility>

#include "problem.h"
#include "stage/file/lexer.h"
#include "stage/file/source.h"
#include "stage/file/typed.h"

namespace greenroom::tools {
namespace {

using stage::Mistake;
using stage::Value;

constexpr std::string_view kSpace = " \t\r";

std::string_view trimmed(std::string_view text, std::string_view padding = kSpace) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::string unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

std::optional<double> number_in(std::string_view text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number))
        return std::nullopt;
    return number;
}

// `3 4`, `3, 4` or `(3, 4)`.
std::optional<stage::Vec> point_in(std::string_view text) {
    text = trimmed(text, "() ");
    const size_t gap = std::min(text.find_first_of(", "), text.size());
    const auto x = number_in(text.substr(0, gap));
    const auto y = number_in(trimmed(text.substr(gap), ", "));
    return x && y ? std::optional(stage::Vec{*x, *y}) : std::nullopt;
}

Value option_in(std::string_view answer) {
    const auto number = number_in(answer);
    return number ? Value::of(*number) : Value::of_text(unquoted(answer));
}

[[noreturn]] void refuse(std::string message, std::string help = "") {
    throw Mistake{{}, std::move(message), std::move(help)};
}

}  // namespace

Player::Player(stage::Stage& stage, Viewpoint& viewpoint, Console& console, bool is_typing)
    : stage_(stage), viewpoint_(viewpoint), console_(console), busy_until_(stage.now()) {
    if (is_typing) {
        viewpoint_.reply("Type 'help' to see what you can do.");
        keyboard_.emplace(console);
    }
    for (const stage::Offer& offer : stage_.offers()) {  // From a save.
        if (offer.to == viewpoint_.me()) viewpoint_.show(offer);
    }
}

void Player::take_commands(std::chrono::steady_clock::time_point deadline) {
    if (!keyboard_) {
        follow_script();
        return;
    }
    while (!has_quit_) {
        const std::optional<std::string> line = keyboard_->read_until(deadline);
        has_quit_ = keyboard_->is_closed();
        if (!line) return;
        obey(trimmed(*line));
    }
}

void Player::follow_script() {
    if (early_answer_ && stage_.offer_to(viewpoint_.me())) {
        obey("choose " + *std::exchange(early_answer_, std::nullopt));
    }
    while (!has_quit_ && !early_answer_ && stage_.now() >= busy_until_ && std::cin.good()) {
        console_.flush();
        std::string line;
        for (char next = 0; std::cin.get(next) && next != '\n' && next != '\r';) line += next;
        const std::string_view command = trimmed(line);
        if (command.empty() || command.starts_with('#')) continue;
        viewpoint_.echo(command);
        obey(command);
    }
}

void Player::finish() {
    keyboard_.reset();
    if (early_answer_) {
        viewpoint_.reply(fmt::format("No choice came for '{}' to answer.", *early_answer_));
    }
}

void Player::obey(std::string_view line) {
    busy_until_ = stage_.now();
    try {
        if (!line.empty()) dispatch(line);
    } catch (const Mistake& mistake) {
        viewpoint_.reply(fmt::format("? {}{}{}", mistake.message, mistake.help.empty() ? "" : "; ",
                                     mistake.help));
    }
}

void Player::dispatch(std::string_view line) {
    if (const stage::Source source(line); source.refusal()) throw Mistake(*source.refusal());
    const std::string_view verb = line.substr(0, line.find_first_of(" \t("));
    const std::string_view rest = trimmed(line.substr(verb.size()));
    const stage::Words known = actions();
    const bool is_action = std::ranges::find(known, verb) != known.end();
    const std::optional<stage::Offer> offer = stage_.offer_to(viewpoint_.me());
    // An option may well be "go home". Only all of its words take it for a choice, though.
    const bool is_option = offer && std::ranges::find(offer->options, line) != offer->options.end();
    if (line == "quit") {
        has_quit_ = true;
    } else if (line == "help") {
        help();
    } else if (is_option || number_in(line) || line.starts_with('"')) {
        choose(line);
    } else if (verb == "wait") {
        wait(rest);
    } else if (viewpoint_.me() == stage::kNobody) {
        refuse("you are no longer in the play", "you can 'wait' or 'quit'");
    } else if (line == "look") {
        viewpoint_.look();
    } else if (verb == "choose" && !rest.empty()) {
        choose(rest);
    } else if (verb == "go") {
        go(rest);
    } else if (verb == "say" && !line.starts_with("say(")) {
        if (!is_action) refuse("nobody can hear you", "the scripts have no action 'say'");
        if (rest.empty()) refuse("say what?", "try 'say Hello'");
        if (offer && std::ranges::count(offer->options, unquoted(rest)) > 0) return choose(rest);
        perform({name("say"), {Value::of_text(unquoted(rest))}});
    } else if (is_action) {
        perform(stage::read_typed_action(stage_.company().program(), stage_.layout(), line));
    } else if (offer && line.size() > 1 && offer->find(option_in(line)) != 0) {
        choose(line);
    } else {
        guess(line, verb);
    }
}

// In a script, a capitalised line is the answer to a choice that is yet to come.
void Player::guess(std::string_view line, std::string_view verb) {
    stage::Words verbs = actions();
    verbs.insert(verbs.end(), {"choose", "go", "look", "wait", "help", "quit"});
    const bool is_capitalised = line.front() >= 'A' && line.front() <= 'Z';
    const std::string help = stage::suggest(verb, verbs);
    const bool is_declared =
        gr_find_declaration(stage_.company().program(), name(std::string(verb).c_str())) != nullptr;
    const bool may_be_words =
        is_capitalised || (!is_declared && (help.empty() || verb.size() <= 2));
    if (may_be_words && line.size() > 1 && name("offer") != 0 &&
        ((is_capitalised && !keyboard_) || stage_.offer_to(viewpoint_.me()))) {
        choose(line);
        return;
    }
    refuse(fmt::format("you cannot '{}'", verb), help.empty() ? "try 'help'" : help);
}

void Player::choose(std::string_view answer) {
    const std::optional<stage::Offer> offer = stage_.offer_to(viewpoint_.me());
    if (!offer) {
        if (keyboard_ || name("offer") == 0) refuse("there is nothing to choose just now");
        early_answer_ = answer;
    } else if (!stage_.choose(viewpoint_.me(), offer->find(option_in(answer)))) {
        refuse(fmt::format("'{}' does not pick out one option", answer),
               fmt::format("type a number from 1 to {}", offer->options.size()));
    }
}

void Player::go(std::string_view where) {
    const stage::Layout& layout = stage_.layout();
    const auto can = [this](const char* action) {
        return stage::body_action_for(stage_.company().program(), name(action)) != nullptr;
    };
    if (where.starts_with("to ")) where = trimmed(where.substr(3));
    std::optional<stage::Vec> point = point_in(where);
    if (point && !layout.terrain.contains(*point, 0)) {
        refuse("that is off the stage", fmt::format("it runs from 0 0 to {} {}",
                                                    layout.terrain.size.x, layout.terrain.size.y));
    }
    if (!point) {
        stage::Words names;
        for (stage::Index each = 0; each < layout.members.size(); ++each) {
            if (each != viewpoint_.me() && stage_.world()[each].is_on_stage()) {
                names.emplace_back(layout.members[each].name);
            }
        }
        if (std::ranges::find(names, where) == names.end()) {
            refuse(where.empty() ? "go where?" : fmt::format("there is no '{}' to go to", where),
                   suggest_one_of(where, names));
        }
        const stage::Index target = layout.find(where);
        if (layout.members[target].has_body && can("walk_up_to")) {
            perform({name("walk_up_to"), {Value::of_member(target)}});
            return;
        }
        point = stage_.world()[target].pose.position;
    }
    if (!can("navigate") && !can("slide")) refuse("the scripts have no 'navigate' or 'slide'");
    perform({name(can("navigate") ? "navigate" : "slide"), {Value::of(*point)}});
}

void Player::wait(std::string_view length) {
    const std::optional<gr_time> time = stage::parse_time(
        length.empty() ? "1s" : std::string(length) + (number_in(length) ? "s" : ""));
    if (!time || *time < 0) refuse(fmt::format("'{}' is not a time", length), "try 'wait 5s'");
    busy_until_ = stage_.now() + *time;
}

void Player::perform(const stage::Term& action) {
    if (!stage_.perform(viewpoint_.me(), action)) refuse("you cannot do that");
}

void Player::help() {
    for (const char* line : {"    1, 2, ...    Choose. Some of the option's words will also do",
                             "    say WORDS    Speak",
                             "    go WHERE     Walk to a place, to someone, or to a point: go 3 4",
                             "    look         See where you are, and what is there",
                             "    wait 5s      Let time pass", "    quit"}) {
        viewpoint_.reply(line);
    }
    viewpoint_.reply(
        fmt::format("Or name an action, and then any arguments: {}.", fmt::join(actions(), ", ")));
}

gr_name Player::name(const char* text) const {
    return gr_find_name(stage_.company().program(), text);
}

stage::Words Player::actions() const {
    const gr_program* program = stage_.company().program();
    stage::Words names;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        const stage::BodyAction* known = stage::body_action_for(program, each->name);
        if (each->kind == GR_ACTION &&
            (known == nullptr || !stage::is_direction(known->business))) {
            names.emplace_back(gr_name_text(program, each->name));
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace greenroom::tools
