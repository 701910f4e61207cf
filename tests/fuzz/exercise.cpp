#include "fuzz/exercise.h"

#include <array>
#include <deque>
#include <vector>

#include "base/random.h"
#include "program/program.h"

namespace fuzz {
namespace {

// These keep one input to milliseconds, even under the sanitizers.
constexpr size_t kMostEntities = 8;
constexpr int kSteps = 12;
constexpr uint64_t kBudget = 250;
constexpr int kMostAnswers = 64;

// It looks inside the program, because the API does not list a role's goals and variables.
class Game {
public:
    Game(gr_cast* cast, uint64_t seed) : cast_(cast), program_(*gr_program_of(cast)), dice_{seed} {
        for (gr_entity next = gr_next_entity(cast, {});
             next.bits != 0 && entities_.size() < kMostEntities; next = gr_next_entity(cast, next))
            entities_.push_back(next);
    }

    void populate() {
        const size_t count = std::min(kMostEntities, program_.kinds.size());
        const size_t first = below(program_.kinds.size());
        for (size_t i = 0; i < count; ++i) {
            const gr::Kind& kind = program_.kinds[(first + i) % program_.kinds.size()];
            gr_reserve(cast_, program_.names.of(kind.name), i % 2 ? "someone" : nullptr,
                       &entities_.emplace_back());
        }
        for (const gr_entity who : entities_) {
            const gr::Role* role = role_of(who);
            if (!role) continue;
            std::vector<gr_argument> arguments;
            for (const gr::Parameter& parameter : role->parameters) {
                if (parameter.optional && below(2)) continue;
                arguments.push_back({program_.names.of(parameter.name), value(parameter.type)});
            }
            gr_spawn_reserved(cast_, who, arguments.data(), arguments.size());
        }
    }

    uint64_t play() {
        constexpr std::array kLengths{gr_time{0}, 30 * GR_MILLISECOND, 400 * GR_MILLISECOND,
                                      2 * GR_SECOND};
        for (int step = 0; step < kSteps; ++step) {
            for (const gr_entity who : entities_) prompt(who);
            if (step == kSteps - 3 && !entities_.empty()) gr_despawn(cast_, any(entities_));
            gr_step(cast_, any(kLengths), kBudget);
            for (int count = 0; const gr_output* output = gr_next_output(cast_); ++count) {
                note(*output);
                if (count < kMostAnswers) answer(*output);
            }
            lists_.clear();
        }
        for (const gr_entity who : entities_) question(who);
        return gr::combine(heard_, gr_hash(cast_));
    }

private:
    size_t below(size_t count) { return dice_.below(static_cast<uint32_t>(count)); }
    template <typename Items>
    const typename Items::value_type& any(const Items& items) {
        return items[below(items.size())];
    }
    double small_number() { return static_cast<double>(below(5)) - 1; }
    gr_time soon() { return gr_now(cast_) + static_cast<gr_time>(below(3)) * 150 * GR_MILLISECOND; }

    gr::Id kind_of(gr_entity who) const {
        return program_.meaning_of(gr_entity_kind(cast_, who)).kind;
    }
    const gr::Role* role_of(gr_entity who) const {
        const gr::Id kind = kind_of(who);
        if (kind == gr::kNone || program_.kinds[kind].role == gr::kNone) return nullptr;
        return &program_.roles[program_.kinds[kind].role];
    }

    gr_value entity(gr::Id wanted) {
        for (size_t i = 0, first = below(entities_.size()); i < entities_.size(); ++i) {
            const gr_entity who = entities_[(first + i) % entities_.size()];
            if (kind_of(who) == gr::kNone || program_.is_kind_of(kind_of(who), wanted))
                return greenroom::entity(who);
        }
        return greenroom::unknown();
    }

    gr_value value(gr::Type type) {
        using enum gr::Type::Base;
        if (type.lists > 0) {
            std::vector<gr_value>& items = lists_.emplace_back(below(type.lists > 2 ? 2 : 4));
            for (gr_value& item : items) item = value(type.item());
            return greenroom::list(items);
        }
        switch (type.base) {
            case Boolean: return greenroom::boolean(below(2));
            case Number: return greenroom::number(small_number());
            case Timespan: return greenroom::time(static_cast<gr_time>(below(3)) * GR_SECOND);
            case Text: return greenroom::text(below(2) ? "failed" : "words of the game's own");
            case Vector: return greenroom::vector({small_number(), small_number(), 0});
            case Entity: return entity(type.id);
            case Enumeration: {
                const std::vector<gr::Symbol>& members = program_.enumerations[type.id].members;
                return greenroom::text(members.empty() ? ""
                                                       : program_.symbols[any(members)].c_str());
            }
            default: return greenroom::unknown();
        }
    }

