#include "soccer/link.h"

#include <fmt/core.h>

#include <utility>
// Boost 1.74 needs <utility> first.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <deque>

#include "soccer/player/player.h"

namespace greenroom::soccer {
namespace {

using Clock = std::chrono::steady_clock;
using Udp = boost::asio::ip::udp;
using std::chrono::milliseconds;

constexpr size_t kLargestDatagram = 8192;
constexpr milliseconds kResendEvery{1000};
constexpr milliseconds kLookUpEvery{50};
// A synchronous server waits 1.25 s for an answer.
constexpr milliseconds kLongestWaitInStep{500};
// In real time, the share of a step to wait for its last message.
constexpr double kShareOfStep = 0.3;
// After so many steps with no word for one player, the others stop waiting for it.
constexpr int kAbsences = 2;

Foul refusal_for(const std::string& word, size_t player) {
    if (word == "no_more_team")
        return Foul("the server already has two other teams", "use one of their names, or wait");
    if (word.starts_with("no_more_player")) {
        return Foul(fmt::format("the server refused player {}: the team is full, or already has a "
                                "keeper, or the server does not speak this protocol",
                                player + 1),
                    "places stay taken after a team leaves, so use --rejoin, another --team or a "
                    "new server; for one older than version 19, try --protocol 18");
    }
    if (word == "no_such_team_or_player") {
        return Foul(fmt::format("the server has had no player {} of that team", player + 1),
                    "check --team, or leave out --rejoin");
    }
    return Foul(fmt::format("the server refused player {}: {}", player + 1, word));
}

}  // namespace

class Link::Sockets {
public:
    Sockets(Team& team, LinkOptions options) : team_(team), options_(std::move(options)) {
        boost::system::error_code error;
        const auto found = Udp::resolver(context_).resolve(Udp::v4(), options_.host,
                                                           std::to_string(options_.port), error);
        if (error || found.empty())
            throw Foul("cannot find that host: " + error.message(), "give its IPv4 address");
        door_ = found.begin()->endpoint();
    }

    Sockets(const Sockets&) = delete;
    Sockets& operator=(const Sockets&) = delete;

    ~Sockets() {
        for (Line& each : lines_) {
            if (each.server) send(each, "(bye)");
        }
    }

    // One at a time, since numbers are given in order of arrival.
    void join(size_t player) {
        Line& line = lines_.emplace_back(context_, player);
        boost::system::error_code error;
        line.socket.open(Udp::v4(), error);
        if (error) throw Foul("cannot open a socket: " + error.message());
        listen(line);
        Clock::time_point last_chance = Clock::now() + options_.patience;
        while (!line.server && !is_interrupted()) {
            if (Clock::now() >= last_chance)
                throw Foul("no server answered", "start rcssserver, and check --host and --port");
            send(line, team_.greeting(player));
            mark_time(std::min(Clock::now() + kResendEvery, last_chance), line);
            if (line.server || line.refusal.empty()) continue;
            const std::string refusal = std::exchange(line.refusal, "");
            if (refusal != "cannot_reconnect_while_playon") throw refusal_for(refusal, player);
            mark_time(Clock::now() + kLookUpEvery, line);
            last_chance = Clock::now() + options_.patience;
        }
    }

    bool play_cycle() {
        const auto has_begun = [&](const Line& each) { return each.owes_done || is_due(each); };
        if (!wait_until(Clock::now() + options_.patience,
                        [&] { return std::ranges::any_of(lines_, has_begun); })) {
            if (is_interrupted()) return false;
            throw Foul(fmt::format("the server has been silent for {:g} s",
                                   std::chrono::duration<double>(options_.patience).count()));
        }
        wait_until(Clock::now() + longest_wait(), [&] {
            return std::ranges::all_of(lines_, [&](const Line& each) { return is_ready(each); });
        });
        for (Line& each : lines_) {
            each.absences = has_begun(each) ? 0 : std::min(each.absences + 1, kAbsences);
            each.owes_done |= is_synchronous() && is_due(each);  // Its `think` has been lost.
        }
        team_.think();
        for (Line& each : lines_) answer(each, team_.commands(each.player));
        return !is_interrupted();
    }

private:
    struct Line {
        Line(boost::asio::io_context& context, size_t index) : socket(context), player(index) {}

