// Quoting names. A function of one line is written out in full, so that proofs and plans can see
// into it. Whatever else cannot be said in a formula is attached to it, as code to be called.
#include <set>

#include "compiler/emitter.h"
#include "compiler/limits.h"
#include "compiler/quoter.h"
#include "compiler/sugar.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;

// Each level may use the next many times over.
constexpr size_t kDeepestWritingOut = 6;

bool is_bare_name(const syntax::Expression& expression) {
    return expression.kind == Written::Pattern ||
           (expression.kind == Written::Call && !expression.has_brackets &&
            !expression.is_disputed);
}

bool has_where(const syntax::Expression& call) {
    return std::ranges::count(call.items, Written::Where, &syntax::Expression::kind) > 0;
}

}  // namespace

const Quoter::Named* Quoter::find_named(const Expression& expression) const {
    const std::vector<Named>& names = frames_.back().names;
    const auto found = std::find_if(names.rbegin(), names.rend(), [&](const Named& each) {
        return each.name == expression.name.text;
    });
    if (!is_bare_name(expression) || found == names.rend()) return nullptr;
    compilation_.note(expression.name, {found->name});
    return &*found;
}

bool Quoter::is_plain(const Expression& expression) {
    if (find_named(expression)) return false;
    if (is_bare_name(expression) && checker().find_local(expression.name.text)) return true;
    if (expression.kind == Written::Call) {
        const Found found = checker().look_up(expression.name);
        constexpr Effects kChanging = effect::kState | effect::kClock;
        const auto is = [&](std::string_view name) { return expression.name.text == name; };
        const bool varies =
            found.kind == Found::Kind::Function ? (found.function->effects & kChanging) != 0
            : found.kind == Found::Kind::Variable
                ? !compilation_.program.variables[found.id].is_parameter
            : found.kind == Found::Kind::Nothing
                ? is("now") || is("believes") || is("holds") || is("has_mind") || is("priority") ||
                      is("importance")
                : found.kind == Found::Kind::Fact || found.kind == Found::Kind::Sensor;
        if (varies) return false;
    }
    switch (expression.kind) {
        case Written::Self: return !doer_;
        case Written::Where:
        case Written::That:
        case Written::Context:
        case Written::Does:
        case Written::Can:
        case Written::Utility:
        case Written::Inspect:
        case Written::Recalls: return false;
        default:
            return std::ranges::all_of(expression.items,
                                       [this](const Expression& item) { return is_plain(item); });
    }
}

Quoter::Piece Quoter::call(const Expression& expression, Type hint) {
    if (is_plain(expression)) return plain(expression, hint);
    const Found found = checker().look_up(expression.name);
    const std::string_view name = found.kind == Found::Kind::Nothing ? expression.name.text : "";
    const std::vector<Expression>& items = expression.items;
    if (expression.is_disputed) return attached(expression, hint);
    if (name == "now" && items.empty()) return {built(Logic::Now, expression.span, {}), kTime};
    if (name == "believes") {
        if (items.size() == 2)
            return in_context(items[1], items[0], Logic::Believes, expression.span);
        return {checker().error(Code::Arguments, expression.span,
                                "'believes' takes someone, and what they believe",
                                "write it like believes(ann, owner(axe) == bob)"),
                kAny};
    }
    if (name == "holds" && items.size() == 1) return {statement(items[0]), kBoolean};
    if ((name == "all" || name == "any") && items.size() == 1 && has_where(expression))
        return quantifier(expression);
    if (found.kind == Found::Kind::Fact) {
        // A name may be both a fact and a member of an enumeration.
        const bool is_member = !expression.has_brackets && !found.callee.parameters.empty();
        return is_member ? plain(expression, hint) : fact(expression, found);
    }
    if (std::optional<Piece> whole = written_out(expression, found)) return std::move(*whole);
    return has_where(expression) ? attached(expression, hint)
                                 : attached_call(expression, found, hint);
}

std::vector<Typed> Quoter::arguments(const Expression& call, const Callee& callee) {
    const Expressions given = checker().match(call, callee, true);
    std::vector<Typed> result;
    for (size_t i = 0; i < given.size(); ++i) {
        result.push_back(given[i] ? typed_as(*given[i], callee.parameters[i].type)
                                  : checker().fallback(callee, i, call.span));
    }
    return result;
}

Quoter::Piece Quoter::fact(const Expression& expression, const Found& found) {
    std::vector<Typed> parts = items_of(symbol(found.callee.name, expression.span));
    for (Typed& argument : arguments(expression, found.callee))
        parts.push_back(std::move(argument));
    Relation& relation = compilation_.program.relations[found.id];
    relation.keeps_history |= is_in_context_ && !is_of_logic(relation.innate);
    return {built(Logic::Fact, expression.span, std::move(parts)), relation.result};
}

