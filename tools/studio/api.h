// The calls that the Studio's page may make, by name. studio/src/protocol describes each.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/geometry.h"

namespace greenroom::studio {

using Json = nlohmann::json;

/// Refuses one call. The show goes on.
class Rejection : public std::runtime_error {
public:
    /// As HTTP numbers them.
    enum class Status : unsigned short {
        BadRequest = 400,
        Forbidden = 403,
        NotFound = 404,
        Conflict = 409
    };

    explicit Rejection(const std::string& message, std::string help = "",
                       Status status = Status::BadRequest)
        : std::runtime_error(message), help_(std::move(help)), status_(status) {}

    const std::string& help() const { return help_; }
    Status status() const { return status_; }

private:
    std::string help_;
    Status status_;
};

/// An object that the page has sent. A field that is missing, of another type or out of range is a
/// Rejection that names it.
class Request {
public:
    /// Keeps it.
    explicit Request(const Json& fields);

    /// Whether it is there and is not null.
    bool has(const char* field) const;
    std::string text(const char* field) const;
    std::optional<std::string> optional_text(const char* field) const;
    /// The index of the one that it is.
    size_t one_of(const char* field, const std::vector<std::string_view>& words) const;
    double number(const char* field, double least, double most) const;
    /// It is sent in seconds.
    gr_time time(const char* field) const;
    stage::Vec point(const char* field) const;
    std::vector<std::string> texts(const char* field, size_t most) const;
    std::vector<Request> objects(const char* field, size_t most) const;

private:
    const Json& at(const char* field) const;
    const Json& list(const char* field, size_t most) const;

    const Json* fields_;
};

struct Reply {
    unsigned status = 200;
    std::string json;

    static Reply refusal(unsigned status, std::string_view message, std::string_view help = "");
};

class Api {
public:
    /// A handler that has nothing to say returns null.
    using Handler = std::function<Json(const Request&)>;

    void on(std::string name, Handler handler);
    /// Whatever goes wrong is in the reply.
    Reply answer(std::string_view name, std::string_view body) const;

private:
    std::map<std::string, Handler, std::less<>> handlers_;
};

/// To a thousandth, which is all that a page can show and half the bytes.
double rounded(double number);
Json point_of(stage::Vec point);
Json vector_of(stage::Vec vector);

}  // namespace greenroom::studio
