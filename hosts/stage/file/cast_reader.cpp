#include "stage/file/cast_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "stage/file/scenery_reader.h"

namespace greenroom::stage {
namespace {

// Each moving body is checked against every other.
constexpr size_t kMostMembers = 2000;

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

bool is_value_word(const Token& word) {
    return word.is("true") || word.is("false") || word.is("unknown");
}

}  // namespace

// The name is known from here on even if the rest of its line is at fault, which spares the author
// a second error wherever it is used.
Member& CastReader::introduce(const Token& name) {
    if (layout_.find(name.spelling) != kNobody) {
        throw Mistake{name.span, fmt::format("there is already a '{}' on the stage", name.spelling),
                      "give each its own name"};
    }
    if (is_value_word(name)) {
        throw Mistake{name.span, fmt::format("'{}' cannot be a name", name.spelling)};
    }
    if (layout_.members.size() == kMostMembers) {
        throw Mistake{name.span,
                      fmt::format("a stage has at most {} members and places", kMostMembers)};
    }
    layout_.members.push_back({.name = std::string(name.spelling), .span = name.span});
    return layout_.members.back();
}

void CastReader::read_place(Cursor& cursor) {
    Member& place = introduce(cursor.word("the name of a place"));
    cursor.expect("at", fmt::format("write '{} at (x, y)'", place.name));
    place.pose.position = read_position(cursor, layout_.terrain);
    place.is_placed = true;
    const Call kind{place.span, place.span, "Place"};
    place.kind = meaning_.declaration(kind, "kind", {GR_KIND}).name;
}

void CastReader::read_region(Cursor& cursor) {
    Member& region = introduce(cursor.word("the name of a region"));
    read_area(cursor, layout_.terrain, region);
    region.is_placed = true;
    const Call kind{region.span, region.span, "Region"};
    region.kind = meaning_.declaration(kind, "kind", {GR_KIND}).name;
}

void CastReader::read_members(Cursor& cursor) {
    do {
        read_member(cursor);
    } while (cursor.accept(","));
}

void CastReader::read_member(Cursor& cursor) {
    Member& member = introduce(cursor.word("a name"));
    cursor.expect(":", fmt::format("write '{}: Role'", member.name));
    Call call = read_call(cursor, "a role or a kind");
    const gr_declaration& kind = meaning_.declaration(call, "role or kind", {GR_ROLE, GR_KIND});
    member.cast_as(meaning_.program(), kind);
    castings_.push_back({static_cast<Index>(layout_.members.size() - 1), std::move(call), &kind});
    read_details(cursor, member);

    member.pose.position = layout_.terrain.keep_inside(member.pose.position, member.radius);
    if (const Index other = member.is_placed ? layout_.overlap(member) : kNobody;
        other != kNobody) {
        const Member& neighbour = layout_.members[other];
        throw Mistake{
            member.span, fmt::format("'{}' would stand inside '{}'", member.name, neighbour.name),
            fmt::format("keep them at least {:g} apart", member.radius + neighbour.radius)};
    }
}

void CastReader::read_details(Cursor& cursor, Member& member) {
    Words given;
    while (!cursor.at_end() && !cursor.peek().is(",")) {
        const Span span = cursor.peek().span;
        const std::string_view detail = cursor.choice({"at", "facing", "colour", "radius", "off"});
        if (member.is_bodiless() || (detail == "off" && !member.has_body)) {
            throw Mistake{
                span,
                fmt::format("'{}' has no body, so '{}' means nothing for it", member.name, detail),
                member.has_mind ? "leave it out, or add 'plays Body' to the role"
                                : "cast it as a Body"};
        }
        if (std::ranges::find(given, detail) != given.end()) {
            throw Mistake{span, fmt::format("'{}' is given twice", detail)};
        }
        given.push_back(detail);
        if (detail == "at") {
            member.pose.position = read_spot(cursor);
            member.is_placed = true;
        } else if (detail == "off") {
            cursor.expect("stage", "write 'off stage'");
            member.starts_off = true;
        } else if (detail == "facing") {
            member.pose.heading = wrap(cursor.number("the heading", -360, 360));
        } else if (detail == "colour") {
            member.pose.colour = read_colour(cursor);
        } else {
            member.radius = cursor.number("the radius", 0, 100);
        }
    }
}

Vec CastReader::read_spot(Cursor& cursor) const {
    if (cursor.peek().kind != Token::Kind::Word) return read_position(cursor, layout_.terrain);
    const Token& name = cursor.take();
    if (layout_.find(name.spelling) == kNobody) {
        throw Mistake{name.span, fmt::format("no place is called '{}'", name.spelling),
                      suggest(name.spelling, meaning_.member_names(),
                              "name a place, or a member of the cast listed above this one")};
    }
    const Member& place = layout_.members[layout_.find(name.spelling)];
    if ((!place.is_placed && place.kind != 0) || place.is_bodiless()) {
        throw Mistake{name.span, fmt::format("'{}' has no position of its own", place.name)};
    }
    return place.pose.position;
}

void CastReader::finish(Mistakes& mistakes) {
    if (const Index left_out = layout_.place_the_rest(); left_out != kNobody) {
        const Member& member = layout_.members[left_out];
        mistakes.push_back({member.span, fmt::format("there is no room for '{}'", member.name),
                            "place it with 'at (x, y)', or make the 'size' larger"});
    }
    for (const Casting& casting : castings_) {
        try {
            give_arguments(casting);
        } catch (const Mistake& mistake) {
            mistakes.push_back(mistake);
        }
    }
}

void CastReader::give_arguments(const Casting& casting) {
    const auto values = meaning_.arguments(casting.call, *casting.declaration);
    for (size_t i = 0; i < values.size(); ++i) {
        if (!values[i]) continue;
        const gr_name parameter = meaning_.name(casting.declaration->parameters[i].name);
        layout_.members[casting.who].arguments.push_back({parameter, *values[i]});
    }
}

}  // namespace greenroom::stage
