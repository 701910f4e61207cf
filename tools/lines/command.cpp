// `greenroom lines`. Everything is read and worked out before anything is written.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.h"
#include "files.h"
#include "gettext/plurals.h"
#include "json.h"
#include "lines/catalogue.h"
#include "lines/sheet.h"
#include "narrator.h"
#include "text_form.h"
#include "translations.h"

namespace greenroom::tools {
namespace {

namespace fs = std::filesystem;
using lines::ScriptLine;

constexpr const char* kUncast = "uncast";

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        // Spreadsheets and editors leave locks and backups beside what they have open.
        const bool is_hidden = entry->path().filename().string().find_first_of(".~") == 0;
        if (!is_hidden && extension_of(*entry) == extension) found.push_back(*entry);
    }
    std::ranges::sort(found);
    return found;
}

class LinesJob {
public:
    LinesJob(const LinesCommand& command, Production production, Console& console)
        : command_(command),
          console_(console),
          production_(std::move(production)),
          folder_(command.output ? fs::path(*command.output)
                                 : lines::folder_of(production_) / "lines"),
          project_(fs::canonical(production_.path()).stem().string()) {}

    Exit run() {
        read_earlier_files();
        give_ids();
        lines_ = lines::lines_to_export(production_);
        names_ = lines::names_to_export(production_);
        warn_of_joined_lines();
        update_catalogues();
        update_sheets();
        batch_.commit();
        if (command_.json) {
            console_.print(json::totals({{"lines", lines_.size()},
                                         {"new_ids", new_ids_},
                                         {"changed_files", changed_.size()}}));
        } else {
            sum_up();
        }
        return command_.only_checks && (has_gaps_ || !changed_.empty()) ? Exit::InputAtFault
                                                                        : Exit::Fine;
    }

private:
    struct Language {
        std::string bytes;
        gr::gettext::Catalogue catalogue;
    };

    void read_earlier_files() {
        for (const fs::path& path : files_in(folder_, ".po")) {
            Language& language = languages_[path];
            language.bytes = read_text_file(path.string());
            language.catalogue = lines::read_catalogue(path.string(), language.bytes);
        }
        for (const std::string& name : command_.languages)
            languages_.try_emplace(folder_ / (name + ".po"));
        for (auto& [path, language] : languages_) {
            std::vector<gr::gettext::Message>& messages = language.catalogue.messages;
            if (std::ranges::none_of(messages, &gr::gettext::Message::is_header))
                messages.push_back(
                    lines::new_catalogue(project_, path.stem().string()).messages[0]);
        }
        for (const fs::path& path : files_in(folder_ / "sheets", ".csv"))
            sheets_.try_emplace(path, path.string(), read_text_file(path.string()));
    }

    // An id that has been cut is never given again, or its translations and recordings would
    // return.
    void give_ids() {
        std::set<std::string> taken;
        for (const auto& language : languages_) {
            for (const gr::gettext::Message& message : language.second.catalogue.messages)
                taken.insert(message.context.value_or(""));
        }
        for (const auto& sheet : sheets_) {
            for (std::string& id : sheet.second.ids()) taken.insert(std::move(id));
        }
        new_ids_ = lines::count_without_ids(production_.program());
        const Drafts drafts = lines::with_ids(production_, std::move(taken));
        if (drafts.empty()) return;
        production_ = production_.read_with(drafts);
        if (production_.program() == nullptr)
            throw Refusal(command_.path,
                          "with ids it would not compile: " + production_.problems()[0].message);
        for (const auto& [path, bytes] : drafts) write(path, bytes);
    }

    void write(const fs::path& path, const std::string& bytes) {
        std::error_code ignored;
        const bool changes = command_.only_checks ? !fs::exists(path, ignored) ||
                                                        read_text_file(path.string()) != bytes
                                                  : batch_.add(path, bytes);
        if (changes) changed_.push_back(path.string());
    }

    void warn(gr_place place, std::string_view message, std::string_view help) {
        const Problem warning = warning_at(place, message, help);
        command_.json ? console_.print(json::problem(warning))
                      : console_.complain(warning.rendered);
    }

    void warn_of_joined_lines() {
        for (size_t i = 0; const gr_line* line = gr_line_at(production_.program(), i); ++i) {
            if (line->kind != GR_LINE_JOINED) continue;
            warn(line->place, "this is joined to other text, so it cannot be translated or voiced",
                 "write the whole line as one text, with {placeholders}");
        }
    }

    void update_catalogues() {
        write(folder_ / "lines.pot",
              lines::merged(lines::new_catalogue(project_, ""), lines_, names_));
        for (const auto& [path, language] : languages_) {
            const std::string bytes =
                in_the_form_of(language.bytes, lines::merged(language.catalogue, lines_, names_));
            write(path, bytes);
            if (!gr::gettext::PluralRule::read(language.catalogue.field("Plural-Forms")))
                warn({path.c_str(), 0, 0}, "its header has no rule for plurals",
                     "fill in Plural-Forms, as a PO editor offers to");
            report_on(path, *read_translation(path.string(), bytes));
        }
    }

    void report_on(const fs::path& path, const gr_translation& translation) {
        constexpr std::array kStates{"translated", "missing", "outdated", "unusable"};
        std::array<size_t, kStates.size()> counts{};
        std::string details;
        for (const ScriptLine& entry : lines_) {
            gr_error note{};
            const gr_translation_state state =
                gr_check_translation(&translation, entry.line, &note);
            ++counts.at(state);
            has_gaps_ |= state != GR_TRANSLATED;
            if (state != GR_TRANSLATED || note.message[0] != '\0')
                details += finding("translation", path, entry, kStates.at(state), note.message);
        }
        // A language that nobody has begun needs no list.
        if (counts[GR_TRANSLATION_MISSING] == lines_.size() && !command_.json) details.clear();
        if (!command_.json) {
            report_ += fmt::format("{}: {} translated, {} missing, {} outdated, {} unusable\n",
                                   path.string(), counts[0], counts[1], counts[2], counts[3]);
        }
        command_.json ? console_.print(details) : void(report_ += details);
    }

