// The part of inspect.h that tests a condition. A thinker of its own takes up the mind, under the
// condition's program, which has the cast's program as its first part.
#include "cast/handle.h"
#include "program/condition.h"

namespace gr {
namespace {

/// Reads the sensors that are on already. With a witness, a thinker switches on no others.
class Eavesdropper final : public Probe, public Witness {
public:
    explicit Eavesdropper(const Mind& mind) : agenda_(mind.agenda.get()) {}

    std::optional<Value> read(uint32_t /*lane*/, Value /*who*/, Id sensor, Value key) override {
        const Id row = agenda_ ? agenda_->sensors.find(sensor, key) : kNone;
        const Sensor* reading = row == kNone ? nullptr : &agenda_->sensors[row].payload;
        return reading && reading->answered ? reading->value : Value();
    }
    // Only a test may ask what has happened.
    bool recall(Inspection /*what*/, Symbol /*name*/, Id& /*cursor*/,
                std::span<Value> /*arguments*/) override {
        return false;
    }

private:
    const Agenda* agenda_;
};

}  // namespace
}  // namespace gr

void gr_destroy_condition(gr_condition* condition) { delete condition; }

bool gr_condition_fits(const gr_condition* condition, const gr_program* program) {
    return condition && program && condition->program.fingerprint == program->fingerprint;
}

gr_status gr_test_condition(gr_cast* cast, gr_entity who, const gr_condition* condition,
                            bool* holds) {
    if (!cast) return GR_BAD_ARGUMENT;
    if (const gr_status status = cast->check_character(who)) return status;
    if (!condition || !holds)
        return cast->fail(GR_BAD_ARGUMENT, "the condition, or the answer, is a null pointer");
    if (!gr_condition_fits(condition, cast->program.get()))
        return cast->fail(GR_BAD_ARGUMENT, "the condition was compiled with other scripts");
    gr::Mind& mind = cast->mind_of(who);
    const gr::Program& program = condition->program;
    const gr::Id routine = condition->routines[mind.role];
    if (routine == gr::kNone) {
        return cast->fail(GR_UNKNOWN_NAME, "the condition was not compiled for the role ",
                          program.symbols[program.roles[mind.role].name]);
    }

    gr::Array<gr::Value> frame(cast->heap);
    for (const gr_condition::Given& given : condition->givens) {
        if (given.entity.bits == 0) {
            frame.push(mind.need_knowledge().terms.make_text(given.text));
        } else {
            const bool is_possible = given.entity.bits <= gr::Value::kPayloadMask;
            frame.push(is_possible ? gr_cast::value_of(given.entity) : gr::Value());
        }
    }
    gr::Eavesdropper eavesdropper(mind);
    const gr::Setting& own = cast->core().setting();
    const gr::Setting setting{program, own.entities,  own.inputs,      own.beat,
                              false,   &eavesdropper, own.surroundings};
    gr::Outbox outbox(cast->heap);
    gr::Thinker thinker(cast->heap, setting, outbox, 0);
    thinker.attend({&mind, gr_cast::value_of(who)});
    const gr::Verdict verdict =
        thinker.ask(routine, frame.data(), cast->core().now(), false, &eavesdropper);
    if (verdict == gr::Verdict::Fault)
        return cast->fail(GR_SCRIPT_ERROR, thinker.evaluator().fault().view());
    *holds = verdict == gr::Verdict::Yes;
    return GR_OK;
}
