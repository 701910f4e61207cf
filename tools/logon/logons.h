// Lets other programs log on to a stage, over NATS, as the minds and bodies of its characters.
// docs/logon.md is the manual.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "console.h"
#include "json.h"
#include "remote/broker.h"
#include "stage/stage.h"

namespace greenroom::logon {

class Client;

class Logons final : private stage::Audience {
public:
    /// Keeps `stage` and `console`. Throws a remote::Failure if there is no broker.
    Logons(const gr_nats_options& nats, stage::Stage& stage, tools::Console& console);
    /// Tells every client that the play is over. The stage is left as it is.
    ~Logons() override;

    /// Call between advances of the stage, at least once a beat. It waits for nothing. `player` is
    /// whom the person at the terminal is playing, or nobody.
    void poll(stage::Index player);

private:
    using Json = tools::json::Json;

    void answer(const remote::Message& request);
    Json answer(std::string_view verb, const Json& request);
    Json list() const;
    Json log_on(const Json& request);
    Client& client_with(const Json& request) const;
    Client* client_of(std::string_view character, std::string_view part) const;
    void log_off(Client& client, const std::string& reason);
    void dismiss_the_outdated();
    void turn_away(const remote::Message& stray);
    void note(std::string_view text);

    void on_step() override;
    void on_output(const gr_output& output) override;
    void on_direct_output(const gr_output& output) override;
    void on_happening(const stage::Happening& happening) override;
    void on_notice(stage::Index mind, const stage::Term& event) override;
    void on_cue(const stage::Cue& cue) override;
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}

    stage::Stage& stage_;
    tools::Console& console_;
    remote::Broker broker_;
    remote::Subscription requests_;
    /// These hear all that clients send, so as to answer what no client's own queue has taken.
    std::vector<remote::Subscription> strays_;
    std::vector<std::unique_ptr<Client>> clients_;
    stage::Index player_ = stage::kNobody;
    uint64_t dropped_ = 0;
};

}  // namespace greenroom::logon
