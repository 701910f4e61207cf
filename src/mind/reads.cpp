#include "mind/reads.h"

namespace gr {
namespace {

// Functions may call each other in a circle.
constexpr int kMostInstructions = 1000;

bool search_code(const Program& program, Id routine, Id relation, const Variable* variable,
                 int& fuel) {
    const Operand cell =
        variable ? Operand::in(Space::Variable, variable->cell, variable->read_bit) : Operand{};
    Id furthest = program.routines[routine].entry;
    for (Id at = furthest; at < program.code.size() && --fuel > 0; ++at) {
        const Instruction& code = program.code[at];
        const bool searches = code.op == Op::NextFact || code.op == Op::NextEvent;
        const Id read = searches ? code.a.bits : code.op == Op::Fact ? code.target : kNone;
        if (read != kNone && relation != kNone &&
            (read == relation || read == program.relations[relation].episodes))
            return true;
        if (variable && (code.op == Op::Variable || code.op == Op::Crossing
                             ? &program.variables[code.target] == variable
                             : code.a.bits == cell.bits || code.b.bits == cell.bits)) {
            return true;
        }
        if (code.op == Op::Call && search_code(program, code.target, relation, variable, fuel))
            return true;
        if (code.op >= Op::Jump && code.op <= Op::NextSeen)
            furthest = std::max(furthest, code.target);
        if ((code.op == Op::Return || code.op == Op::Stop) && at >= furthest) break;
    }
    return false;
}

}  // namespace

bool reads(const Program& program, Id routine, Id relation, const Variable* variable) {
    int fuel = kMostInstructions;
    return search_code(program, routine, relation, variable, fuel);
}

}  // namespace gr
