// Who may ask for what, and what they are told. It knows nothing of sockets.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "studio/api.h"
#include "studio/web/page.h"

namespace greenroom::studio {

/// What matters in a request's header.
struct Asking {
    std::string method;
    std::string target;
    std::string host;
    std::optional<std::string> origin;
    std::string authorization;
};

struct Response {
    unsigned status = 200;
    std::string_view media_type;
    std::string body;
    std::string more_fields;  ///< Each ends in CR LF.

    static Response refusal(unsigned status, std::string_view message, std::string_view help = "");

    /// Those that describe and protect it, each ending in CR LF.
    std::string fields() const;
};

class Site {
public:
    /// Keeps `api`. Visitors may call this machine `name`, or `localhost`, or use its number.
    /// Throws std::runtime_error if it cannot find the page.
    Site(const Api& api, std::string name, bool is_loopback);

    /// What follows the port in Server::address() and Server::invitation().
    std::string entrance() const { return "/#token=" + token_; }
    std::string invitation() const { return "/invitation/" + ticket_; }

    bool bears_token(const Asking& asking) const;
    /// Why this may not be answered. It needs no body, so that a stranger's is never kept.
    std::optional<Response> objection(const Asking& asking) const;
    /// For a request to which there is no objection.
    Response answer(const Asking& asking, std::string_view body);

private:
    bool answers_to(std::string_view host) const;
    Response admit(std::string_view path);

    const Api& api_;
    Page page_;
    std::string name_;
    bool is_loopback_;
    std::string token_;
    std::string ticket_;
    bool is_ticket_spent_ = false;
};

}  // namespace greenroom::studio
