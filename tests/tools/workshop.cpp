#include "tools/workshop.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace greenroom::tools {

namespace fs = std::filesystem;

Workshop::Workshop() {
    std::string name = (fs::temp_directory_path() / "greenroom-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    folder_ = name;
    fs::create_directory(folder_ / ".bin");
    fs::create_symlink(GREENROOM_COMMAND, folder_ / ".bin/greenroom");
}

Workshop::~Workshop() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void Workshop::write(const std::string& path, const std::string& text) const {
    fs::create_directories((folder_ / path).parent_path());
    std::ofstream(folder_ / path, std::ios::binary) << text;
}

std::string Workshop::read(const std::string& path) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / path, std::ios::binary).rdbuf();
    return text.str();
}

Outcome Workshop::run(const std::string& line) const {
    const std::string script =
        "cd \"$0\" && exec >.out 2>.err; PATH=$PWD/.bin:$PATH; set -o pipefail; " + line;
    const pid_t child = fork();
    if (child == 0) {
        execlp("bash", "bash", "-c", script.c_str(), folder_.c_str(), nullptr);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        throw std::runtime_error("cannot run bash");
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

}  // namespace greenroom::tools
