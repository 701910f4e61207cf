#include "logon/logons.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "logon/client.h"
#include "playing/controls.h"
#include "problem.h"

namespace greenroom::logon {
namespace {

// In seconds. The usual one leaves room for a few heartbeats to be lost.
constexpr double kUsualTimeout = 5;
constexpr double kShortestTimeout = 0.1;
constexpr double kLongestTimeout = 3600;
constexpr std::chrono::seconds kTimeToFlush{2};

// It is not from the play's seed, or a world that was started again would give the same ones.
std::string new_token() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}", source(), source());
}

// The world's own connection tells of the broker's comings and goings.
gr_nats_options without_notes(gr_nats_options nats) {
    nats.note = nullptr;
    return nats;
}

void check_version(const Json& request) {
    const Json& version = field_in(request, "version");
    if (version == kProtocolVersion) return;
    refuse(fmt::format("this world speaks version {} of the messages, not {}", kProtocolVersion,
                       as_number(version, "version")));
}

double timeout_in(const Json& request) {
    if (!has_field(request, "timeout")) return kUsualTimeout;
    const double seconds = as_number(field_in(request, "timeout"), "timeout");
    if (seconds < kShortestTimeout || seconds > kLongestTimeout) {
        refuse(fmt::format("'timeout' must be from {} to {} seconds", kShortestTimeout,
                           kLongestTimeout));
    }
    return seconds;
}

std::string refusal_for(const Mistake& mistake) {
    Json reply{{"ok", false}, {"version", kProtocolVersion}};
    add_mistake(reply, mistake);
    return bytes_of(reply);
}

Mistake too_large(size_t bytes) {
    return {{},
            fmt::format("the reply has {} bytes, which is more than the broker allows", bytes),
            "raise its max_payload"};
}

std::string_view take_token(std::string_view& subject) {
    const std::string_view token = subject.substr(0, subject.find('.'));
    subject.remove_prefix(std::min(token.size() + 1, subject.size()));
    return token;
}

}  // namespace

Logons::Logons(const gr_nats_options& nats, stage::Stage& stage, tools::Console& console)
    : stage_(stage),
      console_(console),
      broker_(without_notes(nats), "greenroom logon"),
      requests_(broker_.subscribe(broker_.prefix() + ".logon.>", kQueueLimits)) {
    for (const char* part : {"mind", "body"}) {
        strays_.push_back(broker_.subscribe(
            fmt::format("{}.character.*.from_{}.>", broker_.prefix(), part), kQueueLimits));
    }
    broker_.flush(kTimeToFlush);
    stage_.admit(this);
}

Logons::~Logons() {
    stage_.admit(nullptr);
    for (const auto& client : clients_) client->dismiss("the play is over");
    if (!clients_.empty() && broker_.is_connected()) broker_.flush(kTimeToFlush);
    if (dropped_ > 0)
        note(fmt::format("dropped {} from clients", tools::counted(dropped_, "message")));
}

// Requests are collected first and answered last, so an answer takes account of all that its client
// had sent before asking.
void Logons::poll(stage::Index player) {
    player_ = player;
    std::vector<remote::Message> requests;
    while (requests.size() < kMostAtATime) {
        std::optional<remote::Message> request = requests_.next();
        if (!request) break;
        requests.push_back(std::move(*request));
    }
    dismiss_the_outdated();
    for (const auto& client : clients_) dropped_ += client->read();
    for (remote::Subscription& strays : strays_) {
        for (size_t taken = 0; taken < kMostAtATime; ++taken) {
            const std::optional<remote::Message> stray = strays.next();
            if (!stray) break;
            turn_away(*stray);
        }
    }
    dismiss_the_outdated();
    for (const remote::Message& request : requests) answer(request);
    for (size_t i = clients_.size(); i-- > 0;) {
        Client& client = *clients_[i];
        if (!broker_.is_connected()) client.note_sign_of_life();  // It could not have been heard.
        if (broker_.is_closed()) {
            log_off(client, "the broker has closed the world's connection");
        } else if (client.has_fallen_silent()) {
            log_off(client, "it fell silent");
        }
    }
    for (const auto& client : clients_) client->write();
}

void Logons::dismiss_the_outdated() {
    for (size_t i = clients_.size(); i-- > 0;) {
        Client& client = *clients_[i];
        if (client.character() == stage::kNobody) {
            log_off(client, "the character has left the play");
        } else if (client.character() == player_ && client.logon().part == "mind") {
            log_off(client, "the person running the world has taken the character");
            stage_.take_over(player_);
        }
    }
}

void Logons::answer(const remote::Message& request) {
    const std::string_view verb =
        request.subject().substr(broker_.prefix().size() + std::string_view(".logon.").size());
    std::string reply;
    try {
        const Json asked = parse_message(request.data().empty() ? "{}" : request.data());
        if (request.reply().empty() && verb == "on") refuse("there is nowhere to send the token");
        Json whole{{"ok", true}, {"version", kProtocolVersion}};
        whole.update(answer(verb, asked));
        reply = bytes_of(whole);
        if (reply.size() > broker_.max_payload()) {
            if (verb == "on") log_off(*clients_.back(), too_large(reply.size()).message);
            throw too_large(reply.size());
        }
    } catch (const Mistake& mistake) {
        ++dropped_;
        reply = refusal_for(mistake);
    }
    if (!request.reply().empty()) broker_.publish(std::string(request.reply()), reply);
}

