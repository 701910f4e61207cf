#include "lines/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "language/text.h"

namespace greenroom::lines {
namespace {

constexpr std::array kOurColumns{"id", "line", "context", "cue", "direction", "place", "was"};
constexpr std::array kTheirColumns{"recording", "notes"};

}  // namespace

Sheet::Sheet() {
    table_.rows.emplace_back();
    add_missing_columns();
}

Sheet::Sheet(const std::string& path, std::string_view bytes)
    : table_(read_table(path, bytes, "id")) {
    const std::vector<std::string>& headings = table_.rows[0].cells;
    for (const char* heading : {"id", "line", "recording", "was"}) {
        if (std::ranges::count(headings, heading, heading_in) > 1)
            throw tools::Refusal(path, fmt::format("two columns are called '{}'", heading),
                                 "rename one");
    }
    if (column("line") == headings.size())
        throw tools::Refusal(path, "there is no column called 'line'",
                             "put it back: it shows which lines have changed");
    std::map<std::string, uint32_t> lines;
    for (Row& row : std::span(table_.rows).subspan(1)) {
        const std::string where = fmt::format("{}:{}", path, row.line);
        while (row.cells.size() > headings.size() && row.cells.back().empty()) row.cells.pop_back();
        if (row.cells.size() > headings.size())
            throw tools::Refusal(where, "this row has more cells than there are headings",
                                 "give every column a heading");
        row.cells.resize(headings.size());
        const auto [earlier, is_new] = lines.try_emplace(id_in(row), row.line);
        if (!is_new && !earlier->first.empty()) {
            throw tools::Refusal(
                where,
                fmt::format("the id '{}' is also on line {}", earlier->first, earlier->second),
                "keep one row for each line");
        }
    }
    add_missing_columns();
}

void Sheet::add_missing_columns() {
    std::vector<std::string>& headings = table_.rows[0].cells;
    for (const auto& group :
         {std::span<const char* const>(kOurColumns), std::span<const char* const>(kTheirColumns)}) {
        for (const char* heading : group) {
            if (column(heading) == headings.size()) headings.emplace_back(heading);
        }
    }
    for (Row& row : table_.rows) row.cells.resize(headings.size());
}

size_t Sheet::column(std::string_view heading) const {
    const std::vector<std::string>& headings = table_.rows[0].cells;
    return std::ranges::find(headings, heading, heading_in) - headings.begin();
}

std::string Sheet::id_in(const Row& row) const {
    const std::string_view id = language::trimmed(row.cells[column("id")]);
    return std::string(id.substr(id.starts_with('\'')));
}

std::vector<std::string> Sheet::ids() const {
    std::vector<std::string> all;
    for (const Row& row : std::span(table_.rows).subspan(1)) all.push_back(id_in(row));
    return all;
}

void Sheet::fill(Row& row, const ScriptLine& entry) const {
    const gr_line& line = *entry.line;
    std::string& words = row.cells[column("line")];
    std::string& was = row.cells[column("was")];
    const bool is_recorded = !language::trimmed(row.cells[column("recording")]).empty();
    was = language::trimmed(was);
    if (is_recorded && was.empty() && !holds_text(words, line.text) &&
        !has_same_words(words.substr(words.starts_with('\'')), line.text))
        was = words;
    if (!is_recorded || holds_text(was, line.text)) was.clear();
    words = line.text;
    row.cells[column("id")] = line.id;
    row.cells[column("context")] = line.context;
    row.cells[column("cue")] = line.cue;
    row.cells[column("direction")] = line.direction;
    row.cells[column("place")] = entry.places[0];
}

bool Sheet::has_been_filled_in(const Row& row) const {
    for (size_t i = 0; i < row.cells.size(); ++i) {
        const bool is_ours =
            std::ranges::count(kOurColumns, heading_in(table_.rows[0].cells[i])) > 0;
        if (!language::trimmed(row.cells[i]).empty() && (!is_ours || id_in(row).empty()))
            return true;
    }
    return false;
}

bool Sheet::update(const std::vector<const ScriptLine*>& lines) {
    const std::span<const Row> earlier = std::span(table_.rows).subspan(1);
    std::map<std::string, const Row*> unused;
    for (const Row& row : earlier) unused[id_in(row)] = &row;
    std::vector<Row> rows{table_.rows[0]};
    for (const ScriptLine* entry : lines) {
        const auto found = unused.extract(entry->line->id);
        rows.push_back(found ? *found.mapped()
                             : Row{std::vector<std::string>(rows[0].cells.size())});
        fill(rows.back(), *entry);
    }
    for (const Row& row : earlier) {
        if (!unused.contains(id_in(row)) || !has_been_filled_in(row)) continue;
        rows.push_back(row);
        if (!id_in(row).empty()) rows.back().cells[column("place")] = "cut";
    }
    line_count_ = lines.size();
    // Cut rows too, since a spreadsheet may have dropped the apostrophe that the next will need.
    for (Row& row : std::span(rows).subspan(1)) {
        for (const char* heading : kOurColumns)
            row.cells[column(heading)] = as_text_cell(row.cells[column(heading)]);
    }
    const bool has_changed = !std::ranges::equal(rows, table_.rows, {}, &Row::cells, &Row::cells);
    table_.rows = std::move(rows);
    return has_changed;
}

std::vector<Sheet::Recording> Sheet::recordings() const {
    std::vector<Recording> all;
    for (const Row& row : std::span(table_.rows).subspan(1, line_count_))
        all.push_back({id_in(row), std::string(language::trimmed(row.cells[column("recording")])),
                       row.cells[column("was")]});
    return all;
}

}  // namespace greenroom::lines