    std::string finding(const char* kind, const fs::path& path, const ScriptLine& entry,
                        std::string_view state, std::string_view note) const {
        if (command_.json) {
            return json::line_of({{"kind", kind},
                                  {"file", path.string()},
                                  {"id", entry.line->id},
                                  {"place", entry.places[0]},
                                  {"text", entry.line->text},
                                  {"state", state},
                                  {"note", note}});
        }
        return fmt::format("    {}: {} @{} \"{}\"{}{}\n", entry.places[0], state, entry.line->id,
                           on_one_line(entry.line->text), note.empty() ? "" : ": ",
                           on_one_line(note));
    }

    std::map<fs::path, std::vector<const ScriptLine*>> lines_by_sheet() {
        const std::set<std::string> played = lines::roles_played(production_);
        const auto is_only_extended = [&](const std::string& speaker) {
            const gr_program* program = production_.program();
            const gr_declaration* found =
                gr_find_declaration(program, gr_find_name(program, speaker.c_str()));
            return found != nullptr && found->kind == GR_DECLARES_ROLE && !played.contains(speaker);
        };
        // A part called `guard` and a role called `Guard` would be one file on Windows.
        std::map<std::string, fs::path> paths;
        for (const auto& sheet : sheets_)
            paths.try_emplace(lines::heading_in(sheet.first.stem().string()), sheet.first);
        // A role that `was` another keeps that one's sheet, with its takes.
        for (const auto& [was, now] : lines::renamed_roles(production_)) {
            if (const auto old = paths.find(lines::heading_in(was)); old != paths.end())
                paths.try_emplace(lines::heading_in(now), old->second);
        }
        std::map<fs::path, std::vector<const ScriptLine*>> result;
        for (const ScriptLine& entry : lines_) {
            if (entry.line->kind != GR_LINE_SPOKEN) continue;
            std::set<std::string> speakers = entry.speakers;
            std::erase_if(speakers, is_only_extended);
            if (speakers.empty()) speakers.insert(kUncast);
            for (const std::string& speaker : speakers) {
                const fs::path own = folder_ / "sheets" / (speaker + ".csv");
                std::vector<const ScriptLine*>& sheet =
                    result[paths.try_emplace(lines::heading_in(speaker), own).first->second];
                if (sheet.empty() || sheet.back() != &entry) sheet.push_back(&entry);
            }
        }
        return result;
    }

    void update_sheets() {
        std::map<fs::path, std::vector<const ScriptLine*>> by_sheet = lines_by_sheet();
        for (const auto& sheet : by_sheet) sheets_.try_emplace(sheet.first);
        for (auto& [path, sheet] : sheets_) {
            const std::vector<const ScriptLine*>& own = by_sheet[path];
            if (sheet.update(own)) write(path, sheet.bytes());
            const std::vector<lines::Sheet::Recording> recordings = sheet.recordings();
            size_t recorded = 0;
            size_t outdated = 0;
            std::string details;
            for (size_t i = 0; i < own.size(); ++i) {
                const lines::Sheet::Recording& each = recordings[i];
                const char* state = each.file.empty()  ? "missing"
                                    : each.was.empty() ? "recorded"
                                                       : "outdated";
                recorded += !each.file.empty() && each.was.empty();
                outdated += !each.was.empty();
                const std::string note =
                    each.was.empty() ? each.file
                                     : fmt::format("{} was made for \"{}\"", each.file, each.was);
                if (command_.json || !each.was.empty())
                    details += finding("recording", path, *own[i], state, note);
            }
            has_gaps_ |= outdated > 0;
            if (command_.json) {
                console_.print(details);
                continue;
            }
            report_ += fmt::format("{}: {}, {} recorded, {} outdated\n{}", path.string(),
                                   counted(own.size(), "line"), recorded, outdated, details);
        }
    }

    void sum_up() {
        console_.print(report_);
        if (command_.only_checks) {
            for (const std::string& path : changed_)
                console_.print(fmt::format("{} would change\n", path));
        }
        console_.print(fmt::format("{}, {} {}; {} {}\n", counted(lines_.size(), "line"), new_ids_,
                                   command_.only_checks ? "without an id" : "newly given an id",
                                   counted(changed_.size(), "file"),
                                   command_.only_checks ? "out of date" : "written"));
    }

    const LinesCommand& command_;
    Console& console_;
    Production production_;
    fs::path folder_;
    std::string project_;
    std::map<fs::path, Language> languages_;
    std::map<fs::path, lines::Sheet> sheets_;
    std::vector<ScriptLine> lines_;
    std::set<std::string> names_;

    Batch batch_;
    std::vector<std::string> changed_;
    size_t new_ids_ = 0;
    bool has_gaps_ = false;
    std::string report_;
};

}  // namespace

Exit execute(const LinesCommand& command, Console& console) {
    Production production(command.path);
    for (const Problem& problem : production.problems())
        command.json ? console.print(json::problem(problem)) : console.complain(problem.rendered);
    if (production.program() == nullptr) return Exit::InputAtFault;
    return LinesJob(command, std::move(production), console).run();
}

}  // namespace greenroom::tools