std::optional<Quoter::Piece> Quoter::written_out(const Expression& call, const Found& found) {
    const syntax::Function* source = found.function ? found.function->source : nullptr;
    if (!source || source->is_fuzzy || !found.function->finished ||
        found.function->body.is_broken() || source->body.size() != 1 ||
        source->body[0].kind != syntax::Statement::Kind::Return ||
        frames_.size() > kDeepestWritingOut ||
        std::ranges::count(frames_, source, &Frame::function) > 0)
        return std::nullopt;
    const Expression& body = *source->body[0].value;
    if (body.kind == Written::If || (found.function->effects & effect::kRandom))
        return std::nullopt;

    std::vector<Named> parameters;
    for (Typed& argument : arguments(call, found.callee)) {
        const size_t i = parameters.size();
        parameters.push_back({source->parameters[i].name.text,
                              {std::move(argument), found.callee.parameters[i].type}});
    }
    Checker there(scope_, found.callee.origin, checker().temporaries_);
    frames_.push_back({&there, std::move(parameters), source});
    // It means what it would in a script.
    const bool was_classical = std::exchange(is_classical_, false);
    Piece whole = closed(body);
    is_classical_ = was_classical;
    frames_.pop_back();
    checker().temporaries_ = there.temporaries_;
    return Piece{std::move(whole.code), found.function->signature.result};
}

// Its arguments stay in the formula, where they can be facts and variables.
Quoter::Piece Quoter::attached_call(const Expression& call, const Found& found, Type hint) {
    Expression body = call;
    std::vector<Named> parameters;
    const Expressions given =
        found.callee.name.empty() ? Expressions() : checker().match(call, found.callee, true);
    for (size_t i = 0; i < std::min(call.items.size(), limits::kParameters); ++i) {
        const Expression& argument = call.items[i];
        const size_t position = std::ranges::find(given, &argument) - given.begin();
        const std::string_view name =
            compilation_.program.symbols[compilation_.symbol(fmt::format("argument {}", i))];
        const bool is_typed = position < given.size();
        const Type type = is_typed ? found.callee.parameters[position].type : kAny;
        parameters.push_back(
            {name, is_typed ? Piece{typed_as(argument, type), type} : quote(argument, kAny)});
        body.items[i] = Sugar{argument.span}.name(name);
        body.items[i].label = argument.label;
    }
    return attach(call.name.text, body, std::move(parameters), hint);
}

Quoter::Piece Quoter::attached(const Expression& expression, Type hint) {
    Expressions names;
    list_names(expression, names);
    if (names.size() > limits::kParameters)
        return {checker().error(Code::Limit, expression.span, "there are too many names here"),
                kAny};
    std::vector<Named> parameters;
    for (const Expression* name : names)
        parameters.push_back({name->name.text, quote(*name, kAny)});
    return attach(expression.span.text(), expression, std::move(parameters), hint);
}

void Quoter::list_names(const Expression& expression, Expressions& names) {
    const auto is_same = [&](const Expression* other) {
        return other->name.text == expression.name.text;
    };
    if (is_bare_name(expression) && std::ranges::none_of(names, is_same) &&
        (find_named(expression) || checker().find_local(expression.name.text)))
        names.push_back(&expression);
    for (const Expression& item : expression.items) list_names(item, names);
}

Quoter::Piece Quoter::attach(std::string_view name, const Expression& body,
                             std::vector<Named> parameters, Type hint) {
    Checker there(scope_, checker().origin_);
    std::string key = fmt::format("{} {}", name, checker().origin_.module->source.module());
    for (const Named& each : parameters) {
        there.locals.push_back({{each.name, body.span},
                                each.piece.type,
                                Local::Kind::Parameter,
                                true,
                                static_cast<Id>(there.locals.size())});
        key += " " + compilation_.program.type_name(each.piece.type);
    }
    for (const Expression& item : body.items) key += fmt::format(" {}", item.label.text);
    Typed value = there.infer(body, hint);
    if (hint == kBoolean) value = there.convert(std::move(value), kBoolean);
    there.forbid(value, effect::kRandom, "in a formula");
    refuse_game_sensors(value);
    if (value.is_broken()) return {broken(body.span), kAny};

    const Symbol called = scope_.attach(name, key, [&] {
        return Lore{Lore::Kind::Call, 0, static_cast<uint8_t>(parameters.size()),
                    Emitter(compilation_, there.temporaries()).values({value}),
                    compilation_.place(body.span)};
    });
    std::vector<Typed> parts = items_of(constant(Value::symbol(called), kText, body.span));
    for (Named& each : parameters) parts.push_back(std::move(each.piece.code));
    return {built(Logic::Call, body.span, std::move(parts)), value.type};
}

// A proof cannot wait for the game to answer.
void Quoter::refuse_game_sensors(const Typed& body) {
    std::vector<const Typed*> left{&body};
    std::set<const Function*> followed;
    while ((body.effects & effect::kSensor) && !left.empty()) {
        const Typed* next = left.back();
        left.pop_back();
        next->for_each([&](const Typed& node) {
            if (node.function && followed.insert(node.function).second)
                left.push_back(&node.function->body);
            if (node.op != Op::Sense) return;
            const Relation& sensor = compilation_.program.relations[node.id];
            if (sensor.innate != Innate::None) return;
            checker().error(
                Code::Misplaced, body.span,
                fmt::format("'{}' is a sensor of the game's, which a formula cannot read",
                            compilation_.program.symbols[sensor.name]),
                "have a reaction 'believe' what it reads, and use that fact");
        });
    }
}

}  // namespace gr::compiler
