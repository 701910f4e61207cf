#include "studio/api.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "stage/file/mistake.h"

namespace greenroom::studio {
namespace {

// No call needs more than three, and copying or printing a value recurses through all of them.
constexpr int kDeepestRequest = 8;
// The time to read a list of objects grows as its square.
constexpr size_t kMostParts = 20000;
// As in a stage file.
constexpr double kLargest = 1e9;

// A path need not be valid UTF-8, and JSON must be.
std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_request(std::string_view body) {
    size_t parts = 0;
    const auto check_size = [&parts](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (++parts > kMostParts) throw Rejection("the request has too many parts");
        if (depth > kDeepestRequest) throw Rejection("the request is nested too deeply");
        return true;
    };
    Json request = Json::parse(body, check_size, false);
    if (request.is_discarded()) throw Rejection("the request is not JSON");
    return request;
}

double number_in(const Json& value, const char* field, double least, double most) {
    if (value.is_number() && value.get<double>() >= least && value.get<double>() <= most)
        return value.get<double>();
    throw Rejection(fmt::format("'{}' must be a number from {} to {}", field, least, most));
}

std::string text_in(const Json& value, const char* field) {
    if (!value.is_string()) throw Rejection(fmt::format("'{}' must be text", field));
    return value.get<std::string>();
}

}  // namespace

Request::Request(const Json& fields) : fields_(&fields) {
    if (!fields.is_object()) throw Rejection("an object was expected");
}

bool Request::has(const char* field) const {
    return fields_->contains(field) && !(*fields_)[field].is_null();
}

const Json& Request::at(const char* field) const {
    if (!has(field)) throw Rejection(fmt::format("'{}' is missing", field));
    return (*fields_)[field];
}

const Json& Request::list(const char* field, size_t most) const {
    const Json& items = at(field);
    if (items.is_array() && items.size() <= most) return items;
    throw Rejection(fmt::format("'{}' must be a list of at most {}", field, most));
}

std::string Request::text(const char* field) const { return text_in(at(field), field); }

std::optional<std::string> Request::optional_text(const char* field) const {
    return has(field) ? std::optional(text(field)) : std::nullopt;
}

size_t Request::one_of(const char* field, const std::vector<std::string_view>& words) const {
    const auto found = std::ranges::find(words, text(field));
    if (found != words.end()) return found - words.begin();
    throw Rejection(fmt::format("'{}' must be one of: {}", field, fmt::join(words, ", ")));
}

double Request::number(const char* field, double least, double most) const {
    return number_in(at(field), field, least, most);
}

gr_time Request::time(const char* field) const {
    return std::llround(number(field, -kLargest, kLargest) * GR_SECOND);
}

stage::Vec Request::point(const char* field) const {
    const Json& items = at(field);
    if (!items.is_array() || items.size() != 2)
        throw Rejection(fmt::format("'{}' must be a point, such as [3, 4]", field));
    return {number_in(items[0], field, -kLargest, kLargest),
            number_in(items[1], field, -kLargest, kLargest)};
}

std::vector<std::string> Request::texts(const char* field, size_t most) const {
    std::vector<std::string> all;
    for (const Json& item : list(field, most)) all.push_back(text_in(item, field));
    return all;
}

std::vector<Request> Request::objects(const char* field, size_t most) const {
    std::vector<Request> all;
    for (const Json& item : list(field, most)) all.emplace_back(item);
    return all;
}

Reply Reply::refusal(unsigned status, std::string_view message, std::string_view help) {
    return {status, text_of({{"error", message}, {"help", help}})};
}

void Api::on(std::string name, Handler handler) {
    handlers_.insert_or_assign(std::move(name), std::move(handler));
}

Reply Api::answer(std::string_view name, std::string_view body) const {
    constexpr auto kBadRequest = static_cast<unsigned>(Rejection::Status::BadRequest);
    constexpr unsigned kOwnFault = 500;
    try {
        const auto handler = handlers_.find(name);
        if (handler == handlers_.end()) {
            throw Rejection(fmt::format("there is no call '{}'", name), "",
                            Rejection::Status::NotFound);
        }
        const Json request = parse_request(body);
        const Json reply = handler->second(Request(request));
        return {.json = reply.is_null() ? "{}" : text_of(reply)};
    } catch (const Rejection& rejection) {
        return Reply::refusal(static_cast<unsigned>(rejection.status()), rejection.what(),
                              rejection.help());
    } catch (const stage::Mistake& mistake) {
        return Reply::refusal(kBadRequest, mistake.message, mistake.help);
    } catch (const std::exception& error) {
        return Reply::refusal(kOwnFault, error.what());
    }
}

double rounded(double number) { return std::round(number * 1000) / 1000; }

Json point_of(stage::Vec point) { return {rounded(point.x), rounded(point.y)}; }

Json vector_of(stage::Vec vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

}  // namespace greenroom::studio
