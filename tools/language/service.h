// What an editor asks about a production, answered in the Language Server Protocol's terms.
// `greenroom lsp` and the Studio differ only in how the questions come.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "language/index.h"

namespace greenroom::language {

using Json = nlohmann::json;

struct Cursor {
    std::string path;
    Position position;
};

/// It answers for the files as they were read. Whatever it refuses is a stage::Mistake.
class Service {
public:
    /// Gives the editor's name for a file.
    using Locator = std::function<std::string(const std::string& path)>;

    Service(tools::Production production, Locator uri_of)
        : production_(std::move(production)), uri_of_(std::move(uri_of)) {}

    const tools::Production& production() const { return production_; }
    /// It is made when it is first needed.
    const Index& index();

    /// A list for each file that has any, by path.
    Json diagnostics();
    Json hover(const Cursor& cursor);
    Json completion(const Cursor& cursor);
    Json definition(const Cursor& cursor);
    Json references(const Cursor& cursor, bool includes_declarations);
    Json prepare_rename(const Cursor& cursor);
    Json rename(const Cursor& cursor, const std::string& name);
    Json outline(const std::string& path);

private:
    const Mention* mention_at(const Cursor& cursor);
    const Mention& name_at(const Cursor& cursor);
    Json location_of(const Mention& mention) const;

    tools::Production production_;
    Locator uri_of_;
    std::optional<Index> index_;
    bool has_checked_stages_ = false;
};

struct Layout {
    std::optional<std::string> text;
    /// Why there is none.
    std::vector<tools::Problem> problems;
};

Layout lay_out(const std::string& path, std::string_view bytes);
/// The edits that would do that, a line at a time where it can, so that cursors stay put.
Json formatting(const std::string& path, std::string_view bytes);

}  // namespace greenroom::language
