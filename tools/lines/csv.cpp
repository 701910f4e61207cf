#include "lines/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"
#include "language/text.h"
#include "problem.h"
#include "text_form.h"

namespace greenroom::lines {
namespace {

constexpr const char* kSaveAsCsv = "save it as 'CSV UTF-8'";
// As many as Excel has.
constexpr size_t kMostColumns = 16'384;
// A cell takes a byte in the file and 32 in memory, and a short row is filled out.
constexpr size_t kMostCells = 1'000'000;

class CsvReader {
public:
    CsvReader(std::string_view text, char separator, uint32_t line)
        : rest_(text), separator_(separator), line_(line) {}

    bool is_finished() const { return rest_.empty() || problem_ != nullptr; }
    /// Null if there is none.
    const char* problem() const { return problem_; }

    Row row() {
        Row result{.line = line_};
        do {
            result.cells.push_back(take_opening_quote() ? quoted_cell() : plain_cell());
        } while (result.cells.size() <= kMostColumns && take(separator_));
        if (!take_ending() && !rest_.empty() && problem_ == nullptr)
            problem_ = "a cell goes on after its closing quote";
        return result;
    }

private:
    bool take(char wanted) {
        const bool is_there = rest_.starts_with(wanted);
        rest_.remove_prefix(is_there);
        return is_there;
    }

    bool take_opening_quote() {
        const size_t first = rest_.find_first_not_of(' ');
        if (first == std::string_view::npos || rest_[first] != '"') return false;
        rest_.remove_prefix(first + 1);
        return true;
    }

    bool take_ending() {
        const bool has_return = take('\r');
        const bool is_there = take('\n') || has_return;
        line_ += is_there;
        return is_there;
    }

    std::string plain_cell() {
        std::string cell(rest_.substr(0, rest_.find_first_of(std::string{separator_, '\r', '\n'})));
        rest_.remove_prefix(cell.size());
        return cell;
    }

    std::string quoted_cell() {
        std::string cell;
        while (!rest_.empty()) {
            if (take_ending()) {
                cell += '\n';
            } else if (!take('"')) {
                cell += rest_[0];
                rest_.remove_prefix(1);
            } else if (take('"')) {
                cell += '"';
            } else {
                return cell;
            }
        }
        problem_ = "a quote in this row is never closed";
        return cell;
    }

