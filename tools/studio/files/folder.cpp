#include "studio/files/folder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "files.h"
#include "problem.h"
#include "studio/api.h"
#include "text_form.h"

namespace greenroom::studio {
namespace {

namespace fs = std::filesystem;
using Status = Rejection::Status;

constexpr size_t kMostBytes = GR_MAX_SCRIPT_BYTES;
// Folders are searched by recursion, and a whole path may have only 4,096 bytes.
constexpr size_t kLongestName = 1000;

// What follows "it", or null if the name is sound.
const char* fault_in(const std::string& name) {
    const auto is_control = [](char byte) { return static_cast<uint8_t>(byte) < ' '; };
    const auto has = [bounded = '/' + name + '/'](std::string_view part) {
        return bounded.find(part) != std::string::npos;
    };
    if (name.empty()) return "is empty";
    if (name.size() > kLongestName) return "is too long";
    if (std::ranges::any_of(name, is_control)) return "has a control character";
    if (name.starts_with('/')) return "must start from the production's folder";
    if (has("/../")) return "has '..', which could lead outside the production";
    if (has("/.")) return "has a part that starts with a dot, and hidden files are left alone";
    if (has("//")) return "has a '/' with no name after it";
    const std::string ending = tools::extension_of(name);
    if (ending == ".role" || ending == ".stage" || name == kSettingsFile) return nullptr;
    return "must end in .role or .stage, or be studio.json";
}

// FNV-1a.
std::string version_of(std::string_view bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    return fmt::format("{:016x}-{}", hash, bytes.size());
}

Rejection refusal_of(const std::string& name, std::string_view reason, std::string help = "") {
    return Rejection(fmt::format("{}: {}", name, reason), std::move(help), Status::Forbidden);
}

void check_size(const std::string& name, uint64_t size) {
    if (size <= kMostBytes) return;
    throw refusal_of(name, fmt::format("this is over the limit of {} MiB", kMostBytes >> 20));
}

std::optional<std::string> bytes_of(const std::string& name, const fs::path& file) try {
    std::error_code error;
    if (fs::status(file, error).type() == fs::file_type::not_found) return std::nullopt;
    const tools::InputFile input(file);
    check_size(name, input.size());
    return input.read(0, input.size());
} catch (const tools::Refusal& refusal) {
    throw refusal_of(name, refusal.reason());
}

std::string why_read_only(const fs::path& file, std::string_view bytes) {
    if (!tools::is_text(bytes)) return "it is not UTF-8, and saving it from here would damage it";
    return access(file.c_str(), W_OK) == 0 ? "" : "there is no permission to write it";
}

void check_version(const std::string& name, const std::optional<std::string>& bytes,
                   const std::optional<std::string>& version) {
    if (bytes ? version == version_of(*bytes) : !version) return;
    const char* what = !version ? "is there already"
                       : bytes  ? "has changed on disk since it was read"
                                : "has been deleted since it was read";
    throw Rejection(fmt::format("{} {}", name, what), "nothing was written", Status::Conflict);
}

}  // namespace

void check_name(const std::string& name) {
    if (const char* fault = fault_in(name)) {
        throw Rejection(fmt::format("the file's name {}", fault), "", Status::Forbidden);
    }
}

Folder::Folder(const fs::path& path) : path_(path) {
    if (std::error_code error; fs::is_directory(path, error)) return;
    path_ = path.parent_path();
    script_ = path.filename();
}

std::optional<std::string> Folder::name_of(const fs::path& file) const {
    // A link goes by its own name, and not by that of what it leads to.
    const fs::path parent = tools::path_inside(path_, file.parent_path() / ".");
    std::string name = (parent / file.filename()).lexically_normal().generic_string();
    if (parent.empty() || fault_in(name) != nullptr) return std::nullopt;
    return name;
}

fs::path Folder::locate(const std::string& name) const {
    check_name(name);
    fs::path file = path_ / name;
    if (name == script_) return file;  // It is the production, wherever it leads.
    const fs::path target = tools::path_inside(path_, file);
    if (target.empty()) {
        std::error_code error;
        const bool is_unreachable = !fs::status_known(fs::status(file, error));
        throw refusal_of(name, is_unreachable ? "cannot reach this: " + error.message()
                                              : "a link leads from this outside the production");
    }
    if (fault_in(target.generic_string()) != nullptr) {
        throw refusal_of(name, "a link leads from this to a hidden file, or one of another sort");
    }
    return file;
}

std::optional<StoredText> Folder::read(const std::string& name) const {
    const fs::path file = locate(name);
    const std::optional<std::string> bytes = bytes_of(name, file);
    if (!bytes) return std::nullopt;
    return StoredText{tools::plain_text(*bytes), version_of(*bytes), why_read_only(file, *bytes)};
}

std::string Folder::write(const std::string& name, std::string_view text,
                          const std::optional<std::string>& version) const try {
    const fs::path file = locate(name);
    const std::optional<std::string> earlier = bytes_of(name, file);
    check_version(name, earlier, version);
    if (const std::string why = earlier ? why_read_only(file, *earlier) : ""; !why.empty()) {
        throw refusal_of(name, why);
    }
    if (!tools::is_text(text)) throw refusal_of(name, "the text has a NUL character", "delete it");
    const std::string bytes = tools::in_the_form_of(earlier.value_or(""), text);
    check_size(name, bytes.size());

    std::error_code ignored;  // The Replacement says what is wrong.
    fs::create_directories(file.parent_path(), ignored);
    tools::Replacement replacement(file, tools::FileKind::Other);
    replacement.write(bytes);
    replacement.sync();
    // A slow disk leaves time for another editor to have saved.
    check_version(name, bytes_of(name, locate(name)), version);
    replacement.commit();
    return version_of(bytes);
} catch (const tools::Refusal& refusal) {
    throw refusal_of(name, refusal.reason(), "the file is as it was");
}

}  // namespace greenroom::studio