    gr_term term(const gr::Signature& signature) {
        std::vector<gr_value>& arguments = lists_.emplace_back();
        for (const gr::Parameter& parameter : signature.parameters)
            arguments.push_back(value(parameter.type));
        return greenroom::term(program_.names.of(signature.name), arguments);
    }

    void prompt(gr_entity who) {
        const gr::Role* role = role_of(who);
        if (!role) return;
        if (!role->members.empty()) use_member(who, any(role->members));
        if (!program_.relations.empty()) tell(who, any(program_.relations));
    }

    void use_member(gr_entity who, const gr::Role::Member& member) {
        if (member.goal != gr::kNone) {
            const gr_term goal = term(program_.goals[member.goal]);
            const double priority = small_number();
            below(5) ? gr_add_goal(cast_, who, goal, priority, 0, soon())
                     : gr_drop_goal(cast_, who, goal, soon());
            return;
        }
        const gr_term variable = term(program_.variables[member.variable]);
        gr_value given = value(program_.variables[member.variable].result);
        gr_set_variable(cast_, who, variable, &given, soon());
        if (gr_get_variable(cast_, who, variable, &given) == GR_OK) note(given);
    }

    void tell(gr_entity who, const gr::Relation& relation) {
        const gr_term about = term(relation);
        const gr_value given = value(relation.result);
        switch (relation.form) {
            case gr::Relation::Form::Event: gr_notify(cast_, who, about, soon()); break;
            case gr::Relation::Form::Sensor:
                gr_set_sensor(cast_, who, about, &given, soon());
                break;
            default:
                below(4) ? gr_believe(cast_, who, about, &given, soon())
                         : gr_forget(cast_, who, about, soon());
        }
    }

    void answer(const gr_output& output) {
        const gr::Meaning meaning = program_.meaning_of(output.term.name);
        if (output.kind == GR_SENSOR_ON) {
            const gr_value reading = value(program_.relations[meaning.relation].result);
            gr_set_sensor(cast_, output.who, output.term, &reading, soon());
        } else if (output.kind == GR_ACTION_START) {
            const gr_value result = value(program_.actions[meaning.action].result);
            gr_report(cast_, output.who, output.ticket, below(2) ? GR_NEARLY_DONE : GR_STARTED,
                      nullptr, GR_NOW);
            below(5) ? gr_report(cast_, output.who, output.ticket, GR_DONE, &result, soon())
                     : gr_report(cast_, output.who, output.ticket, GR_FAILED, nullptr, soon());
        }
    }

    void question(gr_entity who) {
        const gr::Role* role = role_of(who);
        if (!role) return;
        const gr::Symbol member = role->members.empty() ? 0 : any(role->members).name;
        const gr::Symbol action = program_.actions.empty() ? 0 : any(program_.actions).name;
        for (const gr::Symbol about : {gr::Symbol{0}, member, action}) {
            if (gr_why(cast_, who, program_.names.of(about)) != GR_OK) continue;
            for (size_t i = 0; const gr_reason* reason = gr_reason_at(cast_, i); ++i) {
                for (const gr_value& argument : greenroom::arguments(reason->term)) note(argument);
                note(reason->text);
                note(reason->place.path);
            }
        }
    }

    // Reading all that a game could lets the sanitizers see any bad pointer.
    void note(std::string_view text) { heard_ = gr::combine(heard_, gr::hash_text(text)); }
    void note(const gr_value& given) { note(greenroom::format(cast_, given)); }
    void note(const gr_output& output) {
        for (const uint64_t number : std::initializer_list<uint64_t>{
                 output.kind, static_cast<uint64_t>(output.time), output.who.bits, output.ticket,
                 output.after, output.place.line, output.place.column})
            heard_ = gr::combine(heard_, number);
        note(gr_name_text(&program_, output.term.name));
        for (const gr_value& argument : greenroom::arguments(output.term)) note(argument);
        if (output.value.type != GR_UNKNOWN) note(output.value);
        note(output.text);
        note(output.place.path);
    }

    gr_cast* cast_;
    const gr_program& program_;
    gr::Random dice_;
    std::vector<gr_entity> entities_;
    std::deque<std::vector<gr_value>> lists_;
    uint64_t heard_ = 0;
};

}  // namespace

greenroom::Cast populated_cast(const gr_program* program, uint64_t seed) {
    gr_cast_options options = gr_default_cast_options();
    options.seed = seed;
    options.trace = seed % 2 == 1;
    greenroom::Cast cast = greenroom::make_cast(program, options);
    Game(cast.get(), seed).populate();
    return cast;
}

uint64_t exercise(gr_cast* cast, uint64_t seed) { return Game(cast, seed).play(); }

}  // namespace fuzz
