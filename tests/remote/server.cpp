#include "remote/server.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace greenroom::testing {
namespace {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

// Once it is listening, the server writes a file such as {"nats":["nats://127.0.0.1:4222"]}.
bool has_written_ports(const std::string& folder) {
    const fs::directory_iterator file(folder);
    return file != fs::directory_iterator() && contents_of(*file).ends_with('}');
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    std::string name = (fs::temp_directory_path() / "greenroom-nats-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("could not make " + name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

NatsServer::NatsServer(ServerOptions options) : options_(std::move(options)) {
    std::ofstream(folder_ / "server.conf") << "server_name: test\n"
                                           << options_.configuration << '\n';
    hold_port();
    start();
}

NatsServer::~NatsServer() { close(holder_); }

// The system gives nobody else a port that is bound, even while the server is down. Since this
// socket never listens, and both ask for SO_REUSEADDR, Linux lets the server bind it too.
void NatsServer::hold_port() {
    holder_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int yes = 1;
    setsockopt(holder_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(holder_, general, size) != 0 || getsockname(holder_, general, &size) != 0)
        throw std::runtime_error("there is no free port on loopback");
    port_ = ntohs(address.sin_port);
}

void NatsServer::start() {
    const std::string ports = folder_ / "ports";
    fs::remove_all(ports);
    fs::create_directory(ports);
    std::vector<std::string> command{NATS_SERVER,
                                     "-a",
                                     "127.0.0.1",
                                     "-p",
                                     std::to_string(port_),
                                     "-c",
                                     folder_ / "server.conf",
                                     "--ports_file_dir",
                                     ports};
    if (options_.has_jetstream) command.insert(command.end(), {"-js", "-sd", folder_ / "store"});
    process_.emplace(command, folder_ / "log");
    eventually([&] { return has_written_ports(ports) || process_->has_ended(); });
    if (!has_written_ports(ports))
        throw std::runtime_error(NATS_SERVER " did not start:\n" + contents_of(folder_ / "log"));
}

void NatsServer::kill() { process_.reset(); }

void NatsServer::restart() {
    kill();
    start();
}

void NatsServer::erase_store() { fs::remove_all(folder_ / "store"); }

}  // namespace greenroom::testing
