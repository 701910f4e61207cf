#include "logon/link.h"

#include <utility>

namespace greenroom::logon {

Link::Link(stage::Stage& stage, Index who, Outbox& outbox)
    : stage_(stage),
      outbox_(outbox),
      entity_(stage.company().entity(who)),
      name_(stage.company().member(who).name),
      narrator_(stage.company().cast()) {
    narrator_.meet_everyone();
    take_pose_as_known();
}

Index Link::me() const {
    const Index who = index();
    const bool is_there = who != stage::kNobody && stage_.world()[who].present &&
                          stage_.company().member(who).has_body;
    return is_there ? who : stage::kNobody;
}

Json Link::heading(std::string_view kind, std::string_view name) const {
    return tools::json::heading(stage_.world().now(), name_, kind, name);
}

Json Link::record_of(const gr_output& output) {
    Json record = tools::json::event_record(output, std::nullopt, narrator_);
    for (const char* field : {"depth", "priority", "importance", "file", "line", "column"}) {
        record.erase(field);
    }
    return record;
}

Json Link::record_of(gr_output_kind kind, const stage::Term& term, gr_ticket ticket) {
    stage::Loan loan(stage_.company());
    return record_of({.kind = kind,
                      .time = stage_.world().now(),
                      .who = entity_,
                      .term = loan.of(term),
                      .ticket = ticket,
                      .text = ""});
}

Json Link::stance() const {
    const stage::Figure& body = stage_.world()[me()];
    return {{"position", vector_of(body.pose.position)},
            {"heading", body.pose.heading},
            {"on_stage", body.is_on_stage()}};
}

Json Link::pose() const {
    Json record = heading("pose");
    record.update(stance());
    return record;
}

void Link::send_pose() {
    if (me() == stage::kNobody || stance() == known_pose_) return;
    take_pose_as_known();
    outbox_.post("pose", pose());
}

}  // namespace greenroom::logon
