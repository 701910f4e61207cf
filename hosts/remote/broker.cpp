#include "remote/broker.h"

#include <nats/nats.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "base/options.h"

namespace greenroom::remote {
namespace {

// It is part of every subject, and of a stream's name, which becomes that of a folder.
constexpr size_t kLongestWorldName = 64;

constexpr int64_t kConnectMilliseconds = 5000;
constexpr int64_t kReconnectMilliseconds = 100;
// libnats holds its lock while it writes, and by default would wait for ever.
constexpr int64_t kWriteMilliseconds = 5000;
// By default, a broker that vanishes without closing the socket is missed only after six minutes.
constexpr int64_t kPingMilliseconds = 2000;
constexpr int kMostPingsOut = 4;
// It takes only what is published between a loss and our hearing of it.
constexpr int kReconnectBufferBytes = 64 << 10;
constexpr int kSocketBufferBytes = 256 << 10;

std::string_view view_or_empty(const char* text) { return text != nullptr ? text : ""; }

// What libnats says of a failure may quote a URL or a file, so only its status is passed on.
void require(natsStatus status, const std::string& problem) {
    if (status != NATS_OK)
        throw Failure(GR_BAD_ARGUMENT, problem + " (" + natsStatus_GetText(status) + ")");
}

std::string why_not_connected(natsStatus status) {
    switch (status) {
        case NATS_NO_SERVER: return "no NATS server answers at that address";
        case NATS_CONNECTION_AUTH_FAILED:
        case NATS_NOT_PERMITTED: return "the NATS server did not accept the credentials";
        case NATS_SECURE_CONNECTION_WANTED: return "the NATS server does not offer TLS";
        case NATS_SSL_ERROR:
            return "TLS with the NATS server failed: check the certificates on both sides, and "
                   "that the server's has the host name in the URL";
        case NATS_INVALID_ARG:
        case NATS_ADDRESS_MISSING: return "the NATS URL should be like nats://HOST:PORT";
        default:
            return std::string(
                       "could not connect to NATS: check the URL, and that any credentials file is "
                       "one that nsc made (") +
                   natsStatus_GetText(status) + ")";
    }
}

std::vector<std::string> split_urls(std::string_view list) {
    std::vector<std::string> urls;
    while (!list.empty()) {
        const size_t end = std::min(list.find(','), list.size());
        if (end > 0) urls.emplace_back(list.substr(0, end));
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return urls;
}

void set_address(natsOptions* settings, const gr_nats_options& options) {
    const std::vector<std::string> urls = split_urls(view_or_empty(options.url));
    if (urls.empty()) throw Failure(GR_BAD_ARGUMENT, "there is no NATS URL");
    std::vector<const char*> pointers;
    for (const std::string& url : urls) {
        // libnats takes any scheme for its own.
        if (url.find("://") < url.find('@') && !url.starts_with("nats://") &&
            !url.starts_with("tls://"))
            throw Failure(GR_BAD_ARGUMENT, "the NATS URL should begin nats:// or tls://");
        pointers.push_back(url.c_str());
    }
    require(natsOptions_SetServers(settings, pointers.data(), static_cast<int>(pointers.size())),
            "the NATS URL should be like nats://HOST:PORT");
}

void set_security(natsOptions* settings, const gr_nats_options& options) {
    if ((options.certificate == nullptr) != (options.key == nullptr))
        throw Failure(GR_BAD_ARGUMENT, "a certificate and its key must be given together");
    // libnats itself ignores the scheme, and would send a password in the clear.
    if (options.ca != nullptr || options.certificate != nullptr ||
        view_or_empty(options.url).find("tls://") != std::string_view::npos) {
        require(natsOptions_SetSecure(settings, true), "TLS could not be turned on");
    }
    if (options.ca != nullptr) {
        require(natsOptions_LoadCATrustedCertificates(settings, options.ca),
                "the certificates to trust could not be read");
    }
    if (options.certificate != nullptr) {
        require(natsOptions_LoadCertificatesChain(settings, options.certificate, options.key),
                "the certificate or its key could not be read");
    }
    if (options.credentials != nullptr) {
        const std::string problem = "the credentials file could not be read";
        if (access(options.credentials, R_OK) != 0) throw Failure(GR_BAD_ARGUMENT, problem);
        require(natsOptions_SetUserCredentialsFromFiles(settings, options.credentials, nullptr),
                problem);
    }
}

void set_timing(natsOptions* settings) {
    natsOptions_SetSendAsap(settings, true);
    natsOptions_SetTimeout(settings, kConnectMilliseconds);
    natsOptions_SetMaxReconnect(settings, -1);
    natsOptions_SetReconnectWait(settings, kReconnectMilliseconds);
    natsOptions_SetReconnectJitter(settings, kReconnectMilliseconds, kReconnectMilliseconds);
    natsOptions_SetReconnectBufSize(settings, kReconnectBufferBytes);
    natsOptions_SetWriteDeadline(settings, kWriteMilliseconds);
    natsOptions_SetPingInterval(settings, kPingMilliseconds);
    natsOptions_SetMaxPingsOut(settings, kMostPingsOut);
    natsOptions_SetIOBufSize(settings, kSocketBufferBytes);
    natsOptions_SetFailRequestsOnDisconnect(settings, true);
}

}  // namespace

// Lets a destructor wait for the last of libnats's callbacks.
class Latch {
public:
    void open() {
        const std::lock_guard lock(mutex_);
        is_open_ = true;
        opened_.notify_all();
    }
    void wait() {
        std::unique_lock lock(mutex_);
        opened_.wait(lock, [this] { return is_open_; });
    }

private:
    std::mutex mutex_;
    std::condition_variable opened_;
    bool is_open_ = false;
};

// ---- Messages and subscriptions ------------------------------------------------------------

void Message::Destroy::operator()(natsMsg* message) const { natsMsg_Destroy(message); }
std::string_view Message::subject() const { return natsMsg_GetSubject(message_.get()); }
std::string_view Message::reply() const { return view_or_empty(natsMsg_GetReply(message_.get())); }
std::string_view Message::data() const {
    return {natsMsg_GetData(message_.get()),
            static_cast<size_t>(natsMsg_GetDataLength(message_.get()))};
}

struct Subscription::State {
    ~State() {
        natsSubscription_Destroy(subscription);
        if (will_finish) finished.wait();
    }

