#include "stage/file/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace greenroom::stage {
namespace {

constexpr int kDeepestList = 16;  // Lists are read by recursion.

struct NamedColour {
    std::string_view name;
    Vec colour;
};
constexpr std::array<NamedColour, 11> kColours{{{"red", {0.9, 0.2, 0.2}},
                                                {"orange", {1, 0.6, 0.1}},
                                                {"yellow", {1, 0.9, 0.2}},
                                                {"green", {0.3, 0.7, 0.3}},
                                                {"blue", {0.2, 0.4, 0.9}},
                                                {"purple", {0.6, 0.3, 0.8}},
                                                {"pink", {1, 0.6, 0.7}},
                                                {"brown", {0.5, 0.3, 0.2}},
                                                {"black", {0, 0, 0}},
                                                {"grey", {0.6, 0.6, 0.6}},
                                                {"white", {1, 1, 1}}}};

// `(3,4)` is a point. But `(1,5, 2)` and `(1,5,2,5)` were written by someone who meant 1.5.
Vec read_vector(Cursor& cursor) {
    const Token& open = cursor.peek();
    cursor.expect("(", "a point is written (x, y)");
    std::vector<double> numbers;
    const Mistake* tight_comma = nullptr;
    bool has_loose_comma = false;
    while (true) {
        if (cursor.peek().value.type != GR_NUMBER) throw cursor.unexpected("a number");
        numbers.push_back(cursor.take().value.number);
        if (!cursor.peek().is(",")) break;
        if (cursor.peek().mistake) {
            tight_comma = &*cursor.peek().mistake;
        } else {
            has_loose_comma = true;
        }
        cursor.skip();
    }
    if (tight_comma != nullptr && (has_loose_comma || numbers.size() > 2))
        throw Mistake(*tight_comma);
    cursor.expect(")");
    if (numbers.size() < 2 || numbers.size() > 3) {
        throw Mistake{cursor.span_from(open), "a vector has two or three numbers"};
    }
    numbers.resize(3);
    return {numbers[0], numbers[1], numbers[2]};
}

template <typename ReadItem>
std::vector<Expression> read_until(Cursor& cursor, std::string_view closer, ReadItem read_item) {
    std::vector<Expression> items;
    while (!cursor.accept(closer)) {
        items.push_back(read_item());
        if (!cursor.peek().is(closer) && !cursor.accept(",")) {
            throw cursor.unexpected(any_one_of({",", closer}));
        }
    }
    return items;
}

Expression read_nested(Cursor& cursor, int depth) {
    const Token& first = cursor.peek();
    Expression expression;
    if (first.is("(")) {
        expression.value = Value::of(read_vector(cursor));
    } else if (cursor.accept("[")) {
        if (depth == kDeepestList) {
            throw Mistake{first.span, fmt::format("lists go at most {} deep", kDeepestList)};
        }
        expression.value.type = GR_LIST;
        expression.items = read_until(cursor, "]", [&] { return read_nested(cursor, depth + 1); });
    } else if (first.kind == Token::Kind::Literal) {
        expression.value = cursor.take().value;
    } else if (cursor.accept("true") || cursor.accept("false")) {
        expression.value = Value::of(first.is("true"));
    } else if (!cursor.accept("unknown")) {
        expression.name = cursor.word("a value").spelling;
        if (cursor.accept(".")) expression.name = cursor.word("a name").spelling;  // Mood.calm
    }
    expression.span = cursor.span_from(first);
    return expression;
}

Expression read_argument(Cursor& cursor) {
    std::string_view label;
    if (cursor.peek(1).is(":")) {
        label = cursor.word("the name of a parameter").spelling;
        cursor.take();
    }
    Expression argument = read_expression(cursor);
    argument.label = label;
    return argument;
}

Vec read_mark(Cursor& cursor, const Layout& layout) {
    const Token& token = cursor.take();
    const std::string_view name =
        token.kind == Token::Kind::Word ? token.spelling : std::string_view(token.value.text);
    if (const std::optional<Vec> mark = find_mark(name, token.span, layout)) return *mark;
    Words names;
    for (const Map::Mark& mark : layout.marks) names.emplace_back(mark.name);
    throw Mistake{token.span, fmt::format("the map has no mark called '{}'", name),
                  suggest(name, names, "a point is written (x, y)")};
}

}  // namespace

Expression read_expression(Cursor& cursor) { return read_nested(cursor, 0); }

Call read_call(Cursor& cursor, std::string_view what) {
    const Token& name = cursor.word(what);
    std::vector<Expression> arguments;
    if (cursor.accept("("))
        arguments = read_until(cursor, ")", [&] { return read_argument(cursor); });
    return {cursor.span_from(name), name.span, name.spelling, std::move(arguments)};
}

Vec read_colour(Cursor& cursor) {
    if (!cursor.peek().is("(")) {
        Words names;
        for (const NamedColour& each : kColours) names.push_back(each.name);
        return std::ranges::find(kColours, cursor.choice(names), &NamedColour::name)->colour;
    }
    const Expression written = read_expression(cursor);
    const Vec colour = written.value.vector;
    if (std::min({colour.x, colour.y, colour.z}) < 0 ||
        std::max({colour.x, colour.y, colour.z}) > 1) {
        throw Mistake{written.span, "red, green and blue each run from 0 to 1"};
    }
    return colour;
}

std::optional<Vec> find_mark(std::string_view name, Span span, const Layout& layout) {
    const auto count = std::ranges::count(layout.marks, name, &Map::Mark::name);
    if (count == 0) return std::nullopt;
    if (count > 1) {
        throw Mistake{span, fmt::format("the map has {} marks called '{}'", count, name),
                      "give this one a name of its own"};
    }
    const Vec point = std::ranges::find(layout.marks, name, &Map::Mark::name)->position;
    return Vec{point.x, point.y};
}

Vec read_position(Cursor& cursor, const Layout& layout) {
    const Terrain& terrain = layout.terrain;
    const Token& first = cursor.peek();
    const bool is_named = first.kind == Token::Kind::Word || first.value.type == GR_TEXT;
    const Vec point = is_named && layout.has_map ? read_mark(cursor, layout) : read_vector(cursor);
    if (point.z != 0) {
        throw Mistake{cursor.span_from(first), "a position has two numbers",
                      "its height is that of the ground"};
    }
    if (!terrain.contains(point, 0)) {
        throw Mistake{cursor.span_from(first), "this is off the stage",
                      fmt::format("the stage runs from (0, 0) to ({}, {}); 'size' changes that",
                                  terrain.size.x, terrain.size.y)};
    }
    return point;
}

}  // namespace greenroom::stage
