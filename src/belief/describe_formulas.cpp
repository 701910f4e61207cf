// Writing a formula as a script would.
#include <array>

#include "belief/describe.h"
#include "belief/formulas.h"

namespace gr {
namespace {

enum class Binding : uint8_t { If, Or, And, Not, Comparison, Context, Sum, Product, Tightest };

Binding binding_of(Logic op) {
    switch (op) {
        case Logic::Implies: return Binding::If;
        case Logic::Or: return Binding::Or;
        case Logic::And: return Binding::And;
        case Logic::Not:
        case Logic::Unless:
        case Logic::Known: return Binding::Not;
        case Logic::Iff:
        case Logic::Is: return Binding::Comparison;
        case Logic::At:
        case Logic::Does:
        case Logic::Obeys:
        case Logic::Believes: return Binding::Context;
        case Logic::Add:
        case Logic::Subtract: return Binding::Sum;
        case Logic::Multiply:
        case Logic::Divide: return Binding::Product;
        default: return is_comparison(op) ? Binding::Comparison : Binding::Tightest;
    }
}

Binding tighter(Binding binding) { return static_cast<Binding>(static_cast<int>(binding) + 1); }

class FormulaWriter {
public:
    explicit FormulaWriter(const Describer& describer)
        : describer_(describer), terms_(*describer.terms), out_(describer.out) {}

    void write(Value formula, Binding least) {
        const Logic op = logic_of(terms_, formula);
        if (op == Logic::None) return write_constant(formula);
        // Said twice, it only means that something is believed.
        if (op == Logic::Unless && logic_of(terms_, part(formula, 0)) == Logic::Unless)
            return write(part(part(formula, 0), 0), least);
        if (op == Logic::Equal && part(formula, 1).is_boolean()) {
            if (!part(formula, 1).is_true()) out_ << "not ";
            return write(part(formula, 0), std::max(least, Binding::Not));
        }
        if (op == Logic::Believes &&
            type_of(terms_, describer_.program, formula).is(Type::Base::Boolean)) {
            out_ << "believes(";
            write(part(formula, 1), Binding::If);
            out_ << ", ";
            write(part(formula, 0), Binding::If);
            return void(out_ << ")");
        }
        const bool is_bracketed = binding_of(op) < least;
        out_ << (is_bracketed ? "(" : "");
        write_bare(formula, op);
        out_ << (is_bracketed ? ")" : "");
    }

private:
    std::span<const Value> parts(Value formula) const { return terms_.items(formula).subspan(1); }
    Value part(Value formula, size_t index) const {
        return index < parts(formula).size() ? parts(formula)[index] : Value();
    }

    void write_constant(Value constant) {
        if (terms_.kind(constant) == TermKind::Formula) return void(out_ << "unknown");
        describer_.value(constant);
    }

    void write_all(Value formula, size_t first, std::string_view between, Binding least) {
        for (size_t i = first; i < parts(formula).size(); ++i) {
            out_ << (i > first ? between : "");
            write(part(formula, i), least);
        }
    }

    void write_arguments(Value formula, size_t first) {
        if (parts(formula).size() <= first) return;
        out_ << "(";
        write_all(formula, first, ", ", Binding::If);
        out_ << ")";
    }

    void write_quantifier(Value formula, Logic op) {
        const Value body = part(formula, 0);
        const bool has_where = op == Logic::All && logic_of(terms_, body) == Logic::Implies;
        out_ << (op == Logic::All ? "all " : "some ");
        write_all(formula, 1, ", ", Binding::Tightest);
        out_ << " (";
        write(has_where ? part(body, 1) : body, Binding::If);
        if (has_where) out_ << " where ", write(part(body, 0), Binding::Or);
        out_ << ")";
    }

    void write_pair(Value first, std::string_view between, Value second, Binding least) {
        write(first, least);
        out_ << between;
        write(second, least);
    }

    void write_bare(Value formula, Logic op) {
        constexpr auto kSigns = std::to_array<std::string_view>(
            {" == ", " != ", " < ", " <= ", " > ", " >= ", " + ", " - ", " * ", " / ", " is ",
             " at ", " according to "});
        const Value a = part(formula, 0);
        const Value b = part(formula, 1);
        const Binding binding = binding_of(op);
        switch (op) {
            case Logic::Does:
                write_pair(b, " does ", a, Binding::Tightest);
                return write_arguments(formula, 2);
            case Logic::Obeys: return write_pair(b, " does ", a, Binding::Tightest);
            case Logic::Variable: return write_constant(a);
            case Logic::Now: return void(out_ << "now");
            case Logic::Quoted: out_ << "that "; return write(a, Binding::Not);
            case Logic::Not:
            case Logic::Unless:
            case Logic::Known:
                out_ << (op == Logic::Known ? "known " : "not ");
                return write(logic_of(terms_, a) == Logic::Quoted ? part(a, 0) : a,
                             Binding::Context);
            case Logic::And:
            case Logic::Or:
                if (parts(formula).empty()) out_ << (op == Logic::And ? "true" : "false");
                return write_all(formula, 0, op == Logic::And ? " and " : " or ", binding);
            case Logic::Implies: return write_pair(b, " if ", a, Binding::Or);
            case Logic::Iff: return write_pair(a, " == ", b, Binding::Context);
            case Logic::All:
            case Logic::Any: return write_quantifier(formula, op);
            case Logic::Witness:
                write(b, Binding::Tightest);
                out_ << "#";
                write_constant(a);
                return write_arguments(formula, 3);
            default: break;
        }
        if (op < Logic::Equal || op > Logic::Believes) {
            write(a, Binding::If);
            return write_arguments(formula, 1);
        }
        write(a, binding == Binding::Comparison ? Binding::Context : binding);
        out_ << kSigns[static_cast<size_t>(op) - static_cast<size_t>(Logic::Equal)];
        write(b, tighter(binding));
    }

    const Describer& describer_;
    const Terms& terms_;
    TextBuilder& out_;
};

}  // namespace

void Describer::formula(Value item) const { FormulaWriter(*this).write(item, Binding::If); }

}  // namespace gr
