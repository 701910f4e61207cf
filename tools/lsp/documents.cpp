#include "lsp/documents.h"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "files.h"
#include "installation.h"
#include "lsp/wire.h"
#include "settings.h"
#include "standard_library.h"

namespace greenroom::lsp {
namespace {

namespace fs = std::filesystem;
using language::Service;

fs::path key_for(const std::string& uri) { return path_in(uri).value_or(uri); }

bool is_beneath(const fs::path& folder, const fs::path& path) {
    const fs::path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

bool is_of_a_production(const fs::path& path) {
    const std::string extension = tools::extension_of(path);
    return path.is_absolute() && (extension == ".role" || extension == ".stage");
}

/// Such as "std/body.role", if it is the installed copy of that.
std::optional<std::string> standard_name_of(const fs::path& path) {
    std::string name = tools::path_inside(tools::share_folder(), path).generic_string();
    return tools::standard_library().contains(name) ? std::optional(std::move(name)) : std::nullopt;
}

bool has_a_mark(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (tools::extension_of(*entry) == ".stage" ||
            entry->path().filename() == tools::kSettingsFile)
            return true;
    }
    return false;
}

// They clash, and none uses another.
bool has_unrelated_scripts(Service& service) {
    constexpr std::string_view kDuplicate = "E011";
    if (std::ranges::count(service.production().problems(), kDuplicate, &tools::Problem::code) == 0)
        return false;
    const language::Index& index = service.index();
    return std::ranges::all_of(index.scripts(), [&](const language::Script& script) {
        return script.is_standard || index.mentions_of(script.mentions[0].subject).size() == 1;
    });
}

}  // namespace

void Documents::add_folder(const std::string& uri) {
    if (const auto path = path_in(uri)) folders_.push_back(*path);
}

void Documents::set(const std::string& uri, std::string text) {
    open_[key_for(uri)] = {uri, std::move(text)};
    forget();
}

void Documents::close(const std::string& uri) {
    open_.erase(key_for(uri));
    forget();
}

const std::string* Documents::text_of(const std::string& uri) const {
    const auto found = open_.find(key_for(uri));
    return found == open_.end() ? nullptr : &found->second.text;
}

std::optional<fs::path> Documents::marked_folder_of(const fs::path& file) const {
    for (fs::path folder = file.parent_path();; folder = folder.parent_path()) {
        if (has_a_mark(folder)) return folder;
        const auto holds_parent = [&](const fs::path& top) {
            return is_beneath(top, folder.parent_path());
        };
        if (!folder.has_relative_path() || std::ranges::none_of(folders_, holds_parent))
            return std::nullopt;
    }
}

Service& Documents::service_at(const fs::path& root) {
    std::unique_ptr<Service>& service = services_[root];
    if (service && service->production().files_now() == service->production().files_as_read())
        return *service;
    const fs::path folder = tools::extension_of(root) == ".role" ? root.parent_path() : root;
    tools::ReadOptions options;
    for (const auto& [path, document] : open_) {
        if (is_of_a_production(path) && is_beneath(folder, path))
            options.drafts[path] = document.text;
    }
    service = std::make_unique<Service>(tools::Production(root, {}, std::move(options)),
                                        [this](const std::string& path) { return uri_of(path); });
    return *service;
}

Service& Documents::service_for(const fs::path& file) {
    const fs::path folder = marked_folder_of(file).value_or(file.parent_path());
    const char* home = std::getenv("HOME");
    // All that is beneath those would take too long to search.
    const bool is_vast = !folder.has_relative_path() || (home != nullptr && folder == home);
    if (!is_vast && !has_unrelated_scripts(service_at(folder))) return *services_[folder];
    return service_at(fs::path(file).replace_extension(".role"));
}

std::pair<Service*, std::string> Documents::find(const std::string& uri) {
    const fs::path path = key_for(uri);
    if (!is_of_a_production(path)) return {};
    const std::optional<std::string> standard = standard_name_of(path);
    if (!standard) return {&service_for(path), path.string()};
    for (const auto& other : open_) {
        if (!is_of_a_production(other.first) || standard_name_of(other.first)) continue;
        Service& service = service_for(other.first);
        if (service.index().script(*standard)) return {&service, *standard};
    }
    return {};
}

// Editors differ in what they escape, and know a file only as they spelt it.
std::string Documents::uri_of(const std::string& path) const {
    const fs::path file =
        tools::standard_library().contains(path) ? tools::share_folder() / path : fs::path(path);
    const auto found = open_.find(file);
    return found == open_.end() ? uri_for(file) : found->second.uri;
}

language::Json Documents::diagnostics() {
    language::Json all = language::Json::object();
    for (const auto& [path, document] : open_) {
        if (!is_of_a_production(path) || standard_name_of(path)) continue;
        if (!all.contains(document.uri)) all[document.uri] = language::Json::array();
        const language::Json found = service_for(path).diagnostics();
        for (const auto& each : found.items()) {
            std::error_code ignored;
            all[fs::is_directory(each.key(), ignored) ? document.uri : uri_of(each.key())] =
                each.value();
        }
    }
    return all;
}

}  // namespace greenroom::lsp
