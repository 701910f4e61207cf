// The files that an editor has open, and the production that each is part of.
#pragma once

#include <map>
#include <memory>

#include "language/service.h"

namespace greenroom::lsp {

class Documents {
public:
    /// A production is never looked for above one of these.
    void add_folder(const std::string& uri);
    void set(const std::string& uri, std::string text);
    void close(const std::string& uri);
    /// For when anything on disk may have changed.
    void forget() { services_.clear(); }

    /// Null unless it is open.
    const std::string* text_of(const std::string& uri) const;
    /// The service that knows of it, and what that calls it. Null if it is not a file.
    std::pair<language::Service*, std::string> find(const std::string& uri);
    /// For every production with a file open, by URI.
    language::Json diagnostics();

private:
    struct Document {
        std::string uri;
        std::string text;
    };

    std::optional<std::filesystem::path> marked_folder_of(const std::filesystem::path& file) const;
    language::Service& service_at(const std::filesystem::path& root);
    language::Service& service_for(const std::filesystem::path& file);
    std::string uri_of(const std::string& path) const;

    std::vector<std::filesystem::path> folders_;
    /// By path, or by URI if it has none.
    std::map<std::filesystem::path, Document> open_;
    std::map<std::filesystem::path, std::unique_ptr<language::Service>> services_;
};

}  // namespace greenroom::lsp
