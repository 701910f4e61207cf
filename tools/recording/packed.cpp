#include "recording/packed.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "greenroom/greenroom.hpp"
#include "problem.h"
#include "recording/schema_version.h"
#include "stage/fields.h"
#include "stage/figure.h"

namespace greenroom::tools {
namespace {

constexpr const char* kSchema = R"(
CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE records (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, time INTEGER NOT NULL,
                      traced INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE stage_notes (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, data BLOB NOT NULL);
)";

/// In the order of gr_record_kind.
constexpr std::array<std::string_view, 4> kKinds{"program", "start", "snapshot", "calls"};

// By the page size and count in SQLite's header. A size of 1 stands for 65,536.
bool is_shorter_than_it_claims(const InputFile& file) {
    const auto number_at = [&](uint64_t offset, uint64_t length) {
        uint64_t number = 0;
        for (const char byte : file.read(offset, length))
            number = number << 8 | static_cast<uint8_t>(byte);
        return number;
    };
    const uint64_t page_size = number_at(16, 2);
    return file.size() < (page_size == 1 ? 65'536 : page_size) * number_at(28, 4);
}

// By a link where there are any, so that the old name is never without a file. A journal that a
// kill has left is needed to open it.
std::error_code set_aside(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::error_code ignored;
    std::filesystem::create_hard_link(from, to, error);
    if (error) std::filesystem::rename(from, to, error);
    if (!error)
        std::filesystem::rename(from.string() + "-journal", to.string() + "-journal", ignored);
    return error;
}

class PackedRecording final : public Recording {
public:
    explicit PackedRecording(const InputFile& file)
        : Recording(file.path()), database_(file.path(), file.path(), Database::Use::Reading) {
        const bool has_lost_its_end = is_shorter_than_it_claims(file);
        // Or SQLite would read none of it. The connection still cannot write.
        if (has_lost_its_end) database_.execute("PRAGMA writable_schema = ON");
        database_.execute("BEGIN");  // A run may still be adding to it.
        if (const int64_t version = setting("PRAGMA user_version"); version > kSchemaVersion) {
            throw Refusal(path(), fmt::format("the recording is from a later release of Greenroom: "
                                              "its schema is {}, and this release reads up to {}",
                                              version, kSchemaVersion));
        }
        if (has_lost_its_end) {
            list_what_is_left();
        } else {
            list_records();
            list_notes();
            read_about();
        }
        database_.execute("ROLLBACK");  // COMMIT would fail if any page was missing.
    }

    std::string record(size_t index) const override {
        std::string record = data("SELECT data FROM records WHERE id = ?", index);
        gr_record_info info{};
        gr_error error{};
        if (gr_inspect_record(bytes(record), &info, &error) != GR_OK) {
            throw Refusal(path(), error.message);
        }
        const gr_record_info& listed = contents().records[index];
        if (info.kind != listed.kind || info.time != listed.time || info.traced != listed.traced) {
            database_.refuse_as_damaged(fmt::format("record {} is not as it is listed", index + 1));
        }
        return record;
    }

    Notes notes(size_t batch) const override {
        const std::string stored = data("SELECT data FROM stage_notes WHERE id = ?", batch);
        gr::ByteReader in(stored);
        Notes notes;
        stage::read_state(in, notes);
        if (!in.finished()) database_.refuse_as_damaged("the stage's notes make no sense");
        return notes;
    }

private:
    int64_t setting(const char* pragma) const {
        Database::Rows rows = database_.query(pragma);
        return rows.next() ? rows.integer(0) : 0;
    }

    std::string data(const char* sql, size_t index) const {
        Database::Rows rows = database_.query(sql, {static_cast<int64_t>(index + 1)});
        if (!rows.next()) database_.refuse_as_damaged("some of it is missing");
        return rows.unpacked(0);
    }

    // The first two columns are an id, which counts from 1, and a time.
    gr_time time_of(const Database::Rows& row, size_t index) const {
        if (row.integer(0) != static_cast<int64_t>(index + 1)) {
            database_.refuse_as_damaged("some of it is missing");
        }
        if (!stage::is_sound_time(row.integer(1))) database_.refuse_as_damaged("a time is wrong");
        return row.integer(1);
    }

    void list_records() {
        std::vector<gr_record_info>& records = contents_to_fill().records;
        Database::Rows rows =
            database_.query("SELECT id, time, kind, traced FROM records ORDER BY id");
        while (rows.next()) {
            const auto kind = std::ranges::find(kKinds, rows.text(2));
            if (kind == kKinds.end()) database_.refuse_as_damaged("a record is of no known kind");
            records.push_back({static_cast<gr_record_kind>(kind - kKinds.begin()),
                               rows.integer(3) != 0, time_of(rows, records.size())});
        }
    }

    void list_notes() {
        std::vector<gr_time>& times = contents_to_fill().note_times;
        Database::Rows rows = database_.query("SELECT id, time FROM stage_notes ORDER BY id");
        while (rows.next()) times.push_back(time_of(rows, times.size()));
    }

    // Each table is read until it fails. SQLite gives zeros for the missing part of a page, so a
    // row counts only if its data can be unpacked.
    void list_what_is_left() {
        const auto as_far_as_it_goes = [](const auto& read) {
            try {
                read();
            } catch (const Refusal&) {
                // What came before is kept.
            }
        };
        const auto count_sound_rows = [&](const char* sql) {
            size_t count = 0;
            as_far_as_it_goes([&] {
                for (Database::Rows rows = database_.query(sql); rows.next(); ++count)
                    rows.unpacked(0);
            });
            return count;
        };
        Contents& contents = contents_to_fill();
        std::vector<gr_record_info>& records = contents.records;
        std::vector<gr_time>& times = contents.note_times;
        as_far_as_it_goes([&] { list_records(); });
        as_far_as_it_goes([&] { list_notes(); });
        as_far_as_it_goes([&] { read_about(); });
        contents.is_cut_short = true;
        records.resize(
            std::min(records.size(), count_sound_rows("SELECT data FROM records ORDER BY id")));
        times.resize(
            std::min(times.size(), count_sound_rows("SELECT data FROM stage_notes ORDER BY id")));
        if (!contents.usual_detail) return;
        // A run's records and its notes must end together.
        while (!records.empty() && (times.empty() || records.back().time > times.back()))
            records.pop_back();
        while (times.size() > 1 && (records.empty() || times.end()[-2] >= records.back().time))
            times.pop_back();
    }

    void read_about() {
        std::map<std::string, std::string> about;
        Database::Rows rows = database_.query("SELECT key, value FROM about");
        while (rows.next()) about[rows.text(0)] = rows.text(1);

        Contents& contents = contents_to_fill();
        contents.release = about["release"];
        contents.usual_detail = detail_named(about["detail"]);
        contents.is_cut_short = !about.contains("records");
        if (!contents.is_cut_short && about["records"] != std::to_string(contents.records.size())) {
            database_.refuse_as_damaged("some of it is missing");
        }
    }

    Database database_;
};

}  // namespace

std::unique_ptr<Recording> open_packed_recording(const InputFile& file) {
    return std::make_unique<PackedRecording>(file);
}

PackedWriter::PackedWriter(const std::string& path)
    : path_(path), replacement_(std::in_place, path, FileKind::PackedRecording) {
    open(replacement_->draft());
    database_->execute(fmt::format(
        "PRAGMA journal_mode = OFF; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
        kApplicationId, kSchemaVersion, kSchema));
}

// SQLite's usual journal, unlike its write-ahead log, leaves all that is committed in the one file.
// Waiting for the disk at each commit would slow a run many times over, and a kill does not need
// it.
void PackedWriter::open(const std::filesystem::path& file) {
    database_.emplace(file, path_, Database::Use::Writing);
    database_->execute("PRAGMA synchronous = OFF");
}

void PackedWriter::begin() {
    if (!std::exchange(is_in_transaction_, true)) database_->execute("BEGIN");
}

void PackedWriter::note_about(std::string_view key, std::string_view value) {
    begin();
    database_->change("INSERT INTO about VALUES (?, ?)", {key, value});
}

void PackedWriter::describe_run(Detail usual_detail) {
    note_about("release", gr_version());
    note_about("detail", name_of(usual_detail));
}

void PackedWriter::add(std::string_view record) {
    gr_record_info info{};
    gr_error error{};
    if (gr_inspect_record(bytes(record), &info, &error) != GR_OK)
        throw Refusal(path_, error.message);
    begin();
    database_->change("INSERT INTO records VALUES (?, ?, ?, ?, ?)",
                      {++record_count_, kKinds.at(info.kind), info.time, int64_t{info.traced},
                       Database::Packed{record}});
}

void PackedWriter::add(gr_time clock, const Notes& notes) {
    gr::Heap heap;
    gr::ByteWriter out(heap);
    stage::write_state(out, notes);
    begin();
    database_->change("INSERT INTO stage_notes (time, data) VALUES (?, ?)",
                      {clock, Database::Packed{out.view()}});
}

void PackedWriter::mark_whole() {
    commit();
    database_->execute("PRAGMA synchronous = FULL");
    note_about("records", std::to_string(record_count_));
}

void PackedWriter::commit() {
    if (std::exchange(is_in_transaction_, false)) database_->execute("COMMIT");
}

void PackedWriter::publish() {
    commit();
    database_.reset();
    replacement_->sync();
    // A journal that an earlier run left when it was killed would be played back into this file.
    const std::filesystem::path target = replacement_->target();
    std::error_code ignored;
    std::filesystem::remove(target.string() + "-journal", ignored);
    replacement_->commit();
    replacement_.reset();  // Closing any descriptor of the file later would drop SQLite's locks.
    open(target);
}

void PackedWriter::publish_the_beginning() {
    commit();
    replacement_->sync();
    const std::filesystem::path target = replacement_->target();
    std::error_code error;
    if (std::filesystem::file_size(target, error) == 0 || error) return publish();
    // One that an earlier kill left there may be the only whole one.
    std::filesystem::path aside = target.string() + ".earlier";
    for (int number = 2; std::filesystem::exists(aside, error); ++number)
        aside = fmt::format("{}.earlier-{}", target.string(), number);
    error = set_aside(target, aside);
    if (error) throw Refusal(path_, "cannot write this: " + error.message());
    earlier_ = aside;
    publish();
}

void PackedWriter::finish() {
    mark_whole();
    commit();
    if (earlier_.empty()) return;
    std::error_code ignored;
    std::filesystem::remove(earlier_, ignored);
    std::filesystem::remove(earlier_.string() + "-journal", ignored);
}

Refusal PackedWriter::explain(const Refusal& failure) const {
    if (earlier_.empty()) return failure;
    return {path_, failure.reason(), "the recording that was there is now " + earlier_.string()};
}

}  // namespace greenroom::tools
