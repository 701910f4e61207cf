#include "production.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <memory>
#include <utility>

#include "files.h"
#include "stage/file/stage_file.h"
#include "stage/maps/reading.h"

namespace greenroom::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNoScripts = "there are no .role scripts in this folder";
// The compiler refuses a production of more, so there is no use in reading the rest.
constexpr size_t kMostProductionBytes = size_t{32} << 20;

std::string replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

// By bytes, so that neither the locale nor the file system decides the order.
void sort_paths(std::vector<fs::path>& paths) {
    std::ranges::sort(paths, {}, [](const fs::path& path) { return path.generic_string(); });
}

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

bool is_script_or_stage(const fs::path& path) {
    return extension_of(path) == ".role" || extension_of(path) == ".stage";
}

// Finds every script and stage file beneath a folder.
void search(const fs::path& folder, Survey& found, std::vector<Problem>& problems) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (path.filename().string().starts_with('.')) continue;
        // A link to a folder is not followed, since it may lead round in a circle.
        if (fs::is_directory(entry->symlink_status(error))) {
            search(path, found, problems);
        } else if (is_script_or_stage(path)) {
            found[path] = stamp_of(path);
        } else if (extension_of(path) == ".txt" && is_script_or_stage(path.stem())) {
            problems.push_back(warning_at({path.string().c_str(), 0, 0},
                                          "this is passed over, because its name ends in .txt",
                                          "some editors add that; take it off"));
        }
    }
    if (!error) return;
    problems.push_back(error_at({folder.string().c_str(), 0, 0},
                                fmt::format("cannot read this folder: {}", error.message())));
}

std::string help_with_choosing(const std::string& name, const std::vector<fs::path>& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const fs::path& file : files) names.push_back(file.stem().string());
    return suggest_one_of(name, {names.begin(), names.end()});
}

}  // namespace

Stamp stamp_of(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    return error ? Stamp{} : Stamp{size, fs::last_write_time(path, error)};
}

std::vector<std::string> scripts_beneath(const fs::path& folder) {
    Survey found;
    std::vector<Problem> problems;
    search(folder, found, problems);
    const auto error = std::ranges::find_if(problems, &Problem::is_error);
    if (error != problems.end()) throw Refusal(error->path, error->message);
    std::vector<std::string> scripts;
    for (const auto& file : found) {
        if (extension_of(file.first) == ".role") scripts.push_back(file.first.string());
    }
    if (scripts.empty()) throw Refusal(folder.string(), kNoScripts);
    return scripts;
}

Production::Production(const fs::path& path, std::optional<std::string> stage, ReadOptions options)
    : path_(path), chosen_stage_(std::move(stage)), options_(std::move(options)) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::is_directory(status)) look_for(path);
    if (error) {
        refuse(path, fmt::format("cannot open this: {}", error.message()));
    } else if (fs::is_directory(status)) {
        open_folder(path);
    } else if (extension_of(path) == ".role") {
        open_script(path);
    } else {
        refuse(path, "this is not a .role script", "give a script, or the production's folder");
    }
    if (error_count() == 0 && chosen_stage_) choose_stage_file(*chosen_stage_);
    if (error_count() == 0) compile_scripts();
}

Production Production::read_with(const Drafts& more) const {
    ReadOptions options = options_;
    for (const auto& [path, text] : more) options.drafts[path] = text;
    return Production(path_, chosen_stage_, std::move(options));
}

void Production::choose_stage_file(const std::string& name) {
    const std::vector<fs::path> own = std::exchange(stage_files_, {});
    const fs::path file = extension_of(name) == ".stage" ? name : name + ".stage";
    std::vector<fs::path> candidates{file, neighbourhood_.value_or(path_) / file};
    std::ranges::copy_if(own, std::back_inserter(candidates),
                         [&](const fs::path& each) { return each.filename() == file; });
    for (const fs::path& candidate : candidates) {
        if (!look_for(candidate)) continue;
        stage_files_ = {candidate};
        return;
    }
    refuse(name, "there is no such stage file", help_with_choosing(file.stem().string(), own));
}

void Production::open_script(const fs::path& path) {
    if (auto bytes = read(path, GR_MAX_SCRIPT_BYTES)) {
        scripts_.push_back({path.stem().string(), path.string(), std::move(*bytes)});
    }
    neighbourhood_ = path.parent_path();
    // A stage of another name may well cast roles that this script knows nothing of.
    const fs::path namesake = fs::path(path).replace_extension(".stage");
    if (look_for(namesake)) stage_files_.push_back(namesake);
}

void Production::open_folder(const fs::path& folder) {
    std::vector<fs::path> paths;
    search(folder, files_as_read_, problems_);
    for (const auto& draft : options_.drafts) files_as_read_.try_emplace(draft.first);
    for (const auto& file : files_as_read_) {
        (extension_of(file.first) == ".role" ? paths : stage_files_).push_back(file.first);
    }
    if (paths.empty() && error_count() == 0) {
        refuse(folder, kNoScripts, "'greenroom new' writes some");
    }
    sort_paths(paths);
    sort_paths(stage_files_);
    size_t total = 0;
    for (const fs::path& path : paths) {
        if (total > kMostProductionBytes) break;
        const fs::path module = path.lexically_relative(folder).replace_extension();
        if (auto bytes = read(path, GR_MAX_SCRIPT_BYTES)) {
            total += bytes->size();
            scripts_.push_back(
                {replaced(module.generic_string(), '/', '.'), path.string(), std::move(*bytes)});
        }
    }
}

