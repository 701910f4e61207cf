#include "stage/file/cast_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stage/file/scenery_reader.h"

namespace greenroom::stage {
namespace {

// Finding a name, and room to start in, each take a look at everyone.
constexpr size_t kMostMembers = 10'000;
// Each takes a cue, and 'knows everything' would otherwise allow the square of the members.
constexpr size_t kMostAcquaintances = 250'000;

constexpr double kLargestFigure = 200;
constexpr double kUsualHeight = 1;

// Whatever has a size is solid, unless it is a place or its line says otherwise.
void complete_build(Member& member, const Words& given, bool is_place) {
    const auto has = [&](std::string_view detail) { return std::ranges::count(given, detail) > 0; };
    Build& build = member.build;
    const bool has_size = build.size.x > 0;
    if (has("radius") && has("size")) {
        throw Mistake{member.span, fmt::format("'{}' has both a radius and a size", member.name),
                      "keep just one"};
    }
    if (has("size")) build.is_round = has("round");
    if (!has("height") && has_size) build.size.z = kUsualHeight;
    if (!has("solid")) build.is_solid = has_size && !is_place;
    if (!has_size && (build.is_solid || build.is_opaque)) {
        throw Mistake{member.span,
                      fmt::format("'{}' takes no room, so it cannot be {}", member.name,
                                  build.is_solid ? "solid" : "opaque"),
                      "give it a 'radius' or a 'size'"};
    }
}

bool is_value_word(const Token& word) {
    return word.is("true") || word.is("false") || word.is("unknown");
}

}  // namespace

CastReader::CastReader(const Meaning& meaning, Layout& layout)
    : meaning_(meaning), layout_(layout), details_{"at",     "facing", "colour", "radius",
                                                   "size",   "height", "round",  "solid",
                                                   "opaque", "not",    "off",    "knows"} {
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(meaning.program(), i); ++i) {
        if (each->kind != GR_DECLARES_PERCEPT) continue;
        details_.emplace_back(gr_name_text(meaning.program(), each->name));
    }
}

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
    place.pose.position = read_position(cursor, layout_);
    place.is_placed = true;
    const Call kind{place.span, place.span, "Place"};
    place.cast_as(meaning_.program(), meaning_.declaration(kind, "kind", {GR_DECLARES_KIND}));
    read_details(cursor, place, {"at"});
    check_room(place);
}

void CastReader::read_region(Cursor& cursor) {
    Member& region = introduce(cursor.word("the name of a region"));
    read_area(cursor, layout_, region);
    region.is_placed = true;
    const Call kind{region.span, region.span, "Region"};
    region.kind = meaning_.declaration(kind, "kind", {GR_DECLARES_KIND}).name;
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
    const gr_declaration& kind =
        meaning_.declaration(call, "role or kind", {GR_DECLARES_ROLE, GR_DECLARES_KIND});
    member.cast_as(meaning_.program(), kind);
    castings_.push_back({static_cast<Index>(layout_.members.size() - 1), std::move(call), &kind});
    read_details(cursor, member, {});
    check_room(member);
}

void CastReader::check_room(Member& member) const {
    member.pose.position = layout_.terrain.keep_inside(member.pose.position, member.build.margin());
    if (member.is_placed && layout_.is_in_an_obstacle(member)) {
        throw Mistake{member.span,
                      fmt::format("'{}' would stand inside an obstacle, at ({:g}, {:g})",
                                  member.name, member.pose.position.x, member.pose.position.y),
                      fmt::format("it needs {:g} clear all round", member.build.margin())};
    }
    if (const Index other = member.is_placed ? layout_.overlap(member) : kNobody;
        other != kNobody) {
        const Member& neighbour = layout_.members[other];
        throw Mistake{member.span,
                      fmt::format("'{}' would stand inside '{}'", member.name, neighbour.name),
                      fmt::format("keep them at least {:g} apart",
                                  member.figure().radius() + neighbour.figure().radius())};
    }
}

// A comma lets a long line carry on, so it begins another member only if a colon follows the name.
bool CastReader::is_detail_next(const Cursor& cursor) const {
    return cursor.peek().is(",") && !cursor.peek(2).is(":") &&
           std::ranges::count(details_, cursor.peek(1).spelling) > 0;
}

void CastReader::read_details(Cursor& cursor, Member& member, Words given) {
    while (!cursor.at_end() && (!cursor.peek().is(",") || is_detail_next(cursor))) {
        cursor.accept(",");
        const Span span = cursor.peek().span;
        std::string_view detail = cursor.choice(details_);
        const bool is_denied = detail == "not";
        if (is_denied) detail = cursor.choice({"solid", "opaque"});
        if (member.is_bodiless()) {
            throw Mistake{
                span,
                fmt::format("'{}' has no body, so '{}' means nothing for it", member.name, detail),
                "leave it out, or add 'plays Body' to the role"};
        }
        if (std::ranges::find(given, detail) != given.end()) {
            throw Mistake{span, fmt::format("'{}' is given twice", detail)};
        }
        given.push_back(detail);
        if (detail == "solid" || detail == "opaque") {
            (detail == "solid" ? member.build.is_solid : member.build.is_opaque) = !is_denied;
        } else {
            read_detail(detail, cursor, member);
        }
    }
    const gr_program* program = meaning_.program();
    complete_build(member, given, gr_is_kind_of(program, member.kind, meaning_.name("Place")));
}

