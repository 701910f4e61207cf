// A thin C++ layer over greenroom.h: handles that clean up, and short ways to make values.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "greenroom/greenroom.h"
#include "greenroom/lines.h"

namespace greenroom {

struct Destroy {
    void operator()(gr_program* program) const { gr_destroy_program(program); }
    void operator()(gr_diagnostics* diagnostics) const { gr_destroy_diagnostics(diagnostics); }
    void operator()(gr_cast* cast) const { gr_destroy_cast(cast); }
    void operator()(gr_replay* replay) const { gr_destroy_replay(replay); }
    void operator()(gr_translation* translation) const { gr_destroy_translation(translation); }
};

using Program = std::unique_ptr<gr_program, Destroy>;
using Diagnostics = std::unique_ptr<gr_diagnostics, Destroy>;
using Cast = std::unique_ptr<gr_cast, Destroy>;
using Replay = std::unique_ptr<gr_replay, Destroy>;
using Translation = std::unique_ptr<gr_translation, Destroy>;

struct Compiled {
    Program program;  ///< Null if there were errors.
    Diagnostics diagnostics;
};

inline Compiled compile(std::span<const gr_source> sources, gr_find_module find_module = nullptr,
                        void* user = nullptr) {
    const gr_compile_options options{sizeof options, sources.data(), sources.size(), find_module,
                                     user};
    gr_program* program = nullptr;
    gr_diagnostics* diagnostics = nullptr;
    gr_compile(&options, &program, &diagnostics);
    return {Program(program), Diagnostics(diagnostics)};
}

/// Null if the options are not valid.
inline Cast make_cast(const gr_program* program,
                      const gr_cast_options& options = gr_default_cast_options(),
                      gr_error* error = nullptr) {
    gr_cast* cast = nullptr;
    gr_create_cast(program, &options, &cast, error);
    return Cast(cast);
}

inline gr_bytes bytes(std::string_view data) { return {data.data(), data.size()}; }
inline std::string_view view(gr_bytes bytes) {
    return {static_cast<const char*>(bytes.data), bytes.size};
}
/// Appends to `buffer`, which must outlast it.
inline gr_sink sink(std::string& buffer) {
    return {[](void* user, gr_bytes more) {
                static_cast<std::string*>(user)->append(view(more));
                return true;
            },
            &buffer};
}

/// Null if the bytes are refused.
inline Program load_program(std::string_view data, gr_error* error = nullptr) {
    gr_program* program = nullptr;
    gr_load_program(bytes(data), &program, error);
    return Program(program);
}

/// Null if the PO file is refused.
inline Translation load_translation(std::string_view po, gr_error* error = nullptr) {
    gr_translation* translation = nullptr;
    gr_load_translation(bytes(po), &translation, error);
    return Translation(translation);
}

inline std::string translate(const gr_program* program, const gr_translation* translation,
                             const char* text, gr_place place = {}) {
    std::string result(gr_translate(program, translation, text, place, nullptr, 0), '\0');
    gr_translate(program, translation, text, place, result.data(), result.size() + 1);
    return result;
}

/// Empty if it fails, as gr_last_error says.
inline std::string save(gr_cast* cast, std::string_view world = {}) {
    std::string result;
    gr_save(cast, bytes(world), sink(result));
    return result;
}

inline gr_value unknown() { return {GR_UNKNOWN, {}}; }
inline gr_value boolean(bool value) { return {GR_BOOLEAN, {.boolean = value}}; }
inline gr_value number(double value) { return {GR_NUMBER, {.number = value}}; }
inline gr_value time(gr_time value) { return {GR_TIME, {.time = value}}; }
inline gr_value text(const char* value) { return {GR_TEXT, {.text = value}}; }
inline gr_value entity(gr_entity value) { return {GR_ENTITY, {.entity = value}}; }
inline gr_value vector(gr_vector value) { return {GR_VECTOR, {.vector = value}}; }
inline gr_value list(std::span<const gr_value> items) {
    return {GR_LIST, {.list = {items.data(), items.size()}}};
}

inline gr_term term(gr_name name, std::span<const gr_value> arguments = {}) {
    return {name, static_cast<uint32_t>(arguments.size()), arguments.data()};
}
inline std::span<const gr_value> arguments(const gr_term& term) {
    return {term.arguments, term.count};
}

/// Whether `text` names a member of this enumeration, or with an empty name, of any.
inline bool is_member(const gr_program* program, std::string_view text,
                      std::string_view enumeration = {}) {
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind != GR_DECLARES_ENUMERATION) continue;
        for (const gr_parameter& member : std::span(each->parameters, each->parameter_count)) {
            if (member.name == text && (enumeration.empty() || member.type_name == enumeration))
                return true;
        }
    }
    return false;
}

inline std::string format(const gr_cast* cast, const gr_value& value) {
    std::string result(gr_format_value(cast, &value, nullptr, 0), '\0');
    gr_format_value(cast, &value, result.data(), result.size() + 1);
    return result;
}

}  // namespace greenroom
