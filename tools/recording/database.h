// As much of SQLite and zstd as recordings need. Every failure is a Refusal that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace greenroom::tools {

class Database {
public:
    enum class Use : uint8_t { Reading, Writing };

    /// Bytes that are stored as a zstd frame.
    struct Packed {
        std::string_view bytes;
    };
    using Parameter = std::variant<int64_t, std::string_view, Packed>;

    /// The rows of one statement. The file is locked against a writer until the last is read.
    class Rows {
    public:
        bool next();
        int64_t integer(int column) const;
        std::string text(int column) const;
        std::string unpacked(int column) const;

    private:
        friend class Database;
        struct Finalize {
            void operator()(sqlite3_stmt* statement) const;
        };

        Rows(const Database& database, sqlite3_stmt* statement)
            : database_(database), statement_(statement) {}

        const Database& database_;
        std::unique_ptr<sqlite3_stmt, Finalize> statement_;
    };

    /// `file` must exist. `name` is what messages call it.
    Database(const std::filesystem::path& file, std::string name, Use use);

    /// Any number of statements.
    void execute(const std::string& sql) const;
    Rows query(const char* sql, std::initializer_list<Parameter> parameters = {}) const;
    void change(const char* sql, std::initializer_list<Parameter> parameters) const {
        query(sql, parameters).next();
    }

    [[noreturn]] void refuse_as_damaged(std::string_view detail) const;

private:
    struct Close {
        void operator()(sqlite3* connection) const;
    };

    void check(int result) const;

    std::string name_;
    Use use_;
    std::unique_ptr<sqlite3, Close> connection_;
};

}  // namespace greenroom::tools
