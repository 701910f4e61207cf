// Every record that --json prints. A function that returns text gives one line, with its newline.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "narrator.h"
#include "problem.h"
#include "stage/geometry.h"
#include "stage/stage.h"

namespace greenroom::tools::json {

using Json = nlohmann::ordered_json;

// What records are made of, and those that a program which has logged on is sent too.
std::string line_of(const Json& record);
Json heading(gr_time time, std::string_view who, std::string_view kind, std::string_view name);
Json value_of(const gr_value& value, Narrator& narrator);
Json parameters_of(std::span<const gr_parameter> parameters);
Json event_record(const gr_output& output, std::optional<stage::Vec> position, Narrator& narrator);
/// Null for what the actions already tell.
Json happening_record(const stage::Happening& happening, const stage::Stage& stage);

std::string problem(const Problem& problem);
std::string test(const gr_test& test, const std::vector<Problem>& failures);
std::string totals(std::initializer_list<std::pair<const char*, size_t>> counts);

/// Whether event() gives the position of the character's body, if it has one.
bool has_position(const gr_output& output);
std::string event(const gr_output& output, std::optional<stage::Vec> position, Narrator& narrator);
std::string cue(gr_time time, std::string_view who, std::string_view wording);
std::string reload(gr_time time);
/// Empty for what the actions already tell.
std::string happening(const stage::Happening& happening, const stage::Stage& stage);
std::string load(gr_time time, size_t take);
std::string change(gr_time time, std::string_view who, const gr_change& change);
std::string end_of_run(uint64_t hash, bool is_cast_only);

/// What a reason's record has as its `state`.
std::string_view state_of(gr_reason_kind kind);
std::string reason(std::string_view who, const gr_reason& reason, Narrator& narrator);

}  // namespace greenroom::tools::json
