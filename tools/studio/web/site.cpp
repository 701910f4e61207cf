#include "studio/web/site.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/random.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cerrno>
#include <system_error>
#include <utility>

namespace greenroom::studio {
namespace {

constexpr std::string_view kCalls = "/api/";
constexpr std::string_view kInvitations = "/invitation/";
constexpr std::string_view kJson = "application/json";
constexpr std::string_view kUsePrintedAddress =
    "open the whole address that `greenroom studio` printed";

// Styles may be inline because CodeMirror writes its own. They can still fetch nothing from
// another site.
constexpr std::string_view kProtections =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'\r\n"
    "Cache-Control: no-store\r\n"
    "Cross-Origin-Opener-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "X-Frame-Options: DENY\r\n";

std::string new_secret() {
    std::array<unsigned char, 16> bytes{};
    if (getentropy(bytes.data(), bytes.size()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot make a token");
    std::string secret;
    for (const unsigned char byte : bytes) secret += fmt::format("{:02x}", byte);
    return secret;
}

// It takes as long however much of the guess is right.
bool is_secret(std::string_view guess, std::string_view secret) {
    if (guess.size() != secret.size()) return false;
    volatile int difference = 0;
    for (size_t i = 0; i < secret.size(); ++i) difference = difference | (guess[i] ^ secret[i]);
    return difference == 0;
}

std::string in_lower_case(std::string_view text) {
    std::string lower;
    for (const char letter : text)
        lower += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string_view without_port(std::string_view host) {
    const size_t last = host.find_last_not_of("0123456789");
    return last != std::string_view::npos && host[last] == ':' ? host.substr(0, last) : host;
}

Response in_json(Reply reply) { return {reply.status, kJson, std::move(reply.json)}; }

Response with_field(Response response, std::string_view field) {
    response.more_fields += fmt::format("{}\r\n", field);
    return response;
}

}  // namespace

Response Response::refusal(unsigned status, std::string_view message, std::string_view help) {
    return in_json(Reply::refusal(status, message, help));
}

std::string Response::fields() const {
    return fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n{}{}", media_type, body.size(),
                       kProtections, more_fields);
}

Site::Site(const Api& api, std::string name, bool is_loopback)
    : api_(api),
      name_(std::move(name)),
      is_loopback_(is_loopback),
      token_(new_secret()),
      ticket_(new_secret()) {}

// Another site can have its own name lead to this machine, and a browser would then let it read our
// replies. It cannot do that with a number. Any port will do, since a tunnel may have changed it.
bool Site::answers_to(std::string_view host) const {
    const std::string name = in_lower_case(without_port(host));
    if (name == "localhost" || name == in_lower_case(name_)) return true;
    if (in_addr number{}; inet_pton(AF_INET, name.c_str(), &number) == 1)
        return !is_loopback_ || name.starts_with("127.");
    if (!name.starts_with('[') || !name.ends_with(']')) return false;
    in6_addr number{};
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &number) == 1 &&
           (!is_loopback_ || IN6_IS_ADDR_LOOPBACK(&number));
}

bool Site::bears_token(const Asking& asking) const {
    constexpr std::string_view kScheme = "bearer ";
    const std::string_view given = asking.authorization;
    return in_lower_case(given.substr(0, kScheme.size())) == kScheme &&
           is_secret(given.substr(kScheme.size()), token_);
}

std::optional<Response> Site::objection(const Asking& asking) const {
    if (!answers_to(asking.host)) {
        return Response::refusal(
            403, fmt::format("the Studio does not answer to the host '{}'", asking.host),
            kUsePrintedAddress);
    }
    if (asking.origin && in_lower_case(*asking.origin) != "http://" + in_lower_case(asking.host))
        return Response::refusal(403, "the Studio does not answer pages of other sites");

    if (!asking.target.starts_with(kCalls)) {
        if (asking.method == "GET" || asking.method == "HEAD") return std::nullopt;
        return with_field(
            Response::refusal(405, "the page can only be read", "a call is `POST /api/NAME`"),
            "Allow: GET, HEAD");
    }
    if (!bears_token(asking)) {
        return with_field(
            Response::refusal(401, "the token is missing, or is not that of this launch",
                              kUsePrintedAddress),
            "WWW-Authenticate: Bearer");
    }
    if (asking.method == "POST") return std::nullopt;
    return with_field(Response::refusal(405, "a call must be a POST"), "Allow: POST");
}

Response Site::answer(const Asking& asking, std::string_view body) {
    const auto path = std::string_view(asking.target).substr(0, asking.target.find('?'));
    if (path.starts_with(kCalls)) return in_json(api_.answer(path.substr(kCalls.size()), body));
    if (path.starts_with(kInvitations)) return admit(path);
    if (auto file = page_.file(path)) return {200, file->media_type, std::move(file->bytes)};
    return Response::refusal(404, "the page has no such file");
}

Response Site::admit(std::string_view path) {
    if (!is_secret(path, invitation()) || std::exchange(is_ticket_spent_, true))
        return Response::refusal(403, "this invitation is spent or unknown", kUsePrintedAddress);
    return with_field({303, kJson, "{}"}, "Location: " + entrance());
}

}  // namespace greenroom::studio
