#include "recording/connection.h"

#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

namespace greenroom::tools {
namespace {

constexpr std::chrono::seconds kTimeToConnect{10};

}  // namespace

std::string Connection::open(const std::string& host, const std::string& port,
                             std::string_view greeting) {
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int failure = getaddrinfo(host.c_str(), port.c_str(), &wanted, &first))
        return gai_strerror(failure);
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> all(first, freeaddrinfo);

    const auto try_to_reach = [&](const addrinfo& address) {
        socket_ = socket(address.ai_family, address.ai_socktype, address.ai_protocol);
        if (socket_ < 0) return errno;
        fcntl(socket_, F_SETFD, FD_CLOEXEC);  // Or a browser that is started would hold it open.
        fcntl(socket_, F_SETFL, O_NONBLOCK);
        const int yes = 1;
        setsockopt(socket_, SOL_SOCKET, SO_KEEPALIVE, &yes, sizeof yes);
        if (connect(socket_, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)
            return errno;
        if (!is_ready(POLLOUT, kTimeToConnect)) return ETIMEDOUT;
        // If connecting has failed meanwhile, so does this, and for that reason.
        return send(socket_, greeting.data(), greeting.size(), MSG_NOSIGNAL) < 0 ? errno : 0;
    };
    int failure = 0;
    for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
        failure = try_to_reach(*each);
        if (failure == 0) return "";
        close();
    }
    return std::strerror(failure);
}

Connection::Received Connection::receive(std::string& bytes,
                                         std::chrono::milliseconds patience) const {
    if (!is_ready(POLLIN, patience)) return Received::Nothing;
    std::array<char, size_t{64} << 10> buffer;
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) return Received::Nothing;
    if (size <= 0) return Received::TheEnd;
    bytes.append(buffer.data(), size);
    return Received::Some;
}

void Connection::close() {
    if (socket_ >= 0) ::close(std::exchange(socket_, -1));
}

bool Connection::is_ready(short event, std::chrono::milliseconds patience) const {
    pollfd watched{socket_, event, 0};
    return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

}  // namespace greenroom::tools
