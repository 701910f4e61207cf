#include "rehearsal/players/repertoire.h"

#include <algorithm>
#include <cmath>

#include "greenroom/inspect.h"
#include "playing/controls.h"
#include "talking/speaker.h"

namespace greenroom::rehearsal {
namespace {

// So that a stand-in's dice are not those of any mind with the same seed.
constexpr uint64_t kStandInsStream = 0x7374616e64696e;
constexpr size_t kMostWordsLearnt = 64;
constexpr size_t kMostSuggestions = 1000;
// Most ways through a grammar never come to an end, and a player seldom types a long sentence.
constexpr int kShortSentence = 7;
constexpr int kLongSentence = 16;
constexpr int kTriesAtASentence = 8;

bool is_plain_line(const Landmark& landmark) {
    const std::string& name = landmark.name;
    return landmark.kind == GR_LANDMARK_LINE && name.size() > 2 && name.front() == '"' &&
           name.back() == '"' && name.find_first_of("{\\") == std::string::npos;
}

}  // namespace

Repertoire::Repertoire(const Casting& casting)
    : casting_(casting), random_{gr::combine(casting.seed, kStandInsStream)} {
    find_actions_and_goals();
    for (const Landmark& each : casting.programme.landmarks) {
        if (is_plain_line(each)) lines_.push_back(each.name.substr(1, each.name.size() - 2));
    }
}

// Of the goals, it has only the author's. Most of the standard library's are inner workings.
void Repertoire::find_actions_and_goals() {
    const gr_program* program = casting_.programme.program;
    const auto name_of = [&](std::string_view word) {
        return gr_find_name(program, std::string(word).c_str());
    };
    const tools::Controls controls(casting_.stage, casting_.me);
    for (const std::string_view action : controls.actions()) {
        if (action == "say") continue;
        const gr_declaration& it = *gr_find_declaration(program, name_of(action));
        (is_authors(it.place) ? authors_actions_ : standard_actions_)
            .push_back({it.name, {it.parameters, it.parameters + it.parameter_count}});
    }
    stage::Words goals = controls.goals();
    std::ranges::sort(goals);
    const gr_name role = casting_.stage.layout().members[casting_.me].kind;
    for (const std::string_view word : goals) {
        if (!casting_.programme.goals.contains(name_of(word))) continue;
        Signature& goal = goals_.emplace_back(Signature{name_of(word)});
        gr_parameter next{};
        while (gr_goal_parameter_at(program, role, goal.name, goal.parameters.size(), &next))
            goal.parameters.push_back(next);
    }
}

gr_time Repertoire::seconds(double least, double most) {
    return std::llround(between(least, most) * 10) * GR_SECOND / 10;
}

stage::Index Repertoire::nearest_or_any(const std::vector<stage::Index>& members) {
    if (members.empty()) return stage::kNobody;
    if (chance(0.5)) return one_of(members);
    const stage::World& world = casting_.stage.world();
    return *std::ranges::min_element(members, {}, [&](stage::Index who) {
        return distance(world[who].pose.position, world[casting_.me].pose.position);
    });
}

stage::Index Repertoire::someone() {
    const stage::Stage& stage = casting_.stage;
    std::vector<stage::Index> bodies;
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        if (who != casting_.me && stage.layout().members[who].has_body &&
            stage.world()[who].is_on_stage())
            bodies.push_back(who);
    }
    return nearest_or_any(bodies);
}

stage::Vec Repertoire::somewhere() {
    const stage::World& world = casting_.stage.world();
    const stage::Figure& figure = world.figures()[below(world.figures().size())];
    if (figure.is_on_stage() && chance(0.6))
        return figure.pose.position + stage::Vec{between(-1.5, 1.5), between(-1.5, 1.5)};
    return {between(0, world.terrain().size.x), between(0, world.terrain().size.y)};
}

std::optional<stage::Term> Repertoire::an_action() {
    return call_to(!authors_actions_.empty() && chance(0.7) ? authors_actions_ : standard_actions_);
}

std::optional<stage::Term> Repertoire::a_goal() { return call_to(goals_); }

std::optional<stage::Term> Repertoire::call_to(const std::vector<Signature>& signatures) {
    if (signatures.empty()) return std::nullopt;
    const Signature& signature = signatures[below(signatures.size())];
    stage::Term term{signature.name};
    for (const gr_parameter& parameter : signature.parameters) {
        if (parameter.optional) break;
        const std::optional<stage::Value> value = value_for(parameter);
        if (!value) return std::nullopt;
        term.arguments.push_back(*value);
    }
    return term;
}

std::optional<stage::Value> Repertoire::value_for(const gr_parameter& parameter) {
    switch (parameter.type) {
        case GR_BOOLEAN: return stage::Value::of(chance(0.5));
        case GR_NUMBER: return stage::Value::of(static_cast<double>(1 + below(5)));
        case GR_TIME: return stage::Value::of_time(seconds(0.2, 3));
        case GR_VECTOR: return stage::Value::of(somewhere());
        case GR_TEXT: return text_for(parameter.type_name);
        case GR_ENTITY: return member_for(parameter.type_name);
        default: return std::nullopt;
    }
}

// Members of enumerations are given as text.
std::optional<stage::Value> Repertoire::text_for(const char* type) {
    if (std::string_view(type) == "Text") return stage::Value::of_text(one_of(words_));
    const gr_program* program = casting_.programme.program;
    const gr_declaration* declared = gr_find_declaration(program, gr_find_name(program, type));
    if (declared == nullptr || declared->kind != GR_DECLARES_ENUMERATION ||
        declared->parameter_count == 0)
        return std::nullopt;
    return stage::Value::of_text(declared->parameters[below(declared->parameter_count)].name);
}

std::optional<stage::Value> Repertoire::member_for(const char* type) {
    const stage::Stage& stage = casting_.stage;
    std::vector<stage::Index> fitting;
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        if (who != casting_.me && stage.world()[who].is_on_stage() &&
            stage.company().is_of_type(who, type))
            fitting.push_back(who);
    }
    if (fitting.empty()) return std::nullopt;
    return stage::Value::of_member(nearest_or_any(fitting));
}

std::string Repertoire::a_sentence(stage::Index hearer) {
    const tools::Speaker speaker(casting_.stage, casting_.me);
    const int most_words = chance(0.9) ? kShortSentence : kLongSentence;
    for (int tries = 0; tries < kTriesAtASentence; ++tries) {
        std::string text;
        for (int words = 0; words <= most_words; ++words) {
            const gr_suggestions* next = speaker.suggest(hearer, text, kMostSuggestions);
            if (next == nullptr) return "";
            if (next->is_sentence && (next->count == 0 || words == most_words || chance(0.6)))
                return text.substr(0, text.find_last_not_of(' ') + 1);
            if (next->count == 0) break;
            text = next->items[below(next->count)].text;
        }
    }
    return "";
}

void Repertoire::learn(const std::string& word) {
    if (words_.size() < kMostWordsLearnt && std::ranges::count(words_, word) == 0)
        words_.push_back(word);
}

}  // namespace greenroom::rehearsal
