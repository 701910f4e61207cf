// A client that carries out a character's actions, in place of the stage.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "logon/link.h"
#include "logon/part.h"

namespace greenroom::logon {

class BodyPart final : public Part {
public:
    /// Keeps `link`, and borrows the body.
    explicit BodyPart(Link& link);

    Json repertoire() const override;
    std::vector<std::string> modalities() const override;
    Json affairs() override;
    void take(const Json& message) override;
    void catch_up() override;
    void wind_up(const std::string& reason) override;
    void hand_back() override;

    void on_step() override { follow_deeds(); }
    void on_output(const gr_output& output) override;
    void on_direct_output(const gr_output& /*output*/) override {}

private:
    /// A deed that the client has been told of.
    struct Task {
        std::string modality;
        Json start;
    };

    Task task_for(const stage::Deed& deed);
    void follow_deeds();
    void post_cancel(const Task& task);
    stage::Words actions() const;

    void take_report(const Json& message);
    void take_pose(const Json& message);
    void take_reading(const Json& message);
    void take_news(const Json& message, bool is_event);

    Link& link_;
    stage::Stage& stage_;
    std::map<uint64_t, Task> tasks_;  ///< By the deed's number.
};

}  // namespace greenroom::logon
