// One actor's recording sheet. Some columns are ours, and the rest are kept as they are filled in.
#pragma once

#include "lines/csv.h"
#include "lines/script_lines.h"

namespace greenroom::lines {

class Sheet {
public:
    /// An empty one.
    Sheet();
    /// Throws a Refusal.
    Sheet(const std::string& path, std::string_view bytes);

    std::vector<std::string> ids() const;
    /// Returns whether any cell has changed.
    bool update(const std::vector<const ScriptLine*>& lines);
    std::string bytes() const { return write_table(table_); }

    struct Recording {
        std::string id;
        std::string file;
        std::string was;  ///< The words that it was made for, if those have changed.
    };
    /// For each of the lines that it was updated with.
    std::vector<Recording> recordings() const;

private:
    void add_missing_columns();
    size_t column(std::string_view heading) const;
    std::string id_in(const Row& row) const;
    void fill(Row& row, const ScriptLine& entry) const;
    bool has_been_filled_in(const Row& row) const;

    Table table_;
    size_t line_count_ = 0;
};

}  // namespace greenroom::lines
