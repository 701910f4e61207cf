#include "logon/outbox.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace greenroom::logon {
namespace {

constexpr std::string_view kClosing = "]}";
// Whatever the broker allows. Speech that comes later must wait behind a batch that has gone.
constexpr size_t kLargestBatch = size_t{256} * 1024;
// For each modality. It fills only while the broker is away.
constexpr size_t kMostBytesWaiting = size_t{1024} * 1024;

}  // namespace

// A body is where it has got to before anyone is told that it has arrived.
int urgency_of(std::string_view modality) {
    constexpr std::array<std::string_view, 4> kFirst{"speech", "hearing", "pose", "reports"};
    constexpr std::array<std::string_view, 3> kLast{"vision", "memory", "logon"};
    const auto rank_in = [modality](const auto& names) {
        return static_cast<int>(std::ranges::find(names, modality) - names.begin());
    };
    const bool is_last = std::ranges::count(kLast, modality) > 0;
    return rank_in(kFirst) + (is_last ? 1 + rank_in(kLast) : 0);
}

Outbox::Outbox(remote::Broker& broker, std::string subject, const std::string& token)
    : broker_(broker),
      subject_(std::move(subject)),
      opening_(fmt::format(R"({{"token":{},"messages":[)", bytes_of(token))) {}

size_t Outbox::room() const {
    const size_t whole = std::min(broker_.max_payload(), kLargestBatch);
    return whole - std::min(whole, opening_.size() + kClosing.size());
}

void Outbox::post(const std::string& modality, const Json& record) {
    Queue& queue = queues_[{urgency_of(modality), modality}];
    queue.bytes += queue.records.emplace_back(bytes_of(record)).size();
    for (; queue.bytes > kMostBytesWaiting; ++queue.lost) {
        queue.bytes -= queue.records.front().size();
        queue.records.pop_front();
    }
}

void Outbox::post_error(const Mistake& mistake, std::string_view modality) {
    Json record{{"kind", "error"}};
    add_mistake(record, mistake);
    if (!modality.empty()) record["modality"] = modality;
    post("errors", record);
}

void Outbox::send() {
    if (!is_connected()) return;
    for (auto& [key, queue] : queues_) {
        const std::string& modality = key.second;
        if (!send(modality, queue)) return;
        const uint64_t lost = std::exchange(queue.lost, 0);
        if (lost == 0 || modality == "errors") continue;
        post_error({{},
                    fmt::format("{} for you could not be sent", tools::counted(lost, "message")),
                    "either the broker was away, or its max_payload is too small"},
                   modality);
    }
}

bool Outbox::send(const std::string& modality, Queue& queue) {
    while (!queue.records.empty()) {
        const size_t most = room();
        std::string batch;
        size_t count = 0;
        for (const std::string& record : queue.records) {
            const std::string_view comma = count == 0 ? "" : ",";
            if (batch.size() + comma.size() + record.size() > most) break;
            batch.append(comma).append(record);
            ++count;
        }
        if (count == 0) {
            ++queue.lost;
            count = 1;
        } else if (!broker_.publish(subject_ + "." + remote::escape_token(modality),
                                    fmt::format("{}{}{}", opening_, batch, kClosing))) {
            return false;
        }
        for (; count > 0; --count) {
            queue.bytes -= queue.records.front().size();
            queue.records.pop_front();
        }
    }
    return true;
}

}  // namespace greenroom::logon
