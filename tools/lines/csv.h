// Tables as spreadsheets read them and save them back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace greenroom::lines {

struct Row {
    std::vector<std::string> cells;
    uint32_t line = 0;  ///< In the file that it was read from.
};

struct Table {
    std::vector<Row> titles;  ///< Whatever has been put above the headings.
    std::vector<Row> rows;    ///< The headings come first.
    char separator = ',';
    /// Whether it begins with Excel's "sep=" line.
    bool names_its_separator = false;
};

/// The headings are the first row with a cell called `key`, by whichever separator gives one.
/// Throws a Refusal.
Table read_table(const std::string& path, std::string_view bytes, std::string_view key);
/// With a byte order mark, without which Excel would not take it for UTF-8.
std::string write_table(const Table& table);

/// With an apostrophe before it, if a spreadsheet would otherwise work it out or convert it.
std::string as_text_cell(std::string_view text);
/// Whether a cell holds that text. Some spreadsheets save the apostrophe, and some do not.
bool holds_text(std::string_view cell, std::string_view text);
/// Without its spaces and capitals.
std::string heading_in(std::string_view cell);

}  // namespace greenroom::lines
