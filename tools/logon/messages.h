// Reading what a client has sent, which may be anything. Whatever will not do is thrown as a
// Mistake. docs/logon.md gives the forms.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "json.h"
#include "playing/typing.h"

namespace greenroom::logon {

using stage::Index;
using stage::Mistake;
using tools::refuse;
using tools::json::Json;

/// Raised only by a change that a client which ignores what it does not know would notice.
inline constexpr int kProtocolVersion = 1;
/// In bytes, as in a stage file.
inline constexpr size_t kLongestName = 200;
inline constexpr size_t kLongestText = 4096;

/// Always an object.
Json parse_message(std::string_view bytes);
std::string bytes_of(const Json& message);
/// With `text`, and any `help`.
void add_mistake(Json& message, const Mistake& mistake);

/// Null is taken for missing.
bool has_field(const Json& message, const char* name);
const Json& field_in(const Json& message, const char* name);

// `what` is how a mistake refers to the value.
std::string as_text(const Json& value, std::string_view what, size_t longest = kLongestText);
double as_number(const Json& value, std::string_view what);
stage::Vec as_vector(const Json& value, std::string_view what);

std::string name_in(const Json& message, const char* field);
/// `noun` is what each of the choices is, such as "action".
std::string one_of(const Json& message, const char* field, std::string_view noun,
                   const stage::Words& choices);

inline Json vector_of(stage::Vec vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace greenroom::logon
