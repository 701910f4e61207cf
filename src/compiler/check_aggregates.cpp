// Lists, counts, sums and quantifiers over the matches of a condition.
#include <span>

#include "compiler/checker.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Written = syntax::Expression::Kind;
using Kind = Typed::Kind;

// Both sides of an `or` that binds may find the same thing. Any other `or` is only a test.
bool may_repeat_a_match(const Typed& condition) {
    if (condition.kind == Kind::Or) return condition.flag;
    return (condition.kind == Kind::And || condition.kind == Kind::Held) &&
           std::ranges::any_of(condition.items, may_repeat_a_match);
}

}  // namespace

std::optional<Typed> Checker::aggregate(const Expression& call) {
    const std::string_view name = call.name.text;
    const bool quantifies = name == "all" || name == "any";
    const bool has_other_forms = name == "count" || name == "min" || name == "max";
    if (!call.has_brackets || !(quantifies || has_other_forms || name == "sum"))
        return std::nullopt;

    // The greatest of three is the greater of the last and the other two.
    if (has_other_forms && name != "count" && call.items.size() > 2 &&
        call.items.size() <= limits::kParameters) {
        Expression pair = call;
        Expression others = call;
        others.items.pop_back();
        pair.items = {std::move(others), call.items.back()};
        return value(pair);
    }
    const bool has_one = call.items.size() == 1 && !call.items[0].label;
    const bool has_where = has_one && call.items[0].kind == Written::Where;
    if (!has_where && has_other_forms && (!has_one || name == "count")) return std::nullopt;
    if (!has_where && (quantifies || !has_one)) {
        return error(Code::Arguments, call.span,
                     fmt::format("'{}' takes {}", name,
                                 quantifies ? "two conditions, with 'where' between them"
                                            : "a list, or a value and 'where' and a condition"),
                     fmt::format("write {}({}(?x) where ?x in list)", name,
                                 quantifies ? "heavy" : "weight"));
    }

    const Expression& argument = call.items[0];
    if (quantifies) return quantifier(argument, name == "all", call.span);
    const Reduction reduction = name == "count" ? Reduction::Count
                                : name == "sum" ? Reduction::Sum
                                : name == "min" ? Reduction::Min
                                                : Reduction::Max;
    if (has_where) return gather(argument, reduction, kAny, call.span);

    Typed list = value(argument);
    if (list.type.lists > 0 || list.type == kAny)
        return gather_list(std::move(list), reduction, call.span);
    return error(Code::Arguments, call.span,
                 fmt::format("'{}' of one argument takes a list, but this is {}", name,
                             compilation_.describe(list.type)),
                 fmt::format("write {}(e where c), or give it {}", name,
                             has_other_forms ? "two values" : "a list"));
}

Typed Checker::gather(const Expression& where, Reduction reduction, Type hint, Span span) {
    const size_t outer = locals.size();
    Typed matching = condition(where.items[1]);
    // Which matches there are makes no difference to how many values they have.
    std::vector<Typed> key;
    if (reduction != Reduction::Count && may_repeat_a_match(matching)) {
        for (const Local& local : std::span(locals).subspan(outer)) {
            if (local.kind == Local::Kind::Pattern) key.push_back(read(local, span));
        }
    }
    // A search in the item would otherwise be put outside the aggregate.
    std::vector<Typed>* const searches = std::exchange(searches_, nullptr);
    std::vector<Typed> items = items_of(infer(where.items[0], hint), std::move(matching));
    searches_ = searches;
    locals.resize(outer);

    if (key.size() > limits::kParameters) {
        return error(Code::Limit, span,
                     fmt::format("a condition can bind at most {} patterns", limits::kParameters));
    }
    items.insert(items.end(), key.begin(), key.end());
    return reduced(reduction, std::move(items), span);
}

// As `if ?list == list then sum(?item where ?item in ?list) else unknown`.
Typed Checker::gather_list(Typed list, Reduction reduction, Span span) {
    const Typed kept{
        .kind = Kind::Temporary, .type = list.type, .span = span, .id = new_temporary()};
    const Typed item{.kind = Kind::Temporary,
                     .type = list.type.lists > 0 ? list.type.item() : kAny,
                     .span = list.span,
                     .id = new_temporary()};
    Typed each = logic(Kind::Search, span,
                       items_of(kept, Typed{.kind = Kind::Bind, .span = span, .id = item.id}));
    each.op = Op::NextItem;
    Typed result = reduced(reduction, items_of(item, std::move(each)), span);
    const Type type = result.type;
    return made({Kind::If, type, span,
                 items_of(made({Kind::Bind, kBoolean, span, items_of(std::move(list)), kept.id}),
                          std::move(result), constant({}, type, span))});
}

Typed Checker::reduced(Reduction reduction, std::vector<Typed> items, Span span) {
    const Type item = items[0].type;
    Type type = kNumber;
    if (reduction == Reduction::List) {
        if (item.lists + 1U >= limits::kTermDepth) {
            return error(Code::Limit, span,
                         fmt::format("lists must be nested less than {} deep", limits::kTermDepth));
        }
        type = item.list();
    } else if (reduction != Reduction::Count) {
        if (item != kNumber && item != kTime && item != kAny) {
            return error(Code::Type, items[0].span,
                         fmt::format("expected numbers or times, but each of these is {}",
                                     compilation_.describe(item)),
                         "to ask how many there are, use 'count'");
        }
        if (item == kTime || items[0].is_broken()) type = item;
        if (item == kTime && reduction == Reduction::Sum) reduction = Reduction::SumOfTimes;
    }
    return made({Kind::Gather, type, span, std::move(items), static_cast<Id>(reduction)});
}

Typed Checker::quantifier(const Expression& where, bool of_all, Span span) {
    const size_t outer = locals.size();
    Typed among = condition(where.items[1]);
    Typed claim = condition(where.items[0]);
    locals.resize(outer);
    if (of_all) claim = logic(Kind::Not, span, items_of(std::move(claim)));
    Typed found = logic(Kind::And, span, items_of(std::move(among), std::move(claim)));
    if (of_all) return logic(Kind::Not, span, items_of(std::move(found)));
    // An `or` that binds nothing stops at its first match, so `any` holds once or not at all.
    return logic(Kind::Or, span,
                 items_of(std::move(found), constant(Value::boolean(false), kBoolean, span)));
}

}  // namespace gr::compiler
