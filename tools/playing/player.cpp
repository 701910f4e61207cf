#include "playing/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iostream>
#include <iterator>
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

bool has(const stage::Words& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

}  // namespace

std::optional<Mistake> objection_to_playing(std::string_view name, const stage::Layout& layout) {
    stage::Words names;
    for (const stage::Member& member : layout.members) {
        if (member.has_body && !member.is_written_out) names.emplace_back(member.name);
    }
    if (has(names, name)) return std::nullopt;
    return Mistake{{},
                   layout.find(name) == stage::kNobody
                       ? fmt::format("nobody is called '{}'", name)
                       : fmt::format("'{}' has no body, so it cannot be played", name),
                   names.empty() ? "add a line such as 'cast player: Body' to the stage file"
                                 : suggest_one_of(name, names)};
}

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
    const bool is_action = has(actions(), verb);
    const bool is_goal = has(goals(), verb);
    const bool is_scripts = is_action || is_goal;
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
    } else if (verb == "take" && (line == verb || rest.starts_with("over") || !is_scripts) &&
               !(offer && offer->find(option_in(line)) != 0)) {
        take(rest);
    } else if (viewpoint_.me() == stage::kNobody) {
        refuse("you are no longer in the play", "you can 'wait', 'take' someone, or 'quit'");
    } else if (line == "plan") {
        viewpoint_.draw();
    } else if (line == "release" && has_mind()) {
        release();
    } else if (line == "stop" && !is_scripts && !offer) {
        stage_.halt(viewpoint_.me());
    } else if (verb == "forward" && !is_scripts && has(actions(), "move")) {
        step_forward(rest);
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
    } else if (is_goal) {
        command(stage::read_typed_goal(stage_.company().program(), stage_.layout(), line));
    } else if (offer && line.size() > 1 && offer->find(option_in(line)) != 0) {
        choose(line);
    } else {
        guess(line, verb);
    }
}

// In a script, a capitalised line is the answer to a choice that is yet to come.
void Player::guess(std::string_view line, std::string_view verb) {
    stage::Words verbs = actions();
    verbs.insert(verbs.end(), {"choose", "go", "look", "plan", "wait", "help", "quit"});
    if (has_mind()) verbs.insert(verbs.end(), {"forward", "stop", "release", "take"});
    std::ranges::copy(goals(), std::back_inserter(verbs));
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
    const bool finds_its_way = has_mind() && stage::uses_movement(stage_.company().program());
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
        if (finds_its_way && layout.members[target].is_sensible()) {
            command({name("move_to"), {Value::of_member(target)}});
            return;
        }
        if (layout.members[target].has_body && can("walk_up_to")) {
            perform({name("walk_up_to"), {Value::of_member(target)}});
            return;
        }
        point = stage_.world()[target].pose.position;
    }
    if (finds_its_way) {
        command({name("move_to_point"), {Value::of(*point)}});
        return;
    }
    if (!can("navigate") && !can("slide")) refuse("the scripts have no 'navigate' or 'slide'");
    perform({name(can("navigate") ? "navigate" : "slide"), {Value::of(*point)}});
}

void Player::step_forward(std::string_view metres) {
    const std::optional<double> length = metres.empty() ? 1 : number_in(metres);
    if (!length) refuse(fmt::format("'{}' is not a number of metres", metres), "try 'forward 2'");
    const stage::Pose& pose = stage_.world()[viewpoint_.me()].pose;
    perform(
        {name("move"), {Value::of(pose.position + gr::space::towards(pose.heading) * *length)}});
}

void Player::take(std::string_view name) {
    if (name == "over" || name.starts_with("over ")) name = trimmed(name.substr(4));
    const stage::Index before = viewpoint_.me();
    if (name.empty() && before == stage::kNobody) refuse("take whom?", "try 'take NAME'");
    if (!name.empty()) {
        if (const auto objection = objection_to_playing(name, stage_.layout()))
            throw Mistake(*objection);
    }
    const stage::Index who = name.empty() ? before : stage_.layout().find(name);
    if (!stage_.world()[who].present) refuse(fmt::format("'{}' has left the play", name));
    if (who != before) {
        stage_.release(before);
        viewpoint_.become(std::string(name));
    }
    stage_.take_over(who);
    viewpoint_.reply(fmt::format("You are {}.", stage_.layout().members[who].name));
}

void Player::release() {
    stage_.release(viewpoint_.me());
    viewpoint_.reply(fmt::format("{} carries on, while you watch. Type 'take' to take over again.",
                                 stage_.layout().members[viewpoint_.me()].name));
}

void Player::command(const stage::Term& goal) {
    check_is_in_control();
    if (const auto refusal = stage_.command(viewpoint_.me(), goal)) refuse(*refusal);
}

void Player::check_is_in_control() const {
    if (has_mind() && !stage_.is_avatar(viewpoint_.me())) {
        refuse("you are only watching", "type 'take' to take over again");
    }
}

void Player::wait(std::string_view length) {
    const std::optional<gr_time> time = stage::parse_time(
        length.empty() ? "1s" : std::string(length) + (number_in(length) ? "s" : ""));
    if (!time || *time < 0) refuse(fmt::format("'{}' is not a time", length), "try 'wait 5s'");
    busy_until_ = stage_.now() + *time;
}

void Player::perform(const stage::Term& action) {
    check_is_in_control();
    if (!stage_.perform(viewpoint_.me(), action)) refuse("you cannot do that");
}

void Player::help() {
    for (const char* line :
         {"    1, 2, ...    Choose. Some of the option's words will also do",
          "    say WORDS    Speak",
          "    go WHERE     Walk to a place, to someone, or to a point: go 3 4",
          "    look         See where you are, and what is there",
          "    plan         See it from above", "    take NAME    Play someone else",
          "    wait 5s      Let time pass", "    quit"}) {
        viewpoint_.reply(line);
    }
    const bool can_move = has(actions(), "move");
    if (can_move) viewpoint_.reply("    forward 2    Go straight ahead. 'stop' ends any movement");
    if (has_mind()) {
        viewpoint_.reply("    release      Let the character carry on, until you 'take' it again");
        viewpoint_.reply(fmt::format(
            "Or give it a goal, and then any arguments{}.",
            stage::uses_movement(stage_.company().program())
                ? ", such as move_to, follow, find, flee_from, hide_from, hunt or wander"
                : ""));
    }
    viewpoint_.reply(
        fmt::format("Or name an action, and then any arguments: {}.", fmt::join(actions(), ", ")));
}

gr_name Player::name(const char* text) const {
    return gr_find_name(stage_.company().program(), text);
}

bool Player::has_mind() const {
    return viewpoint_.me() != stage::kNobody && stage_.layout().members[viewpoint_.me()].has_mind;
}

stage::Words Player::goals() const {
    if (!has_mind()) return {};
    const gr_program* program = stage_.company().program();
    const gr_name role = stage_.layout().members[viewpoint_.me()].kind;
    stage::Words names;
    for (gr_name goal = gr_next_goal(program, role, 0); goal != 0;
         goal = gr_next_goal(program, role, goal)) {
        names.emplace_back(gr_name_text(program, goal));
    }
    return names;
}

stage::Words Player::actions() const {
    const gr_program* program = stage_.company().program();
    stage::Words names;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        const stage::BodyAction* known = stage::body_action_for(program, each->name);
        if (each->kind == GR_ACTION && !each->innate &&
            (known == nullptr || !stage::is_direction(known->business))) {
            names.emplace_back(gr_name_text(program, each->name));
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace greenroom::tools
