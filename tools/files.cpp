#include "files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/envelope.h"
#include "problem.h"
#include "recording/schema_version.h"

namespace greenroom::tools {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

// As docs/formats.md and SQLite's own account of its file format give them.
constexpr std::string_view kGreenroomSignature = "\x89GRM\r\n";
constexpr std::string_view kSqliteSignature = "SQLite format 3\0"sv;
constexpr size_t kUserVersionOffset = 60;
constexpr size_t kApplicationIdOffset = 68;

constexpr int kMostLinks = 40;

std::string_view noun_for(FileKind kind) {
    switch (kind) {
        case FileKind::Program: return "compiled program";
        case FileKind::Save: return "save";
        case FileKind::PlainRecording:
        case FileKind::PackedRecording: return "recording";
        case FileKind::Page: return "rehearsal page";
        case FileKind::Junit: return "JUnit report";
        default: return "";
    }
}

uint32_t big_endian(std::string_view bytes) {
    uint32_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<uint8_t>(byte);
    return number;
}

bool is_from_a_later_release(const InputFile& file) {
    const uint32_t version = big_endian(file.read(kGreenroomSignature.size() + 1, 1));
    switch (file.kind()) {
        case FileKind::Program: return version > gr::kProgramFormat.version;
        case FileKind::Save: return version > gr::kSaveFormat.version;
        case FileKind::PlainRecording: return version > gr::kRecordFormat.version;
        case FileKind::PackedRecording:
            return big_endian(file.read(kUserVersionOffset, 4)) > kSchemaVersion;
        default: return false;
    }
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
    std::error_code error;
    for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

std::string why_not_a_file(fs::file_status status) {
    return fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file";
}

}  // namespace

InputFile::InputFile(std::string path) : path_(std::move(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (!error && !fs::is_regular_file(status)) {  // Opening a named pipe would wait for ever.
        throw Refusal(path_, "cannot read this: " + why_not_a_file(status));
    }
    if (!error) size_ = fs::file_size(path_, error);
    if (error) throw Refusal(path_, "cannot read this: " + error.message());
    file_.reset(std::fopen(path_.c_str(), "rb"));
    if (!file_) throw Refusal(path_, fmt::format("cannot read this: {}", std::strerror(errno)));
}

std::string InputFile::read(uint64_t offset, uint64_t length) const {
    std::string bytes(static_cast<size_t>(std::min(length, size_ - std::min(offset, size_))), '\0');
    const bool is_found = fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) == 0;
    if (is_found) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_.get()));
    if (is_found && std::ferror(file_.get()) == 0) return bytes;
    throw Refusal(path_, fmt::format("cannot read this: {}", std::strerror(errno)));
}

FileKind InputFile::kind() const {
    const std::string head = read(0, kApplicationIdOffset + sizeof kApplicationId);
    if (head.empty()) return FileKind::Empty;
    static_assert(kJunitOpening.size() <= kApplicationIdOffset);
    if (head.starts_with(kPageOpening)) return FileKind::Page;
    if (head.starts_with(kJunitOpening)) return FileKind::Junit;
    if (head.starts_with(kSqliteSignature)) {
        const uint32_t id = big_endian(read(kApplicationIdOffset, sizeof kApplicationId));
        return id == kApplicationId ? FileKind::PackedRecording : FileKind::Other;
    }
    switch (head.starts_with(kGreenroomSignature) ? head[kGreenroomSignature.size()] : 0) {
        case 'P': return FileKind::Program;
        case 'S': return FileKind::Save;
        case 'R': return FileKind::PlainRecording;
        default: return FileKind::Other;
    }
}

std::string mismatch(FileKind found, FileKind wanted) {
    return noun_for(found).empty()
               ? fmt::format("this is not a Greenroom {}", noun_for(wanted))
               : fmt::format("this is a {}, not a {}", noun_for(found), noun_for(wanted));
}

Replacement::Replacement(std::string path, FileKind kind)
    : path_(std::move(path)), target_(follow_links(path_)) {
    check_what_is_there(kind);
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
        draft_ = target_.parent_path() / fmt::format(".greenroom-{}-{}.tmp", getpid(), attempt);
        descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0 && errno != EEXIST) fail();
    }
    struct stat old {};
    if (stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 0777);
}

Replacement::~Replacement() {
    close(descriptor_);
    if (!is_committed_) unlink(draft_.c_str());
}

void Replacement::check_what_is_there(FileKind kind) const {
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (status.type() == fs::file_type::not_found && target_.has_filename()) return;
    if (error || !fs::is_regular_file(status)) {
        throw Refusal(path_,
                      "cannot write this: " + (error ? error.message() : why_not_a_file(status)));
    }
    if (access(path_.c_str(), W_OK) != 0) fail();
    const InputFile old(path_);
    const FileKind found = old.kind();
    const bool is_alike = found == FileKind::Empty || noun_for(found) == noun_for(kind);
    if (is_alike && !is_from_a_later_release(old)) return;
    const std::string why = is_alike ? "this is from a later release" : mismatch(found, kind);
    throw Refusal(path_, why + ", so it will not be replaced",
                  "choose another name, or delete it first");
}

void Replacement::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void Replacement::sync() {
    if (fsync(descriptor_) != 0) fail();
}

void Replacement::commit() {
    sync();
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
    is_committed_ = true;
    // This makes the new name outlast a power cut. Not every file system can, and all is well else.
    const int folder = open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

void Replacement::fail() const {
    throw Refusal(path_, fmt::format("cannot write this: {}", std::strerror(errno)));
}

std::string read_text_file(const std::string& path, uint64_t most_mebibytes) {
    const InputFile file(path);
    if (file.size() > most_mebibytes << 20)
        throw Refusal(path, fmt::format("this is over the limit of {} MiB", most_mebibytes));
    return file.read(0, file.size());
}

bool Batch::add(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && read_text_file(path.string()) == bytes) return false;
    fs::create_directories(path.parent_path(), ignored);
    Replacement& replacement =
        *replacements_.emplace_back(std::make_unique<Replacement>(path.string(), FileKind::Other));
    replacement.write(bytes);
    replacement.sync();
    return true;
}

void Batch::commit() {
    for (const std::unique_ptr<Replacement>& each : replacements_) each->commit();
}

void check_writable(const std::string& path, FileKind kind) { const Replacement trial(path, kind); }

void write_atomically(const std::string& path, FileKind kind, std::string_view bytes) {
    Replacement replacement(path, kind);
    replacement.write(bytes);
    replacement.commit();
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
}

fs::path path_inside(const fs::path& folder, const fs::path& path) {
    fs::path way = real_path(path).lexically_relative(real_path(folder / "."));
    return way.empty() || *way.begin() == ".." ? fs::path() : way;
}

std::string extension_of(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return extension;
}

bool is_same_file(const std::string& one, const std::string& other) {
    const fs::path first = real_path(one);
    return !first.empty() && first == real_path(other);
}

}  // namespace greenroom::tools
