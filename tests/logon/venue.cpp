#include "logon/venue.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace greenroom::testing {

bool fits(const Json& whole, const Json& part) {
    return std::ranges::all_of(part.get_ref<const Json::object_t&>(), [&](const auto& field) {
        return whole.contains(field.first) && whole[field.first] == field.second;
    });
}

std::vector<Json> those_like(std::vector<Json> all, const Json& part) {
    std::erase_if(all, [&](const Json& each) { return !fits(each, part); });
    return all;
}

std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

// Each is renamed into place, so that --watch never finds half of one.
void Venue::write(const std::string& script, const std::string& stage_file) const {
    std::filesystem::create_directories(folder / "play");
    const auto put = [this](const std::string& path, const std::string& text) {
        if (contents_of(path) == text) return;
        std::ofstream(folder / "draft") << text;
        std::filesystem::rename(folder / "draft", path);
    };
    put(folder / "play/play.role", script);
    put(folder / "play/play.stage", stage_file);
}

void Venue::open(std::vector<std::string> options, const std::string& production) {
    options.insert(options.begin(),
                   {GREENROOM_COMMAND, "run", production.empty() ? folder / "play" : production,
                    "--realtime", "--json", "--nats", server.url()});
    world.emplace(std::move(options), folder / "output");
    Visitor(*this).request("list");
}

int Venue::close() {
    world->signal(SIGINT);
    return world->exit_code();
}

std::string Venue::run(std::vector<std::string> words) const {
    const std::string log = folder / "other output";
    std::filesystem::remove(log);
    words.insert(words.begin(), GREENROOM_COMMAND);
    EXPECT_EQ(Process(std::move(words), log).exit_code(), 0) << contents_of(log);
    return contents_of(log);
}

std::vector<Json> Venue::events(const Json& like) const {
    std::vector<Json> all;
    std::istringstream lines(output());
    for (std::string line; std::getline(lines, line);) {
        all.push_back(Json::parse(line, nullptr, false));
    }
    return those_like(std::move(all), like);
}

Json Venue::await_event(const Json& like) const {
    await(like.dump(), [&] { return !events(like).empty(); });
    return events(like).front();
}

void Venue::await_note(const std::string& words) const {
    await(words, [&] { return output().find(words) != std::string::npos; });
}

void Venue::await(const std::string& what, const std::function<bool()>& condition) const {
    if (!eventually(condition)) throw std::runtime_error("in vain: " + what + "\n" + output());
}

Visitor::Visitor(const Venue& venue)
    : broker({.size = sizeof(gr_nats_options), .url = venue.server.url().c_str()}, "visitor"),
      venue_(venue) {}

Json Visitor::request(const std::string& verb, const Json& fields) {
    return request_with_bytes(verb, fields.dump());
}

Json Visitor::request_with_bytes(const std::string& verb, const std::string& bytes) {
    static int requests = 0;
    const std::string inbox = "reply." + std::to_string(++requests);
    remote::Subscription replies = broker.subscribe(inbox);
    bool is_asked = false;
    Json reply;
    venue_.await("a reply to " + verb, [&] {
        if (!is_asked || verb == "list")
            is_asked = broker.publish(broker.prefix() + ".logon." + verb, bytes, inbox);
        const std::optional<remote::Message> message = replies.next(std::chrono::milliseconds(50));
        if (message && !message->data().empty()) reply = Json::parse(message->data());
        return !reply.is_null();
    });
    return reply;
}

Json Visitor::log_on(const std::string& character, const std::string& part, const Json& more) {
    const std::string subject = broker.prefix() + ".character." + remote::escape_token(character);
    inbox_ = broker.subscribe(subject + ".to_" + part + ".*");
    outbox_ = subject + ".from_" + part + ".";
    Json fields{{"version", 1}, {"character", character}, {"as", part}, {"timeout", 3600}};
    fields.update(more);
    Json reply = request("on", fields);
    token = reply.value("token", "");
    return reply;
}

void Visitor::send(const std::string& modality, const Json& message) {
    send_bytes(modality, Json{{"token", token}, {"messages", Json::array({message})}}.dump());
}

void Visitor::send_bytes(const std::string& modality, const std::string& bytes) {
    ASSERT_TRUE(broker.publish(outbox_ + modality, bytes));
}

Json Visitor::ask(const std::string& modality, const Json& message) {
    send(modality, message);
    return await({{"kind", "report"}, {"id", message["id"]}});
}

std::vector<Json> Visitor::received(const Json& like) {
    while (const std::optional<remote::Message> message = inbox_.next()) {
        const Json batch = Json::parse(message->data());
        for (Json each : batch["messages"]) {
            each["by"] = message->subject().substr(message->subject().rfind('.') + 1);
            each["token"] = batch["token"];
            received_.push_back(std::move(each));
        }
    }
    return those_like(received_, like);
}

Json Visitor::await(const Json& like) {
    if (!eventually([&] { return !received(like).empty(); })) {
        throw std::runtime_error("in vain: " + like.dump() + "\n" + Json(received_).dump() + "\n" +
                                 venue_.output());
    }
    return received(like).front();
}

Json Visitor::await_percepts(const std::string& sense) {
    Json things;
    venue_.await("something by " + sense, [&] {
        for (const Json& each : received({{"kind", "percepts"}, {"by", sense}})) {
            if (things.empty()) things = each["things"];
        }
        return !things.empty();
    });
    return things;
}

}  // namespace greenroom::testing