    static void deliver(natsConnection*, natsSubscription*, natsMsg* message, void* self) {
        try {
            static_cast<State*>(self)->handler(Message(message));
        } catch (const std::exception&) {
            // It cannot pass through libnats, and the message is as good as lost on the way.
        }
    }

    natsSubscription* subscription = nullptr;
    std::function<void(Message)> handler;
    bool will_finish = false;
    Latch finished;
};

Subscription::Subscription() = default;
Subscription::Subscription(std::unique_ptr<State> state) : state_(std::move(state)) {}
Subscription::Subscription(Subscription&&) noexcept = default;
Subscription& Subscription::operator=(Subscription&&) noexcept = default;
Subscription::~Subscription() = default;

std::optional<Message> Subscription::next(std::chrono::milliseconds most) {
    if (!state_) return std::nullopt;
    natsMsg* message = nullptr;
    natsStatus status = NATS_SLOW_CONSUMER;
    // That status only reports a drop, once, and there are still messages to be had.
    while (status == NATS_SLOW_CONSUMER) {
        status = natsSubscription_NextMsg(&message, state_->subscription,
                                          std::max<int64_t>(most.count(), 0));
    }
    if (status != NATS_OK) return std::nullopt;
    return Message(message);
}

uint64_t Subscription::dropped() const {
    int64_t count = 0;
    if (state_) natsSubscription_GetDropped(state_->subscription, &count);
    return static_cast<uint64_t>(count);
}

// ---- The connection ------------------------------------------------------------------------

struct Broker::State {
    void note(const char* text) {
        const std::lock_guard lock(note_mutex);
        if (options.note != nullptr) options.note(options.user, text);
    }

    void change(bool connected, const char* text) {
        is_connected = connected;
        if (is_leaving) return;
        try {
            note(text);
            if (on_change) on_change();
        } catch (const std::exception&) {
            // It cannot pass through libnats.
        }
    }

    static void on_lost(natsConnection*, void* self) {
        static_cast<State*>(self)->change(false, "lost the broker, and trying to reach it again");
    }
    static void on_back(natsConnection* connection, void* user) {
        auto& self = *static_cast<State*>(user);
        self.max_payload = static_cast<size_t>(natsConnection_GetMaxPayload(connection));
        ++self.reconnects;
        self.change(true, "the broker is back");
    }
    static void on_closed(natsConnection*, void* user) {
        auto& self = *static_cast<State*>(user);
        self.is_closed = true;
        self.change(false, "the broker has closed the connection for good");
        self.closed.open();
    }
    static void on_error(natsConnection*, natsSubscription*, natsStatus status, void* user) {
        auto& self = *static_cast<State*>(user);
        if (status == NATS_SLOW_CONSUMER) ++self.overflows;
        if (status == NATS_NOT_PERMITTED && !std::exchange(self.has_been_forbidden, true))
            self.note(
                "the broker does not permit this user a subject that it needs; docs/remote-wire.md "
                "lists them");
    }