void CastReader::read_detail(std::string_view detail, Cursor& cursor, Member& member) {
    Vec& size = member.build.size;
    if (detail == "at") {
        const Value spot = meaning_.spot(cursor);
        member.pose.position =
            spot.who == kNobody ? spot.vector : layout_.members[spot.who].pose.position;
        member.is_placed = true;
    } else if (detail == "off") {
        cursor.expect("stage", "write 'off stage'");
        member.starts_off = true;
    } else if (detail == "facing") {
        member.pose.heading = wrap(cursor.number("the heading", -360, 360));
    } else if (detail == "colour") {
        member.pose.colour = read_colour(cursor);
    } else if (detail == "radius") {
        size.x = size.y = 2 * cursor.number("the radius", 0, kLargestFigure / 2);
    } else if (detail == "size") {
        size.x = cursor.number("the length", kSmallestSize, kLargestFigure);
        cursor.expect("by", "write 'size 2 by 1'");
        size.y = cursor.number("the width", kSmallestSize, kLargestFigure);
    } else if (detail == "height") {
        size.z = cursor.number("the height", 0, kLargestFigure);
    } else if (detail == "knows") {
        read_acquaintances(cursor, member);
    } else if (detail != "round") {
        const gr_declaration* field =
            gr_find_declaration(meaning_.program(), meaning_.name(detail));
        mentions_.push_back({layout_.find(member.name), field, read_expression(cursor)});
    }
}

void CastReader::read_acquaintances(Cursor& cursor, const Member& member) {
    if (!member.has_mind || !uses_senses(meaning_.program())) {
        throw Mistake{member.span,
                      fmt::format("'{}' has no memory to know things with", member.name),
                      member.has_mind ? "add 'use std.senses' to a script" : "cast it in a role"};
    }
    do {
        const Token& name = cursor.word("the name of a thing");
        mentions_.push_back(
            {layout_.find(member.name), nullptr, {.span = name.span, .name = name.spelling}});
    } while (!cursor.peek(2).is(":") && !is_detail_next(cursor) && cursor.accept(","));
}

void CastReader::resolve(const Mention& mention) {
    const Expression& written = mention.expression;
    if (mention.field != nullptr) {
        const Value value = meaning_.value(written, mention.field->result);
        std::vector<Argument>& fields = layout_.members[mention.who].percept_fields;
        std::erase_if(
            fields, [&](const Argument& usual) { return usual.parameter == mention.field->name; });
        if (value.type != GR_UNKNOWN) fields.push_back({mention.field->name, value});
        return;
    }
    const auto acquaint = [&](Index what) {
        if (what == mention.who) return;
        if (layout_.cues.size() == kMostAcquaintances) {
            throw Mistake{
                written.span,
                fmt::format("the cast may start by knowing at most {} things between them",
                            kMostAcquaintances),
                "name only what each needs to know"};
        }
        layout_.cues.push_back({.kind = Cue::Kind::Know,
                                .who = mention.who,
                                .value = Value::of_member(what),
                                .span = written.span});
    };
    if (written.name == "everything" && layout_.find(written.name) == kNobody) {
        for (Index what = 0; what < layout_.members.size(); ++what) {
            if (layout_.members[what].is_sensible() && !layout_.members[what].starts_off)
                acquaint(what);
        }
        return;
    }
    const Index what = meaning_.member(written.name, written.span);
    if (layout_.members[what].kind != 0 && !layout_.members[what].is_sensible()) {
        throw Mistake{written.span, fmt::format("'{}' cannot be sensed or known", written.name),
                      "name a body, a thing or a place"};
    }
    acquaint(what);
}

void CastReader::finish(Mistakes& mistakes) {
    if (const Index left_out = layout_.place_the_rest(); left_out != kNobody) {
        const Member& member = layout_.members[left_out];
        mistakes.push_back({member.span, fmt::format("there is no room for '{}'", member.name),
                            "place it with 'at (x, y)', or make the 'size' larger"});
    }
    const auto attempt = [&](const auto& read) {
        try {
            read();
        } catch (const Mistake& mistake) {
            mistakes.push_back(mistake);
        }
    };
    for (const Casting& casting : castings_) attempt([&] { give_arguments(casting); });
    for (const Mention& mention : mentions_) attempt([&] { resolve(mention); });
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
