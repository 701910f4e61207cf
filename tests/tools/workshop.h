// A scratch folder in which to run the `greenroom` program as a user would.
#pragma once

#include <filesystem>
#include <string>

namespace greenroom::tools {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

class Workshop {
public:
    Workshop();
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop();

    std::string folder() const { return folder_.string(); }
    void write(const std::string& path, const std::string& text) const;
    std::string read(const std::string& path) const;
    /// Runs a line of bash in the folder, where `greenroom` is the program that was just built.
    Outcome run(const std::string& line) const;

private:
    std::filesystem::path folder_;
};

}  // namespace greenroom::tools