Json Logons::answer(std::string_view verb, const Json& request) {
    if (verb == "list") return list();
    if (verb == "on") return log_on(request);
    if (verb == "heartbeat") {
        Client& client = client_with(request);
        client.note_sign_of_life();
        return client.affairs();
    }
    if (verb == "off") {
        log_off(client_with(request), "it logged off");
        return Json::object();
    }
    verb = verb.substr(0, kLongestName);
    refuse(fmt::format("there is no request '{}'", verb),
           tools::suggest_one_of(verb, {"list", "on", "heartbeat", "off"}));
}

Json Logons::list() const {
    Json characters = Json::array();
    for (Index who = 0; who < stage_.layout().members.size(); ++who) {
        const stage::Member& member = stage_.company().member(who);
        if (!member.has_body || !stage_.world()[who].present) continue;
        Json taken = Json::array();
        if (who == player_ || client_of(member.name, "mind") != nullptr) taken.push_back("mind");
        if (client_of(member.name, "body") != nullptr) taken.push_back("body");
        characters.push_back({{"name", member.name},
                              {"role", gr_name_text(stage_.company().program(), member.kind)},
                              {"has_mind", member.has_mind},
                              {"subject", subject_of(broker_, member.name)},
                              {"taken", std::move(taken)}});
    }
    return {{"t", tools::in_seconds(stage_.world().now())},
            {"dropped", dropped_},
            {"characters", std::move(characters)}};
}

Json Logons::log_on(const Json& request) {
    check_version(request);
    Logon logon{.character = name_in(request, "character"),
                .part = one_of(request, "as", "part", {"mind", "body"}),
                .name = has_field(request, "client") ? name_in(request, "client") : "a client",
                .token = new_token(),
                .timeout = std::chrono::duration<double>(timeout_in(request))};
    if (const auto objection = tools::objection_to_playing(logon.character, stage_.layout()))
        throw Mistake(*objection);
    const Index who = stage_.layout().find(logon.character);
    if (!stage_.world()[who].present)
        refuse(fmt::format("'{}' has left the play", logon.character));
    if (const Client* other = client_of(logon.character, logon.part)) {
        refuse(fmt::format("{} is already logged on as the {} of {}", other->logon().name,
                           logon.part, logon.character));
    }
    if (who == player_ && logon.part == "mind")
        refuse(fmt::format("the person running the world is playing {}", logon.character));

    note(fmt::format("{} is now the {} of {}", logon.name, logon.part, logon.character));
    clients_.push_back(std::make_unique<Client>(broker_, stage_, std::move(logon)));
    return clients_.back()->welcome();
}

Client& Logons::client_with(const Json& request) const {
    const std::string token = name_in(request, "token");
    for (const auto& client : clients_) {
        if (client->logon().token == token) return *client;
    }
    refuse("nobody is logged on with this token", "log on again");
}

Client* Logons::client_of(std::string_view character, std::string_view part) const {
    for (const auto& client : clients_) {
        if (client->logon().character == character && client->logon().part == part)
            return client.get();
    }
    return nullptr;
}

// It is out of the audience before the stage carries on without it.
void Logons::log_off(Client& client, const std::string& reason) {
    const auto place =
        std::ranges::find(clients_, &client, [](const auto& each) { return each.get(); });
    const std::unique_ptr<Client> gone = std::move(*place);
    clients_.erase(place);
    const Logon& logon = gone->logon();
    note(fmt::format("{} is no longer the {} of {}: {}", logon.name, logon.part, logon.character,
                     reason));
    gone->dismiss(reason);
    gone->part().hand_back();
}

void Logons::turn_away(const remote::Message& stray) {
    std::string_view rest = stray.subject().substr(broker_.prefix().size() + 1);
    take_token(rest);
    const std::optional<std::string> character = remote::unescape_token(take_token(rest));
    const std::string_view part = take_token(rest) == "from_mind" ? "mind" : "body";
    const Client* client = character ? client_of(*character, part) : nullptr;
    if (client != nullptr && client->listens_to(rest)) return;
    ++dropped_;
    if (!character || character->size() > kLongestName) return;

    std::string token = client != nullptr ? client->logon().token : "";
    try {
        token = name_in(parse_message(stray.data()), "token");
    } catch (const Mistake&) {  // It is the subject that the sender is told of.
    }
    rest = rest.substr(0, kLongestName);
    Outbox outbox(broker_, fmt::format("{}.to_{}", subject_of(broker_, *character), part), token);
    if (client != nullptr) {
        outbox.post_error({{},
                           fmt::format("there is no modality '{}'", rest),
                           tools::suggest_one_of(rest, client->modalities())});
    } else {
        outbox.post_error({{},
                           fmt::format("nobody is logged on as the {} of {}", part, *character),
                           "log on first"});
    }
    outbox.send();
}

void Logons::note(std::string_view text) {
    console_.complain(fmt::format("greenroom: note: {}\n", tools::on_one_line(text)));
}

void Logons::on_step() {
    for (const auto& client : clients_) client->part().on_step();
}

void Logons::on_output(const gr_output& output) {
    for (const auto& client : clients_) client->part().on_output(output);
}

void Logons::on_direct_output(const gr_output& output) {
    for (const auto& client : clients_) client->part().on_direct_output(output);
}

void Logons::on_happening(const stage::Happening& happening) {
    for (const auto& client : clients_) client->part().on_happening(happening);
}

void Logons::on_notice(Index mind, const stage::Term& event) {
    for (const auto& client : clients_) client->part().on_notice(mind, event);
}

void Logons::on_cue(const stage::Cue& cue) {
    for (const auto& client : clients_) client->part().on_cue(cue);
}

}  // namespace greenroom::logon
