#include "playing/controls.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "playing/typing.h"
#include "problem.h"
#include "stage/file/typed.h"
#include "talking/sayable.h"
#include "talking/speaker.h"

namespace greenroom::tools {
namespace {

using stage::Mistake;
using stage::Value;

std::string unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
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

stage::Layout handed_over(stage::Layout layout, const std::optional<std::string>& player) {
    if (!player) return layout;
    const stage::Index who = layout.find(*player);
    std::erase_if(layout.preferences, [who](const stage::Preference& it) { return it.who == who; });
    std::erase_if(layout.cues, [who](const stage::Cue& cue) {
        return cue.who == who && cue.stands_in_for_a_player();
    });
    return layout;
}

std::optional<std::string_view> Controls::answer_in(std::string_view line) const {
    const std::optional<stage::Offer> offer = stage_.offer_to(me_);
    // An option may well be "go home". Only all of its words take it for a choice, though.
    const bool is_option = offer && std::ranges::count(offer->options, line) > 0;
    if (is_option || number_in(line) || line.starts_with('"')) return line;
    const std::string_view verb = verb_of(line);
    if (verb != "choose" || line == verb) return std::nullopt;
    return trimmed(line.substr(verb.size()));
}

bool Controls::picks_an_option(std::string_view words) const {
    const std::optional<stage::Offer> offer = stage_.offer_to(me_);
    return offer && offer->find(option_in(words)) != 0;
}

bool Controls::obey(std::string_view line) {
    const std::string_view verb = verb_of(line);
    const std::string_view rest = trimmed(line.substr(verb.size()));
    const bool is_action = has(actions(), verb);
    const bool is_goal = has(goals(), verb);
    const bool is_scripts = is_action || is_goal;
    const std::optional<stage::Offer> offer = stage_.offer_to(me_);
    if (const auto answer = answer_in(line)) {
        choose(*answer);
    } else if (line == "stop" && !is_scripts && !offer) {
        stage_.halt(me_);
    } else if (verb == "forward" && !is_scripts && has(actions(), "move")) {
        step_forward(rest);
    } else if (verb == "go") {
        go(rest);
    } else if (verb == "say" && !line.starts_with("say(")) {
        say(rest);
    } else if (is_action) {
        perform(stage::read_typed_action(stage_.company().program(), stage_.layout(), line));
    } else if (is_goal) {
        command(stage::read_typed_goal(stage_.company().program(), stage_.layout(), line));
    } else if (line.size() > 1 && picks_an_option(line)) {
        choose(line);
    } else {
        return false;
    }
    return true;
}

void Controls::choose(std::string_view answer) {
    const std::optional<stage::Offer> offer = stage_.offer_to(me_);
    if (!offer) refuse("there is nothing to choose just now");
    if (!stage_.choose(me_, offer->find(option_in(answer)))) {
        refuse(fmt::format("'{}' does not pick out one option", answer),
               fmt::format("type a number from 1 to {}", offer->options.size()));
    }
}

void Controls::say(std::string_view words) {
    if (!has(actions(), "say")) refuse("nobody can hear you", "the scripts have no action 'say'");
    if (words.empty()) refuse("say what?", "try 'say Hello'");
    const std::optional<stage::Offer> offer = stage_.offer_to(me_);
    if (offer && std::ranges::count(offer->options, unquoted(words)) > 0) return choose(words);
    if (has_talk(stage_.company().program()) && say_to_someone(words)) return;
    perform({name("say"), {Value::of_text(unquoted(words))}});
}

// Returns false if nobody is named, and nobody who would answer is in earshot.
bool Controls::say_to_someone(std::string_view words) {
    Speaker speaker(stage_, me_);
    const std::vector<stage::Index> hearers = speaker.hearers();
    // A sentence may itself begin with "to", as an answer to "where?" does.
    const std::string_view rest = words.starts_with("to ") ? trimmed(words.substr(3)) : "";
    const std::string_view called = verb_of(rest);
    auto hearer = std::ranges::find(hearers, member_called(stage_.layout(), trimmed(called, ",:")));
    if (hearer != hearers.end() && called != rest) {
        words = trimmed(rest.substr(called.size()));
    } else {
        hearer = std::ranges::find_if(
            hearers, [this](stage::Index who) { return stage_.is_in_earshot(who, me_); });
    }
    if (hearer == hearers.end()) return false;
    check_is_in_control();
    speaker.say(*hearer, sayable(unquoted(words)));
    return true;
}

void Controls::go(std::string_view where) {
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
            if (each != me_ && stage_.world()[each].is_on_stage()) {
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
    for (const char* way : {"walk_to", "navigate", "slide"}) {
        if (can(way)) return void(perform({name(way), {Value::of(*point)}}));
    }
    refuse("the scripts have no 'walk_to' or 'slide'");
}

void Controls::step_forward(std::string_view metres) {
    const std::optional<double> length = metres.empty() ? 1 : number_in(metres);
    if (!length) refuse(fmt::format("'{}' is not a number of metres", metres), "try 'forward 2'");
    const stage::Pose& pose = stage_.world()[me_].pose;
    perform(
        {name("move"), {Value::of(pose.position + gr::space::towards(pose.heading) * *length)}});
}

void Controls::command(const stage::Term& goal) {
    check_is_in_control();
    if (const auto refusal = stage_.command(me_, goal)) refuse(*refusal);
}

void Controls::check_is_in_control() const {
    if (has_mind() && !stage_.is_avatar(me_)) {
        refuse("you are only watching", "type 'take' to take over again");
    }
}

void Controls::perform(const stage::Term& action) {
    check_is_in_control();
    if (!stage_.perform(me_, action)) refuse("you cannot do that");
}

gr_name Controls::name(const char* text) const {
    return gr_find_name(stage_.company().program(), text);
}

bool Controls::has_mind() const {
    return me_ != stage::kNobody && stage_.layout().members[me_].has_mind;
}

stage::Words Controls::goals() const {
    if (!has_mind()) return {};
    const gr_program* program = stage_.company().program();
    const gr_name role = stage_.layout().members[me_].kind;
    stage::Words names;
    for (gr_name goal = gr_next_goal(program, role, 0); goal != 0;
         goal = gr_next_goal(program, role, goal)) {
        names.emplace_back(gr_name_text(program, goal));
    }
    return names;
}

stage::Words Controls::actions() const {
    const gr_program* program = stage_.company().program();
    stage::Words names;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        const stage::BodyAction* known = stage::body_action_for(program, each->name);
        if (each->kind == GR_DECLARES_ACTION && !each->innate &&
            (known == nullptr || !stage::is_direction(known->business))) {
            names.emplace_back(gr_name_text(program, each->name));
        }
    }
    std::ranges::sort(names);
    return names;
}

stage::Words Controls::verbs() const {
    stage::Words all = actions();
    all.insert(all.end(), {"choose", "go"});
    if (has_mind()) all.insert(all.end(), {"forward", "stop"});
    std::ranges::copy(goals(), std::back_inserter(all));
    return all;
}

}  // namespace greenroom::tools
