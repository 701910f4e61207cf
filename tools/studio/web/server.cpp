// Beast and Asio are slow to compile, so everything that needs them is in this one file.
#include "studio/web/server.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

// After <utility>, which Boost 1.74 uses without including it.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "studio/web/site.h"

namespace greenroom::studio {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using Error = boost::system::error_code;

// A browser sends the cookies of every other server on this machine too.
constexpr uint32_t kLongestHeader = 32 << 10;
// A script may be 4 MiB, and JSON may spell a byte with six.
constexpr uint64_t kLongestCall = 32 << 20;
// A browser opens six.
constexpr size_t kMostConnections = 64;
// To send a whole request, or to take a whole reply.
constexpr std::chrono::seconds kPatience{30};
// How long requests that keep coming may hold up the show.
constexpr std::chrono::milliseconds kOvertime{10};

Asking asking_of(const http::request_header<>& header) {
    // To give a field twice is to give none that can be believed.
    const auto only = [&header](http::field field) {
        return header.count(field) == 1 ? std::string(header[field]) : "";
    };
    Asking asking{.method = std::string(header.method_string()),
                  .target = std::string(header.target()),
                  .host = only(http::field::host),
                  .authorization = only(http::field::authorization)};
    if (header.count(http::field::origin) > 0) asking.origin = only(http::field::origin);
    return asking;
}

/// Reads a request, answers it, and reads the next. Whatever it is waiting for keeps it alive.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(tcp::socket socket, Site& site) : socket_(std::move(socket)), site_(site) {
        Error ignored;
        socket_.set_option(tcp::no_delay(true), ignored);
        received_.reserve(received_.max_size());  // Or Beast would read 512 bytes at a time.
    }

    bool is_open() const { return socket_.is_open(); }
    bool has_shown_token() const { return has_shown_token_; }
    Clock::time_point waiting_since() const { return waiting_since_; }

    void close() {
        Error ignored;
        socket_.close(ignored);
    }

    void read_header() {
        waiting_since_ = Clock::now();
        asking_ = {};
        parser_.emplace();
        parser_->header_limit(kLongestHeader);
        parser_->body_limit(kLongestCall);
        http::async_read_header(socket_, received_, *parser_, then(&Connection::check_header));
    }

private:
    /// Goes on to the next step, unless the last has failed.
    struct Then {
        std::shared_ptr<Connection> connection;
        void (Connection::*step)(size_t bytes);

        void operator()(Error error, size_t bytes) const {
            if (!connection->is_open()) return;
            if (error) return connection->fail(error);
            (*connection.*step)(bytes);
        }
    };

    Then then(void (Connection::*step)(size_t)) { return {shared_from_this(), step}; }

    void check_header(size_t bytes) {
        // Beast may have counted the first line and the rest apart.
        if (bytes > kLongestHeader) return fail(http::error::header_limit);
        asking_ = asking_of(parser_->get());
        if (auto objection = site_.objection(asking_)) return reply(std::move(*objection));
        has_shown_token_ = has_shown_token_ || site_.bears_token(asking_);
        if (parser_->is_done()) return answer(0);
        if (asking_.method != "POST")
            return reply(Response::refusal(400, "only a call has a body"));
        if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue"))
            return read_body(0);
        send("HTTP/1.1 100 Continue\r\n\r\n", &Connection::read_body);
    }

    void read_body(size_t /*bytes*/) {
        http::async_read(socket_, received_, *parser_, then(&Connection::answer));
    }

    void answer(size_t /*bytes*/) { reply(site_.answer(asking_, parser_->get().body())); }

    void fail(Error error) {
        const bool is_about_http = error.category() == Error(http::error::bad_method).category();
        if (!is_about_http || error == http::error::end_of_stream) return close();
        is_last_ = true;
        if (error == http::error::header_limit) {
            reply(Response::refusal(
                431, fmt::format("the header is longer than {} KiB", kLongestHeader >> 10)));
        } else if (error == http::error::body_limit) {
            reply(Response::refusal(
                413, fmt::format("the request is longer than {} MiB", kLongestCall >> 20)));
        } else {
            reply(Response::refusal(400, "the request is not valid HTTP: " + error.message()));
        }
    }

    void reply(Response response) {
        // With part of a request unread, there is no telling where the next would begin.
        is_last_ = is_last_ || !parser_->is_done() || !parser_->keep_alive();
        waiting_since_ = Clock::now();
        response.body.insert(
            0, fmt::format("HTTP/1.1 {} {}\r\n{}Connection: {}\r\n\r\n", response.status,
                           std::string(http::obsolete_reason(http::int_to_status(response.status))),
                           response.fields(), is_last_ ? "close" : "keep-alive"));
        if (asking_.method == "HEAD") response.body.resize(response.body.find("\r\n\r\n") + 4);
        send(std::move(response.body), &Connection::go_on);
    }

    void send(std::string bytes, void (Connection::*next)(size_t)) {
        sending_ = std::move(bytes);
        asio::async_write(socket_, asio::buffer(sending_), then(next));
    }

    void go_on(size_t /*bytes*/) {
        if (!is_last_) return read_header();
        Error ignored;
        socket_.shutdown(tcp::socket::shutdown_send, ignored);
        drain(0);
    }

    // To close with bytes unread would reset the connection, and the client would lose our reply.
    void drain(size_t /*bytes*/) {
        received_.clear();
        socket_.async_read_some(received_.prepare(received_.max_size()), then(&Connection::drain));
    }

    tcp::socket socket_;
    Site& site_;
    boost::beast::flat_buffer received_{size_t{2} * kLongestHeader};
    std::optional<http::request_parser<http::string_body>> parser_;
    Asking asking_;
    std::string sending_;
    Clock::time_point waiting_since_;
    bool has_shown_token_ = false;
    bool is_last_ = false;
};

