#include "language/renaming.h"

#include <fmt/core.h>

#include <algorithm>

#include "stage/file/stage_file.h"

namespace greenroom::language {
namespace {

using Revisions = std::map<std::string, Revision>;

[[noreturn]] void decline(std::string message, std::string help = "") {
    throw stage::Mistake{{}, std::move(message), std::move(help)};
}

void decline_if_faulty(const tools::Production& production, std::string_view why) {
    const auto error = std::ranges::find_if(production.problems(), &tools::Problem::is_error);
    if (error == production.problems().end()) return;
    decline(std::string(why),
            fmt::format("{}:{}: {}", std::filesystem::path(error->path).filename().string(),
                        error->line, error->message));
}

tools::Production try_out(const tools::Production& production, const Revisions& revisions) {
    tools::Drafts drafts;
    for (const auto& [path, revision] : revisions)
        drafts[path] = revision.before.with(revision.edits);
    tools::Production trial = production.read_with(drafts);
    trial.check_stage_files();
    return trial;
}

// Subjects are numbered as they are met, so the same groups of names give the same numbers.
std::vector<uint32_t> subjects_in(const Index& index) {
    std::vector<uint32_t> subjects;
    for (const Script& script : index.scripts()) {
        for (const Mention& mention : script.mentions) subjects.push_back(mention.subject);
    }
    return subjects;
}

/// The last that is at or before the error on its line, or else the first after it.
bool replace_on_line(Revision& revision, const tools::Problem& error, std::string_view old,
                     const std::string& name) {
    const Text& before = revision.before;
    const Text after(before.with(revision.edits));
    const uint32_t line = before.offset_at(error.line, 1);
    const auto end = static_cast<uint32_t>(line + before.line(error.line - 1).size());
    int64_t blamed =
        line + after.offset_at(error.line, error.column) - after.offset_at(error.line, 1);
    std::optional<uint32_t> chosen;
    for (uint32_t at = line; at < end; at = before.end_of_word(at)) {
        if (before.between(at, before.end_of_word(at)) != old) continue;
        if (std::ranges::count(revision.edits, at, &Edit::begin) > 0) {
            blamed -= std::ssize(name) - std::ssize(old);  // That edit has moved the error along.
        } else if (at <= blamed || !chosen) {
            chosen = at;
        }
    }
    if (chosen) revision.edits.push_back({*chosen, before.end_of_word(*chosen), name});
    return chosen.has_value();
}

// A stage file has names of its own, which may be spelt like the script's. So only those are
// replaced that it complains of.
tools::Production mend_stages(const tools::Production& production, Revisions& revisions,
                              std::string_view old, const std::string& name) {
    for (;;) {
        tools::Production trial = try_out(production, revisions);
        bool has_mended = false;
        std::pair<std::string, uint32_t> last_line;
        for (const tools::Problem& error : std::vector(trial.problems())) {
            if (!trial.program() || !error.is_error || error.line == 0 ||
                std::exchange(last_line, {error.path, error.line}) ==
                    std::pair(error.path, error.line))
                continue;
            if (!revisions.contains(error.path))
                revisions[error.path].before =
                    Text(trial.read(error.path, stage::kMaxStageBytes).value_or(""));
            has_mended |= replace_on_line(revisions[error.path], error, old, name);
        }
        if (!has_mended) return trial;
    }
}

}  // namespace

void check_renamable(const Index& index, const Mention& mention) {
    for (const Mention* each : index.mentions_of(mention.subject)) {
        if (each->kind == "script") decline("a module is named after its file", "rename that");
        if (each->kind == "test" || each->kind == "words" || each->kind == "line")
            decline("nothing in the scripts refers to this", "change it by hand");
        if (each->name() != mention.name() && !each->script->is_standard) {
            decline(fmt::format("the vocabulary's '{}' finds this by its spelling", each->name()),
                    "give that word a 'means' first");
        }
        if (each->script->is_standard)
            decline(fmt::format("'{}' is the standard library's, in {}", mention.name(),
                                each->script->path));
    }
    if (index.declarations_of(mention.subject).empty())
        decline(fmt::format("nothing declares '{}'", mention.name()));
}

Revisions rename(const tools::Production& production, const Index& index, const Mention& mention,
                 std::string name) {
    check_renamable(index, mention);
    const std::string_view old = mention.name();
    const bool is_pattern = old.starts_with('?');
    if (is_pattern && name.starts_with('?')) name.erase(0, 1);
    if (name.empty() || !std::ranges::all_of(name, is_name_byte) ||
        (name[0] >= '0' && name[0] <= '9'))
        decline(fmt::format("'{}' is not a name", name), "use letters, digits and '_'");
    if (is_pattern) name.insert(0, "?");
    decline_if_faulty(try_out(production, {}), "the errors must be mended first");

    Revisions revisions;
    for (const Mention* each : index.mentions_of(mention.subject)) {
        const auto [entry, is_new] = revisions.try_emplace(each->script->path);
        if (is_new) entry->second.before = each->script->text;
        entry->second.edits.push_back({each->begin, each->end, name});
    }
    tools::Production trial = mend_stages(production, revisions, old, name);
    decline_if_faulty(trial, fmt::format("calling it '{}' would bring in an error", name));
    if (subjects_in(Index(trial)) != subjects_in(index))
        decline(fmt::format("something else is called '{}', and the two would be confused", name));
    return revisions;
}

}  // namespace greenroom::language