    gr_nats_options options{};  // Its texts are not kept.
    std::string world;
    std::string prefix;
    std::function<void()> on_change;
    natsConnection* connection = nullptr;
    std::mutex note_mutex;
    Latch closed;
    bool has_been_forbidden = false;
    // Copies, because libnats holds its lock for as long as a write or a reconnection takes.
    std::atomic<bool> is_connected = true;
    std::atomic<bool> is_closed = false;
    std::atomic<bool> is_leaving = false;
    std::atomic<size_t> max_payload = 0;
    std::atomic<uint64_t> reconnects = 0;
    std::atomic<uint64_t> overflows = 0;
};

Broker::Broker(const gr_nats_options& options, const std::string& client,
               std::function<void()> on_change)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    const std::string_view problem = gr::take_options(options, state.options);
    if (!problem.empty()) throw Failure(GR_BAD_ARGUMENT, std::string(problem));
    state.world = state.options.world != nullptr ? state.options.world : "main";
    if (state.world.size() > kLongestWorldName || escape_token(state.world) != state.world ||
        state.world == "%") {
        throw Failure(GR_BAD_ARGUMENT, "a world's name is 1 to 64 letters, digits, '-' and '_'");
    }
    state.prefix = "greenroom." + state.world;
    state.on_change = std::move(on_change);

    natsOptions* settings = nullptr;
    require(natsOptions_Create(&settings), "libnats could not start");
    const std::unique_ptr<natsOptions, void (*)(natsOptions*)> owned(settings, natsOptions_Destroy);
    set_address(settings, state.options);
    set_security(settings, state.options);
    set_timing(settings);
    natsOptions_SetName(settings, escape_token(client).c_str());
    natsOptions_SetDisconnectedCB(settings, State::on_lost, &state);
    natsOptions_SetReconnectedCB(settings, State::on_back, &state);
    natsOptions_SetClosedCB(settings, State::on_closed, &state);
    natsOptions_SetErrorHandler(settings, State::on_error, &state);

    const natsStatus status = natsConnection_Connect(&state.connection, settings);
    if (status != NATS_OK) throw Failure(GR_UNREACHABLE, why_not_connected(status));
    state.max_payload = static_cast<size_t>(natsConnection_GetMaxPayload(state.connection));
}

Broker::~Broker() {
    state_->is_leaving = true;
    natsConnection_Close(state_->connection);
    state_->closed.wait();
    natsConnection_Destroy(state_->connection);
}

bool Broker::publish(const std::string& subject, std::string_view data, const std::string& reply) {
    if (!is_connected() || data.size() > max_payload()) return false;
    const int size = static_cast<int>(data.size());
    if (reply.empty())
        return natsConnection_Publish(connection(), subject.c_str(), data.data(), size) == NATS_OK;
    return natsConnection_PublishRequest(connection(), subject.c_str(), reply.c_str(), data.data(),
                                         size) == NATS_OK;
}

std::optional<Message> Broker::request(const std::string& subject, std::string_view data,
                                       std::chrono::milliseconds most) {
    natsMsg* answer = nullptr;
    if (!is_connected() ||
        natsConnection_Request(&answer, connection(), subject.c_str(), data.data(),
                               static_cast<int>(data.size()), most.count()) != NATS_OK) {
        return std::nullopt;
    }
    return Message(answer);
}

bool Broker::flush(std::chrono::milliseconds most) {
    return is_connected() && natsConnection_FlushTimeout(connection(), most.count()) == NATS_OK;
}

Subscription Broker::subscribe(const std::string& subject, PendingLimits limits) {
    return subscribe(subject, nullptr, limits);
}

Subscription Broker::subscribe(const std::string& subject, std::function<void(Message)> handler,
                               PendingLimits limits) {
    auto made = std::make_unique<Subscription::State>();
    const std::string problem = "could not subscribe to " + subject;
    if (handler) {
        made->handler = std::move(handler);
        require(natsConnection_Subscribe(&made->subscription, connection(), subject.c_str(),
                                         Subscription::State::deliver, made.get()),
                problem);
        const auto finish = [](void* latch) { static_cast<Latch*>(latch)->open(); };
        require(natsSubscription_SetOnCompleteCB(made->subscription, finish, &made->finished),
                problem);
        made->will_finish = true;
    } else {
        require(natsConnection_SubscribeSync(&made->subscription, connection(), subject.c_str()),
                problem);
    }
    require(natsSubscription_SetPendingLimits(made->subscription, limits.messages, limits.bytes),
            problem);
    return Subscription(std::move(made));
}

const std::string& Broker::world() const { return state_->world; }
const std::string& Broker::prefix() const { return state_->prefix; }
bool Broker::is_connected() const { return state_->is_connected; }
bool Broker::is_closed() const { return state_->is_closed; }
size_t Broker::max_payload() const { return state_->max_payload; }
uint64_t Broker::reconnects() const { return state_->reconnects; }
uint64_t Broker::overflows() const { return state_->overflows; }
void Broker::note(const std::string& text) const { state_->note(text.c_str()); }
natsConnection* Broker::connection() const { return state_->connection; }

bool Broker::should_stop() const {
    const gr_nats_options& options = state_->options;
    return options.should_stop != nullptr && options.should_stop(options.user);
}

}  // namespace greenroom::remote
