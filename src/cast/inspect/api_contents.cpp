// The part of inspect.h that goes through what a mind holds: sensors, variables and beliefs.
#include "cast/inspect/variables.h"
#include "cast/inspect/visiting.h"
#include "cast/why/phrasebook.h"
#include "program/standard.h"

namespace gr {
namespace {

/// Hands one mind's values to the game, an item at a time.
class Contents {
public:
    Contents(gr_cast& cast, gr_entity who)
        : cast_(cast.core()),
          program_(cast_.program()),
          mind_(cast.mind_of(who)),
          exporter_(cast.fact_exporter) {}

    void show_sensors(Audience<gr_sensor>& audience) {
        if (!mind_.agenda) return;
        const Table<Sensor>& sensors = mind_.agenda->sensors;
        for (Id row = 0; row < sensors.id_limit(); ++row) {
            if (sensors[row].relation == kNone) continue;
            const Relation& relation = program_.relations[sensors[row].relation];
            const Sensor& sensor = sensors[row].payload;
            if (relation.is_claim() ? sensor.holders == 0 : !sensor.switched_on) continue;
            const bool is_answered = relation.is_claim() ? sensor.value.is_true() : sensor.answered;
            const Key key = relation.arity() < 2 || mind_.terms()
                                ? parts_in(mind_.terms(), sensors[row].key, relation.arity())
                                : Key();
            audience.show({term_of(relation.name, key),
                           value_of(is_answered ? sensor.value : Value()), is_answered,
                           relation.is_claim()});
        }
    }

    void show_variables(Audience<gr_variable>& audience) {
        for (const Role::Member& member : program_.roles[mind_.role].members) {
            if (member.variable == kNone) continue;
            const Variable& variable = program_.variables[member.variable];
            if (variable.result.is(Type::Base::Timer) || is_backstage(program_, variable.place))
                continue;
            const Value* cells = mind_.cells.data();
            const Value* ends = cells + variable.bounds_cell();
            const gr_bounds bounds = variable.bounded && ends[0].is_number() && ends[1].is_number()
                                         ? gr_bounds{true, ends[0].as_number(), ends[1].as_number()}
                                         : gr_bounds{};
            for_each_key(program_, mind_, variable, [&](Key key, Belief written) {
                audience.show({term_of(variable.name, key),
                               value_of(value_at(cast_.now(), variable, cells, written)), bounds,
                               program_.place(variable.place), variable.shown,
                               variable.is_parameter});
            });
        }
    }

    void show_beliefs(Audience<gr_belief>& audience) {
        if (!mind_.knowledge) return;
        const Facts& facts = mind_.knowledge->facts;
        for (Id id = 0; id < program_.relations.size(); ++id) {
            const Relation& fact = program_.relations[id];
            if (facts.count(id) == 0 || !is_authors(fact)) continue;
            for (Id row = facts.first(id); row != kNone && audience.is_listening();
                 row = facts.next(row)) {
                const Value basis = facts[row].basis;
                audience.show(
                    {term_of(fact.name, facts.key(row)),
                     value_of(facts.value(row)),
                     source_of(facts[row]),
                     {basis.is_entity() ? basis.handle() : 0},
                     facts[row].since,
                     fact.dispute != kNone && facts.find(fact.dispute, facts.key(row)) != kNone});
            }
        }
    }

private:
    /// Begins an item.
    gr_term term_of(Symbol name, Key key) {
        exporter_.reset(cast_, mind_.terms());
        return {program_.names.of(name), static_cast<uint32_t>(key.size()), exporter_.convert(key)};
    }

    gr_value value_of(Value value) {
        gr_value result{};
        exporter_.convert(value, result);
        return result;
    }

    bool is_authors(const Relation& fact) const {
        return fact.form == Relation::Form::Fact && !fact.is_bookkeeping() &&
               !program_.symbols[fact.name].starts_with(gr::kLibraryPrefix);
    }

    gr_belief_source source_of(const Facts::Row& row) const {
        if (row.is_concluded()) return GR_SOURCE_CONCLUDED;
        if (row.basis.is_entity()) return GR_SOURCE_TOLD;
        if (row.step() == kNone) return GR_SOURCE_PERCEIVED;
        return std::ranges::count(program_.roles[mind_.role].first_steps, row.step()) > 0
                   ? GR_SOURCE_INITIAL
                   : GR_SOURCE_BELIEVED;
    }

    const Cast& cast_;
    const Program& program_;
    const Mind& mind_;
    Exporter& exporter_;
};

}  // namespace
}  // namespace gr

gr_status gr_for_each_sensor(gr_cast* cast, gr_entity who, gr_visit_sensor visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_sensor>& audience) {
        gr::Contents(*cast, who).show_sensors(audience);
    });
}

gr_status gr_for_each_variable(gr_cast* cast, gr_entity who, gr_visit_variable visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_variable>& audience) {
        gr::Contents(*cast, who).show_variables(audience);
    });
}

gr_status gr_for_each_belief(gr_cast* cast, gr_entity who, gr_visit_belief visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_belief>& audience) {
        gr::Contents(*cast, who).show_beliefs(audience);
    });
}

gr_name gr_lineage_at(const gr_program* program, gr_name kind, size_t index) {
    const gr::Id id = program ? program->meaning_of(kind).kind : gr::kNone;
    if (id == gr::kNone) return 0;
    // A kind has more ancestors than any of its ancestors has.
    const std::vector<gr::Id>& all = program->kinds[id].ancestors;
    const auto rank = [program](gr::Id each) {
        return std::pair(program->kinds[each].ancestors.size(), each);
    };
    for (const gr::Id each : all) {
        const auto nearer =
            std::ranges::count_if(all, [&](gr::Id it) { return rank(it) > rank(each); });
        if (static_cast<size_t>(nearer) == index)
            return program->names.of(program->kinds[each].name);
    }
    return 0;
}