    std::string_view rest_;
    char separator_;
    uint32_t line_;
    const char* problem_ = nullptr;
};

void refuse_unless_text(const std::string& path, std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw tools::Refusal(path, "this is a workbook, not CSV", kSaveAsCsv);
    tools::require_text(path, bytes, kSaveAsCsv);
}

[[noreturn]] void refuse_row(const std::string& path, const Row& row, std::string_view why) {
    throw tools::Refusal(fmt::format("{}:{}", path, row.line), why);
}

// The one that gives the first and widest headings. Split by another, a line may seem to be them.
char likeliest_separator(std::string_view bytes, std::string_view key) {
    char likeliest = ',';
    Row best{.line = UINT32_MAX};
    for (const char separator : {',', ';', '\t', '|'}) {
        for (CsvReader reader(bytes, separator, 1); !reader.is_finished();) {
            Row row = reader.row();
            if (row.line > best.line) break;
            if (std::ranges::count(row.cells, key, heading_in) == 0) continue;
            if (row.line == best.line && row.cells.size() <= best.cells.size()) break;
            likeliest = separator;
            best = std::move(row);
        }
    }
    return likeliest;
}

bool looks_like_a_value(std::string_view text) {
    const std::string word = heading_in(text);
    for (const std::string_view start :
         {"=", "+", "-", "@", "\r", "\n", "\uff1d", "\uff0b", "\uff0d", "\uff20"}) {
        if (word.starts_with(start)) return true;
    }
    // Such as 007, 1/2, 3:15, 1e3 and (5).
    const bool is_numeric = word.find_first_of("0123456789") != std::string::npos &&
                            word.find_first_not_of("0123456789 .,:/-+%$()e") == std::string::npos;
    return is_numeric || text.starts_with('\t') || word == "true" || word == "false";
}

}  // namespace

std::string heading_in(std::string_view cell) {
    std::string heading(language::trimmed(cell));
    for (char& c : heading) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    return heading;
}

Table read_table(const std::string& path, std::string_view bytes, std::string_view key) {
    refuse_unless_text(path, bytes);
    while (bytes.starts_with(gr::kByteOrderMark)) bytes.remove_prefix(gr::kByteOrderMark.size());
    Table table{.names_its_separator = bytes.starts_with("sep=") && bytes.size() > 4};
    table.separator = table.names_its_separator ? bytes[4] : likeliest_separator(bytes, key);
    if (static_cast<uint8_t>(table.separator) >= 0x80 ||
        std::string_view("\" \r\n").find(table.separator) != std::string_view::npos)
        throw tools::Refusal(path + ":1", "'sep=' names nothing that can part cells", kSaveAsCsv);
    if (table.names_its_separator)
        bytes.remove_prefix(std::min(bytes.find_first_of("\r\n"), bytes.size()));
    const auto is_blank = [](const Row& row) {
        return std::ranges::all_of(
            row.cells, [](const std::string& cell) { return language::trimmed(cell).empty(); });
    };
    bool has_key = false;
    size_t widest = 0;
    for (CsvReader reader(bytes, table.separator, 1); !reader.is_finished();) {
        Row row = reader.row();
        if (row.cells.size() > kMostColumns)
            refuse_row(path, row, fmt::format("this row has more than {} cells", kMostColumns));
        if (is_blank(row) && reader.problem() == nullptr) continue;
        widest = std::max(widest, row.cells.size());
        if (widest * (table.titles.size() + table.rows.size() + 1) > kMostCells)
            refuse_row(path, row, fmt::format("the sheet has more than {} cells", kMostCells));
        has_key = has_key || std::ranges::count(row.cells, key, heading_in) > 0;
        if (!has_key) {
            table.titles.push_back(std::move(row));
            continue;
        }
        if (reader.problem() != nullptr) refuse_row(path, row, reader.problem());
        table.rows.push_back(std::move(row));
    }
    if (has_key) return table;
    throw tools::Refusal(
        path, fmt::format("there is no column called '{}'", key),
        "put the headings back, or move the file away if it is not a recording sheet");
}

std::string write_table(const Table& table) {
    std::string text(gr::kByteOrderMark);
    if (table.names_its_separator) text += fmt::format("sep={}\r\n", table.separator);
    std::vector<Row> rows = table.titles;
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    // On the first line, it would be taken to name the separator.
    if (!table.names_its_separator && rows[0].cells[0].starts_with("sep=")) text += "\r\n";
    for (const Row& row : rows) {
        for (const std::string& cell : row.cells) {
            if (&cell != row.cells.data()) text += table.separator;
            // Any that a spreadsheet might split at, or the rest could be taken for a formula.
            // A stray byte order mark would be lost if it came first.
            if (cell.find_first_of(std::string(",;\t\"\r\n") + table.separator) ==
                    std::string::npos &&
                !cell.starts_with(gr::kByteOrderMark)) {
                text += cell;
                continue;
            }
            text += '"';
            for (const char next : cell) text.append(next == '"' ? 2 : 1, next);
            text += '"';
        }
        text += "\r\n";
    }
    return text;
}

std::string as_text_cell(std::string_view text) {
    return (looks_like_a_value(text) ? "'" : "") + std::string(text);
}

bool holds_text(std::string_view cell, std::string_view text) {
    const auto bare = [](std::string_view words) {
        words = language::trimmed(words);
        return language::trimmed(words.substr(words.starts_with('\'')));
    };
    return bare(cell) == bare(text);
}

}  // namespace greenroom::lines