tcp::acceptor listen_on(const Listening& listening, asio::io_context& context) {
    try {
        const auto found = tcp::resolver(context).resolve(
            listening.host, std::to_string(listening.port), tcp::resolver::numeric_service);
        return {context, found.begin()->endpoint()};
    } catch (const boost::system::system_error& failure) {
        throw std::runtime_error(fmt::format("cannot listen on '{}', port {}: {}", listening.host,
                                             listening.port, failure.code().message()));
    }
}

}  // namespace

class Server::Listener {
public:
    Listener(const Listening& listening, const Api& api)
        : acceptor_(listen_on(listening, context_)),
          site_(api, name_of(listening), acceptor_.local_endpoint().address().is_loopback()),
          origin_(
              fmt::format("http://{}:{}", name_of(listening), acceptor_.local_endpoint().port())) {}

    std::string address() const { return origin_ + site_.entrance(); }
    std::string invitation() const { return origin_ + site_.invitation(); }

    void serve_until(Clock::time_point deadline) {
        if (!is_accepting_) accept();
        while (Clock::now() < deadline) context_.run_one_until(deadline);
        const auto stop = Clock::now() + kOvertime;
        bool is_busy = true;
        while (is_busy && Clock::now() < stop) is_busy = context_.poll_one() > 0;
        for (const auto& connection : connections_)
            if (Clock::now() - connection->waiting_since() > kPatience) connection->close();
        forget_closed();
    }

private:
    // As it is written in an address.
    std::string name_of(const Listening& listening) const {
        const auto number = acceptor_.local_endpoint().address();
        if (number.is_unspecified()) return number.is_v4() ? "127.0.0.1" : "[::1]";
        if (listening.host.empty()) return "localhost";
        const bool needs_brackets = listening.host.find(':') != std::string::npos;
        return needs_brackets ? "[" + listening.host + "]" : listening.host;
    }

    void accept() {
        is_accepting_ = true;
        acceptor_.async_accept([this](Error error, tcp::socket socket) {
            // With no descriptors left, to try again at once would only fail again.
            is_accepting_ = false;
            if (error) return;
            make_room();
            connections_.push_back(std::make_shared<Connection>(std::move(socket), site_));
            connections_.back()->read_header();
            accept();
        });
    }

    // Were the newcomer turned away instead, silent strangers could keep the page out.
    void make_room() {
        forget_closed();
        if (connections_.size() < kMostConnections) return;
        const auto claim = [](const std::shared_ptr<Connection>& connection) {
            return std::pair{connection->has_shown_token(), connection->waiting_since()};
        };
        (*std::ranges::min_element(connections_, {}, claim))->close();
    }

    void forget_closed() {
        std::erase_if(connections_, [](const auto& connection) { return !connection->is_open(); });
    }

    asio::io_context context_{1};
    // Or with nothing to wait for, the context would stop for good.
    asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
    tcp::acceptor acceptor_;
    Site site_;
    std::string origin_;
    std::vector<std::shared_ptr<Connection>> connections_;
    bool is_accepting_ = false;
};

Server::Server(const Listening& listening, const Api& api)
    : listener_(std::make_unique<Listener>(listening, api)) {}

Server::~Server() = default;

std::string Server::address() const { return listener_->address(); }

std::string Server::invitation() const { return listener_->invitation(); }

void Server::serve_until(std::chrono::steady_clock::time_point deadline) {
    listener_->serve_until(deadline);
}

}  // namespace greenroom::studio
