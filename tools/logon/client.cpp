#include "logon/client.h"

#include <fmt/core.h>

#include <algorithm>

#include "logon/body_part.h"
#include "logon/mind_part.h"
#include "logon/repertoire.h"

namespace greenroom::logon {
namespace {

constexpr size_t kBytesAsCostlyAsAMessage = 1024;

}  // namespace

std::string subject_of(const remote::Broker& broker, std::string_view character) {
    return fmt::format("{}.character.{}", broker.prefix(), remote::escape_token(character));
}

Client::Client(remote::Broker& broker, stage::Stage& stage, Logon logon)
    : broker_(broker),
      logon_(std::move(logon)),
      subject_(subject_of(broker, logon_.character)),
      outbox_(broker, fmt::format("{}.to_{}", subject_, logon_.part), logon_.token),
      link_(stage, stage.layout().find(logon_.character), outbox_),
      program_(link_.program()) {
    if (logon_.part == "mind") {
        part_ = std::make_unique<MindPart>(link_);
    } else {
        part_ = std::make_unique<BodyPart>(link_);
    }
    listen();
}

// One that an edit has done away with is kept, since the client may not know that yet.
void Client::listen() {
    for (const std::string& modality : part_->modalities()) {
        const std::pair key{urgency_of(modality), modality};
        if (inboxes_.contains(key)) continue;
        const std::string subject =
            fmt::format("{}.from_{}.{}", subject_, logon_.part, remote::escape_token(modality));
        try {
            inboxes_.emplace(key, Inbox{broker_.subscribe(subject, kQueueLimits)});
        } catch (const remote::Failure& failure) {
            outbox_.post_error({{}, failure.what()}, modality);
        }
    }
}

stage::Words Client::modalities() const {
    stage::Words names;
    for (const auto& [key, inbox] : inboxes_) names.emplace_back(key.second);
    return names;
}

bool Client::listens_to(std::string_view modality) const {
    return std::ranges::count(modalities(), modality, remote::escape_token) > 0;
}

Json Client::repertoire() const {
    Json all = part_->repertoire();
    all["enumerations"] = describe_enumerations(link_.program());
    all["modalities"] = modalities();
    return all;
}

Json Client::welcome() {
    Json reply{{"token", logon_.token},
               {"subject", subject_},
               {"timeout", logon_.timeout.count()},
               {"pose", link_.pose()}};
    reply.update(part_->affairs());
    reply.update(repertoire());
    return reply;
}

Json Client::affairs() {
    write();
    Json reply{{"pose", link_.pose()}};
    reply.update(part_->affairs());
    return reply;
}

void Client::follow_edits() {
    if (std::exchange(program_, link_.program()) == link_.program()) return;
    listen();
    Json record = link_.heading("reload");
    record.update(repertoire());
    outbox_.post("logon", record);
}

void Client::Inbox::collect() {
    size_t bytes = 0;
    for (const remote::Message& message : collected) bytes += message.data().size();
    while (collected.size() < kMostAtATime && bytes < kMostAtATime * kBytesAsCostlyAsAMessage) {
        std::optional<remote::Message> message = subscription.next();
        if (!message) return;
        bytes += collected.emplace_back(std::move(*message)).data().size();
    }
}

// Messages go on arriving meanwhile. The most urgent are collected last, so that a pose cannot be
// left behind by the report that was sent after it.
uint64_t Client::read() {
    std::for_each(inboxes_.rbegin(), inboxes_.rend(), [](auto& each) { each.second.collect(); });
    for (auto& [key, inbox] : inboxes_) {
        const std::string& modality = key.second;
        for (size_t taken = 0; taken < kMostAtATime && !inbox.collected.empty();) {
            taken += read(modality, inbox.collected.front().data());
            inbox.collected.pop_front();
        }
        const uint64_t in_all = inbox.subscription.dropped();
        const uint64_t lost = in_all - std::min(in_all, inbox.overflowed);
        if (lost == 0) continue;
        inbox.overflowed = in_all;
        dropped_ += lost;
        outbox_.post_error({{},
                            fmt::format("{} came too fast, and had to be dropped",
                                        tools::counted(lost, "message"))},
                           modality);
    }
    return std::exchange(dropped_, 0);
}

// Returns how much of its queue's turn the batch has used.
size_t Client::read(const std::string& modality, std::string_view bytes) {
    size_t cost = 1 + bytes.size() / kBytesAsCostlyAsAMessage;
    try {
        const Json batch = parse_message(bytes);
        if (const std::string token = name_in(batch, "token"); token != logon_.token) {
            // It is under the sender's own token, so that the present client pays it no heed.
            Outbox earlier(broker_, fmt::format("{}.to_{}", subject_, logon_.part), token);
            earlier.post_error({{}, "this token is not that of the present logon", "log on again"},
                               modality);
            earlier.send();
            ++dropped_;
            return cost;
        }
        note_sign_of_life();
        const Json& messages = field_in(batch, "messages");
        if (!messages.is_array()) refuse("'messages' must be a list");
        if (messages.size() > kMostAtATime)
            refuse(fmt::format("a batch may have at most {} messages", kMostAtATime));
        cost = std::max(cost, messages.size());
        for (const Json& message : messages) {
            try {
                if (character() == stage::kNobody) refuse("the character has left the play");
                if (!message.is_object()) refuse("a message must be a JSON object");
                part_->take(message);
            } catch (const Mistake& mistake) {
                drop(mistake, modality);
            }
        }
    } catch (const Mistake& mistake) {
        drop(mistake, modality);
    }
    return cost;
}

void Client::drop(const Mistake& mistake, std::string_view modality) {
    ++dropped_;
    outbox_.post_error(mistake, modality);
}

void Client::write() {
    follow_edits();
    part_->catch_up();
    outbox_.send();
}

void Client::dismiss(const std::string& reason) {
    part_->wind_up(reason);
    Json record = link_.heading("logoff");
    record["text"] = reason;
    outbox_.post("logon", record);
    outbox_.send();
}

}  // namespace greenroom::logon
