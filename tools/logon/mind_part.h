// A client that plays a character, as a person does with `run --as`.
#pragma once

#include <string>
#include <vector>

#include "logon/link.h"
#include "logon/part.h"
#include "logon/perception.h"
#include "logon/requests.h"
#include "playing/controls.h"

namespace greenroom::logon {

class MindPart final : public Part {
public:
    /// Keeps `link`, and takes the character over.
    explicit MindPart(Link& link);

    Json repertoire() const override;
    std::vector<std::string> modalities() const override;
    Json affairs() override;
    void take(const Json& message) override;
    void catch_up() override;
    void wind_up(const std::string& reason) override;
    void hand_back() override;

    void on_output(const gr_output& output) override;
    void on_direct_output(const gr_output& output) override;
    void on_happening(const stage::Happening& happening) override { perception_.show(happening); }
    void on_notice(Index mind, const stage::Term& event) override { perception_.show(mind, event); }
    void on_cue(const stage::Cue& cue) override;

private:
    void begin(const std::string& id, const Json& message);
    void say(const Json& message);
    void choose(const Json& message);
    tools::Controls controls() const { return {link_.stage(), link_.me()}; }
    gr_name role() const { return link_.stage().company().member(link_.me()).kind; }

    Link& link_;
    Requests requests_;
    Perception perception_;
};

}  // namespace greenroom::logon