        Udp::socket socket;
        size_t player;
        std::optional<Udp::endpoint> server;  ///< Each player is given a port of its own.
        Udp::endpoint sender;
        std::array<char, kLargestDatagram> buffer{};
        std::string refusal;
        bool owes_done = false;
        int absences = 0;
    };

    bool is_interrupted() const { return options_.is_interrupted && options_.is_interrupted(); }
    bool is_due(const Line& line) const { return team_.player(line.player).is_due(); }
    const Rules& rules() const { return team_.player(0).world().rules(); }
    bool is_synchronous() const { return has_had_think_ || rules().synch_mode != 0; }

    bool is_ready(const Line& line) const {
        if (line.absences == kAbsences && !is_due(line)) return true;
        if (is_synchronous()) return line.owes_done;
        return is_due(line) && !team_.player(line.player).world().awaits_sight();
    }

    milliseconds longest_wait() const {
        const milliseconds share{std::lround(rules().simulator_step * kShareOfStep)};
        return is_synchronous() ? kLongestWaitInStep : std::min(share, kLongestWaitInStep);
    }

    // It takes in all that has come before it asks, so that nobody acts on an old step.
    template <typename Test>
    bool wait_until(Clock::time_point deadline, const Test& is_met) {
        for (;;) {
            while (context_.poll_one() > 0 && Clock::now() < deadline) {
            }
            if (is_met()) return true;
            if (Clock::now() >= deadline || is_interrupted()) return false;
            context_.run_one_until(std::min(deadline, Clock::now() + kLookUpEvery));
        }
    }

    // Until one that is joining has a reply, those who have joined must not hold the server up.
    void mark_time(Clock::time_point deadline, const Line& joining) {
        wait_until(deadline, [&] {
            for (Line& each : lines_) answer(each, "");
            return joining.server || !joining.refusal.empty();
        });
    }

    void listen(Line& line) {
        line.socket.async_receive_from(
            boost::asio::buffer(line.buffer), line.sender,
            [this, &line](const boost::system::error_code& error, size_t size) {
                if (!error) take_in(line, {line.buffer.data(), size});
                listen(line);
            });
    }

    void take_in(Line& line, std::string_view datagram) {
        if (line.server && line.sender != *line.server) return;
        const Message message = team_.hear(line.player, datagram);
        if (!line.server) {
            const auto* complaint = std::get_if<Complaint>(&message);
            if (complaint != nullptr && complaint->is_error) line.refusal = complaint->word;
            // If the `init` was lost, what follows it will do as well.
            if (std::holds_alternative<Welcome>(message) ||
                std::holds_alternative<RulesDescribed>(message) ||
                std::holds_alternative<BodySense>(message)) {
                line.server = line.sender;
            }
        }
        if (std::holds_alternative<Think>(message)) line.owes_done = has_had_think_ = true;
    }

    void answer(Line& line, std::string commands) {
        if (std::exchange(line.owes_done, false)) commands += "(done)";
        if (!commands.empty()) send(line, commands);
    }

    // One that cannot be sent is lost, as any datagram may be.
    void send(Line& line, const std::string& text) {
        boost::system::error_code ignored;
        line.socket.send_to(boost::asio::buffer(text.c_str(), text.size() + 1),
                            line.server.value_or(door_), 0, ignored);
    }

    Team& team_;
    LinkOptions options_;
    boost::asio::io_context context_;
    Udp::endpoint door_;
    std::deque<Line> lines_;
    bool has_had_think_ = false;
};

Link::Link(Team& team, LinkOptions options)
    : sockets_(std::make_unique<Sockets>(team, std::move(options))) {
    for (size_t player = 0; player < kTeamSize; ++player) sockets_->join(player);
}

Link::~Link() = default;

bool Link::play_cycle() { return sockets_->play_cycle(); }

}  // namespace greenroom::soccer
