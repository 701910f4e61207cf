#include "recording/database.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <optional>
#include <utility>

#include "problem.h"

namespace greenroom::tools {
namespace {

// A run and a replay may have one file open at once, and each holds it only for a moment.
constexpr int kPatienceMilliseconds = 10'000;
// A few bytes of zstd can claim any size.
constexpr size_t kLargestUnpacked = size_t{1} << 31;

std::string pack(std::string_view bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kContext(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!kContext) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(kContext.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size =
        ZSTD_compress2(kContext.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    frame.resize(size);
    return frame;
}

// Memory is taken as the bytes really come, and not on the frame's word.
std::optional<std::string> unpack(const void* frame, size_t size) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> kContext(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!kContext) throw std::bad_alloc();
    ZSTD_DCtx_reset(kContext.get(), ZSTD_reset_session_only);
    std::string bytes;
    ZSTD_inBuffer in{frame, size, 0};
    ZSTD_outBuffer out{nullptr, 0, 0};
    while (out.pos == out.size && out.size < kLargestUnpacked) {
        bytes.resize(std::min(2 * bytes.size() + 4 * size + 1, kLargestUnpacked));
        out = {bytes.data(), bytes.size(), out.pos};
        const size_t more = ZSTD_decompressStream(kContext.get(), &out, &in);
        if (ZSTD_isError(more) != 0) break;
        if (more != 0) continue;
        bytes.resize(out.pos);
        return bytes;
    }
    return std::nullopt;
}

struct Bind {
    sqlite3_stmt* statement;
    int position;

    int operator()(int64_t number) const { return sqlite3_bind_int64(statement, position, number); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, position, text.data(), text.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    }
    int operator()(Database::Packed packed) const {
        const std::string frame = pack(packed.bytes);
        return sqlite3_bind_blob64(statement, position, frame.data(), frame.size(),
                                   SQLITE_TRANSIENT);
    }
};

}  // namespace

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

void Database::Rows::Finalize::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(const std::filesystem::path& file, std::string name, Use use)
    : name_(std::move(name)), use_(use) {
    // Even a reader may need to undo a write that was cut off. If it may not, SQLite opens the file
    // to read only. A path in full cannot be taken for ":memory:" or a URI.
    sqlite3* opened = nullptr;
    const int result = sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(opened);
    check(result);
    sqlite3_busy_timeout(opened, kPatienceMilliseconds);
    if (use == Use::Writing) return;
    // A recording may come from anyone, and reading it must run no SQL of theirs.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    execute("PRAGMA query_only = ON; PRAGMA cell_size_check = ON");
}

void Database::execute(const std::string& sql) const {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Database::Rows Database::query(const char* sql, std::initializer_list<Parameter> parameters) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
    Rows rows(*this, statement);
    int position = 0;
    for (const Parameter& each : parameters) check(std::visit(Bind{statement, ++position}, each));
    return rows;
}

void Database::refuse_as_damaged(std::string_view detail) const {
    throw Refusal(name_, fmt::format("the recording is damaged: {}", detail));
}

void Database::check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
    const int cause = sqlite3_system_errno(connection_.get());
    const bool is_from_system = (result == SQLITE_IOERR || result == SQLITE_CANTOPEN) && cause != 0;
    const char* reason = is_from_system ? std::strerror(cause) : sqlite3_errmsg(connection_.get());
    if (use_ == Use::Writing) throw Refusal(name_, fmt::format("cannot write this: {}", reason));
    if (result == SQLITE_CORRUPT) refuse_as_damaged("it is cut short, or partly overwritten");
    if (result == SQLITE_ERROR || result == SQLITE_NOTADB) refuse_as_damaged(reason);
    if (result == SQLITE_READONLY) {
        throw Refusal(name_, "the run was killed while writing, and this cannot be mended in place",
                      "copy it and its -journal file to a folder that can be written");
    }
    throw Refusal(name_, fmt::format("cannot read this: {}", reason));
}

bool Database::Rows::next() {
    const int result = sqlite3_step(statement_.get());
    database_.check(result);
    return result == SQLITE_ROW;
}

int64_t Database::Rows::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

std::string Database::Rows::text(int column) const {
    const unsigned char* text = sqlite3_column_text(statement_.get(), column);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

std::string Database::Rows::unpacked(int column) const {
    const void* frame = sqlite3_column_blob(statement_.get(), column);
    std::optional<std::string> bytes =
        unpack(frame, sqlite3_column_bytes(statement_.get(), column));
    if (!bytes) database_.refuse_as_damaged("some of it cannot be decompressed");
    return std::move(*bytes);
}

}  // namespace greenroom::tools
