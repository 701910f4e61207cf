#include "playing/player.h"

#include <fmt/format.h>

#include <utility>

#include "playing/typing.h"
#include "stage/file/source.h"
#include "talking/speaker.h"

namespace greenroom::tools {

using stage::Mistake;

Player::Player(stage::Stage& stage, Viewpoint& viewpoint, Console& console,
               std::optional<InputLines> script)
    : stage_(stage),
      viewpoint_(viewpoint),
      console_(console),
      script_(std::move(script)),
      busy_until_(stage.now()) {
    if (!script_) {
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
        obey(*line);
    }
}

void Player::follow_script() {
    if (early_answer_ && stage_.offer_to(viewpoint_.me())) {
        obey("choose " + *std::exchange(early_answer_, std::nullopt));
    }
    while (!has_quit_ && !early_answer_ && stage_.now() >= busy_until_) {
        console_.flush();
        const std::optional<std::string> line = script_->next();
        if (!line) return;
        const std::string_view command = trimmed(*line);
        if (command.empty() || command.starts_with('#')) continue;
        viewpoint_.echo(command);
        obey(*line);
    }
}

void Player::finish() {
    keyboard_.reset();
    if (early_answer_) {
        viewpoint_.reply(fmt::format("No choice came for '{}' to answer.", *early_answer_));
    }
}

void Player::obey(std::string_view line) {
    constexpr size_t kMostRefusalsKept = 100;
    busy_until_ = stage_.now();
    try {
        if (line.size() > InputLines::kLongest)
            refuse(fmt::format("this line is over the limit of {} bytes", InputLines::kLongest));
        line = trimmed(line);
        if (!line.empty()) dispatch(line);
    } catch (const Mistake& mistake) {
        viewpoint_.reply(in_a_line(mistake));
        if (script_ && refusals_.size() < kMostRefusalsKept)
            refusals_.push_back(fmt::format("'{}': {}", line, mistake.message));
    }
}

void Player::dispatch(std::string_view line) {
    if (const stage::Source source(line); source.refusal()) throw Mistake(*source.refusal());
    const std::string_view verb = verb_of(line);
    const std::string_view rest = trimmed(line.substr(verb.size()));
    const bool is_scripts = has(controls().actions(), verb) || has(controls().goals(), verb);
    if (line == "quit") {
        has_quit_ = true;
    } else if (line == "help") {
        help();
    } else if (const auto answer = controls().answer_in(line)) {
        choose(*answer);
    } else if (verb == "wait") {
        wait(rest);
    } else if (verb == "take" && (line == verb || rest.starts_with("over") || !is_scripts) &&
               !controls().picks_an_option(line)) {
        take(rest);
    } else if (viewpoint_.me() == stage::kNobody) {
        refuse("you are no longer in the play", "you can 'wait', 'take' someone, or 'quit'");
    } else if (line == "draw") {
        viewpoint_.draw();
    } else if (line == "release" && controls().has_mind()) {
        release();
    } else if (line == "look") {
        viewpoint_.look();
    } else if (!controls().obey(line)) {
        guess(line, verb);
    }
}

// In a script, a capitalised line is the answer to a choice that is yet to come.
void Player::guess(std::string_view line, std::string_view verb) {
    stage::Words verbs = controls().verbs();
    verbs.insert(verbs.end(), {"look", "draw", "wait", "help", "quit"});
    if (controls().has_mind()) verbs.insert(verbs.end(), {"release", "take"});
    const bool is_capitalised = line.front() >= 'A' && line.front() <= 'Z';
    if (!is_capitalised) refuse_a_no_break_space(verb);
    const std::string help = stage::suggest(verb, verbs);
    const gr_program* program = stage_.company().program();
    const bool is_declared =
        gr_find_declaration(program, gr_find_name(program, std::string(verb).c_str())) != nullptr;
    const bool may_be_words =
        is_capitalised || (!is_declared && (help.empty() || verb.size() <= 2));
    if (may_be_words && line.size() > 1 && may_be_offered_a_choice() &&
        ((is_capitalised && !keyboard_) || stage_.offer_to(viewpoint_.me()))) {
        choose(line);
        return;
    }
    refuse(fmt::format("you cannot '{}'", verb), help.empty() ? "try 'help'" : help);
}

bool Player::may_be_offered_a_choice() const {
    return gr_find_name(stage_.company().program(), "offer") != 0;
}

void Player::choose(std::string_view answer) {
    const std::optional<stage::Offer> offer = stage_.offer_to(viewpoint_.me());
    if (!keyboard_ && may_be_offered_a_choice() && !offer) {
        early_answer_ = answer;
        return;
    }
    // The stage knows the options only as the script has them, and not as they are translated.
    const stage::Value words = stage::Value::of_text(std::string(trimmed(answer, "\"")));
    const size_t number = offer && !number_in(answer) ? viewpoint_.as_shown(*offer).find(words) : 0;
    controls().choose(number == 0 ? std::string(answer) : std::to_string(number));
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

void Player::wait(std::string_view length) {
    busy_until_ = stage_.now() + length_of_wait(length, "try 'wait 5s'");
}

void Player::help() {
    for (const char* line :
         {"    1, 2, ...    Choose. Some of the option's words will also do",
          "    say WORDS    Speak",
          "    go WHERE     Walk to a place, to someone, or to a point: go 3 4",
          "    look         See where you are, and what is there",
          "    draw         See it from above", "    take NAME    Play someone else",
          "    wait 5s      Let time pass", "    quit"}) {
        viewpoint_.reply(line);
    }
    if (has_talk(stage_.company().program()))
        viewpoint_.reply("    say to NAME WORDS, for someone other than the nearest");
    const bool can_move = has(controls().actions(), "move");
    if (can_move) viewpoint_.reply("    forward 2    Go straight ahead. 'stop' ends any movement");
    if (controls().has_mind()) {
        viewpoint_.reply("    release      Let the character carry on, until you 'take' it again");
        viewpoint_.reply(fmt::format(
            "Or give it a goal, and then any arguments{}.",
            stage::uses_movement(stage_.company().program())
                ? ", such as move_to, follow, find, flee_from, hide_from, hunt or wander"
                : ""));
    }
    viewpoint_.reply(fmt::format("Or name an action, and then any arguments: {}.",
                                 fmt::join(controls().actions(), ", ")));
}

}  // namespace greenroom::tools
