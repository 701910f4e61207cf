// A production's lines as translators and actors get them.
#pragma once

#include <set>

#include "greenroom/lines.h"
#include "production.h"

namespace greenroom::lines {

struct ScriptLine {
    const gr_line* line = nullptr;
    /// Such as "guard.role:12". There are several if the same words share one id.
    std::vector<std::string> places;
    std::set<std::string> speakers;
};

/// Those that have ids, each once, leaving out what is joined to other text.
std::vector<ScriptLine> lines_to_export(const tools::Production& production);
/// What may fill a placeholder and is not a line: the names on the stage, and members of
/// enumerations.
std::set<std::string> names_to_export(tools::Production& production);
/// The roles that anyone plays: those on the stage, and those that no other extends.
std::set<std::string> roles_played(tools::Production& production);

/// By each former name.
std::map<std::string, std::string> renamed_roles(tools::Production& production);

/// The new bytes of each script that has lines with no id. No id is made that is in `taken`.
tools::Drafts with_ids(tools::Production& production, std::set<std::string> taken);
size_t count_without_ids(const gr_program* program);

/// Whether they differ at most in the names of their placeholders.
bool has_same_words(std::string_view one, std::string_view other);

std::filesystem::path folder_of(const tools::Production& production);

}  // namespace greenroom::lines