bool Production::look_for(const fs::path& path) {
    if (files_as_read_.try_emplace(path, stamp_of(path)).second) looked_for_.push_back(path);
    return is_there(path) || draft_of(path) != nullptr;
}

const std::string* Production::draft_of(const fs::path& path) const {
    for (const auto& [drafted, text] : options_.drafts) {
        if (drafted.filename() == path.filename() && is_same_file(drafted, path)) return &text;
    }
    return nullptr;
}

bool Production::is_within_bounds(const fs::path& path) const {
    const auto is_inside = [&](const fs::path& folder) {
        return !path_inside(folder, path).empty();
    };
    if (!options_.is_confined || path == path_ || is_inside(neighbourhood_.value_or(path_))) {
        return true;
    }
    return chosen_stage_ && stage_files_.size() == 1 && is_inside(stage_files_[0].parent_path());
}

Survey Production::files_now() const {
    Survey survey;
    if (std::error_code error; fs::is_directory(path_, error)) {
        std::vector<Problem> ignored;
        search(path_, survey, ignored);
    } else {
        survey[path_] = stamp_of(path_);
    }
    for (const fs::path& path : looked_for_) survey[path] = stamp_of(path);
    return survey;
}

Program Production::copy_program() const {
    std::string bytes;
    gr_save_program(program(), sink(bytes));
    return load_program(bytes);
}

gr_compile_options Production::compile_options() {
    const auto find_module = [](void* self, const char* module, gr_source* source) {
        return static_cast<Production*>(self)->find_beside(module, *source);
    };
    return {sizeof(gr_compile_options), sources_.data(), sources_.size(), find_module, this};
}

void Production::compile_scripts() {
    for (const Script& script : scripts_) sources_.push_back(script.source());
    Compiled compiled = compile(sources_, compile_options().find_module, this);
    for (Problem& problem : problems_in(compiled.diagnostics.get()))
        problems_.push_back(std::move(problem));
    if (error_count() == 0) program_ = std::move(compiled.program);
}

bool Production::find_beside(const std::string& module, gr_source& source) {
    if (!neighbourhood_) return false;
    const fs::path path = *neighbourhood_ / (replaced(module, '.', '/') + ".role");
    auto bytes = look_for(path) ? read(path, GR_MAX_SCRIPT_BYTES) : std::nullopt;
    if (!bytes) return false;
    neighbour_ = {module, path.string(), std::move(*bytes)};
    source = neighbour_.source();
    return true;
}

std::optional<fs::path> Production::stage_file() const {
    if (stage_files_.size() == 1) return stage_files_[0];
    std::error_code error;
    const fs::path namesake = path_ / (fs::canonical(path_, error).filename() += ".stage");
    if (std::ranges::count(stage_files_, namesake) > 0) return namesake;
    return std::nullopt;
}

std::optional<stage::Layout> Production::read_stage_file() {
    if (stage_files_.empty() || !program_) return std::nullopt;
    if (const auto path = stage_file()) return read_stage_file(*path);
    refuse(path_, "there are several stage files, and none has the folder's name",
           "with --stage, " + help_with_choosing("", stage_files_));
    return std::nullopt;
}

void Production::check_stage_files() {
    if (!program_) return;
    for (const fs::path& path : stage_files_) read_stage_file(path);
}

std::optional<stage::Layout> Production::read_stage_file(const fs::path& path) {
    const auto bytes = read(path, stage::kMaxStageBytes);
    if (!bytes) return std::nullopt;
    const auto read_beside = [&](const std::string& name) {
        const fs::path wanted = path.parent_path() / name;
        return look_for(wanted) ? read(wanted, stage::maps::kMostBytes) : std::nullopt;
    };
    stage::StageFile file = stage::read_stage_file(program(), path.string(), *bytes, read_beside);
    for (const bool is_error : {true, false}) {
        for (const stage::Diagnostic& each : is_error ? file.errors : file.warnings) {
            problems_.push_back({is_error, path.string(), each.line, each.column, "", each.message,
                                 each.help, each.rendered});
        }
    }
    return std::move(file.layout);
}

std::optional<std::string> Production::read(const fs::path& path, size_t limit) {
    if (const std::string* draft = draft_of(path)) return *draft;
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {  // Opening a named pipe would wait for ever.
        refuse(path,
               "cannot read this: " + (error ? error.message() : "it is not an ordinary file"));
        return std::nullopt;
    }
    if (!is_within_bounds(path)) {
        refuse(path, "this leads outside the production",
               "the Studio reads only what is inside, so copy it there");
        return std::nullopt;
    }
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.string().c_str(), "rb"));
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (file && bytes.size() <= limit && std::feof(file.get()) == 0 &&
           std::ferror(file.get()) == 0) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    }
    if (file && std::ferror(file.get()) == 0) return bytes;
    refuse(path, fmt::format("cannot read this: {}", std::strerror(errno)));
    return std::nullopt;
}

void Production::refuse(const fs::path& path, std::string_view why, std::string_view help) {
    problems_.push_back(error_at({path.string().c_str(), 0, 0}, why, help));
}

size_t Production::error_count() const {
    return std::ranges::count_if(problems_, &Problem::is_error);
}

bool Production::has_script(std::string_view path) const {
    return std::ranges::find(scripts_, path, &Script::path) != scripts_.end();
}

size_t Production::line_count() const {
    size_t lines = 0;
    for (const Script& script : scripts_) lines += std::ranges::count(script.bytes, '\n');
    return lines;
}

}  // namespace greenroom::tools
