#include "loopback_server.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>
#include <vector>

#include "soccer/pitch/pitch.h"

namespace greenroom::soccer {
namespace {

sockaddr* generic(sockaddr_in& address) {
    return static_cast<sockaddr*>(static_cast<void*>(&address));
}

int open_socket() {
    const int made = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (bind(made, generic(address), sizeof address) != 0) throw std::runtime_error("cannot bind");
    return made;
}

/// The first socket is the door, and each client has the one after its own number.
struct Switchboard {
    Pitch pitch;
    std::vector<pollfd> sockets;
    std::vector<sockaddr_in> clients;
    size_t done = 0;

    void listen() {
        poll(sockets.data(), sockets.size(), 2);
        const std::vector<pollfd> polled = sockets;  // A newcomer adds to them.
        for (const pollfd& each : polled) {
            if ((each.revents & POLLIN) != 0) receive(each.fd);
        }
        deliver();
    }

    void receive(int from) {
        std::array<char, 8192> buffer{};
        sockaddr_in sender{};
        socklen_t size = sizeof sender;
        const ssize_t length =
            recvfrom(from, buffer.data(), buffer.size(), 0, generic(sender), &size);
        if (length <= 0) return;
        const size_t client =
            std::ranges::find(clients, sender.sin_port, &sockaddr_in::sin_port) - clients.begin();
        if (client == clients.size()) {
            clients.push_back(sender);
            sockets.push_back({open_socket(), POLLIN, 0});
        }
        const std::string_view text(buffer.data(), static_cast<size_t>(length));
        if (text.find("(done)") != std::string_view::npos) ++done;
        if (text.starts_with("(bye)")) clients[client].sin_port = 0;  // Another may be given it.
        pitch.receive(client, text);
    }

    void deliver() {
        for (const Letter& each : pitch.take_mail()) {
            const bool is_refusal = each.datagram.starts_with("(error no_");
            sendto(sockets[is_refusal ? 0 : each.client + 1].fd, each.datagram.data(),
                   each.datagram.size(), 0, generic(clients[each.client]), sizeof(sockaddr_in));
        }
    }
};

}  // namespace

LoopbackServer::LoopbackServer(const Rules& rules, size_t players, int steps) {
    const int door = open_socket();
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(door, generic(address), &size);
    port_ = ntohs(address.sin_port);
    thread_ = std::thread([this, rules, players, steps, door] {
        using Clock = std::chrono::steady_clock;
        Switchboard board{Pitch(rules, 1), {{door, POLLIN, 0}}, {}, players};
        Clock::time_point due = Clock::now();
        for (int left = steps; !is_stopping_;) {
            board.listen();
            const bool is_time =
                rules.synch_mode != 0 ? board.done >= players : Clock::now() >= due;
            if (!is_time || left == 0 || board.clients.size() < players) continue;
            --left;
            board.done = 0;
            due = Clock::now() + std::chrono::milliseconds(static_cast<int>(rules.simulator_step));
            board.pitch.step();
            if (board.pitch.truth().mode.play != Play::TimeOver) truth_ = board.pitch.truth();
            board.deliver();
        }
        for (const pollfd& each : board.sockets) close(each.fd);
    });
}

const Truth& LoopbackServer::stop() {
    is_stopping_ = true;
    if (thread_.joinable()) thread_.join();
    return truth_;
}

}  // namespace greenroom::soccer
