#pragma once

#include <string>

#include "logon/messages.h"
#include "logon/outbox.h"
#include "narrator.h"

namespace greenroom::logon {

/// One character and the way to its client.
class Link {
public:
    /// Keeps `stage` and `outbox`.
    Link(stage::Stage& stage, Index who, Outbox& outbox);

    stage::Stage& stage() const { return stage_; }
    const gr_program* program() const { return stage_.company().program(); }
    Outbox& outbox() const { return outbox_; }
    Index index() const { return stage_.company().index_of(entity_); }
    /// The same, but nobody if the character has left, or an edit has taken its body.
    Index me() const;
    bool is_mine(const gr_output& output) const { return output.who.bits == entity_.bits; }

    /// About this character, at the present time.
    Json heading(std::string_view kind, std::string_view name = "") const;
    Json value_of(const gr_value& value) { return tools::json::value_of(value, narrator_); }
    /// As `run --json` has it, without what tells of the scripts and the goal tree.
    Json record_of(const gr_output& output);
    Json record_of(gr_output_kind kind, const stage::Term& term, gr_ticket ticket = 0);

    Json pose() const;
    /// Sends the pose, unless the client has it already.
    void send_pose();
    void take_pose_as_known() { known_pose_ = stance(); }

private:
    Json stance() const;

    stage::Stage& stage_;
    Outbox& outbox_;
    gr_entity entity_;
    std::string name_;
    tools::Narrator narrator_;
    Json known_pose_;
};

}  // namespace greenroom::logon
