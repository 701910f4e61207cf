#include "rehearsal/faults/lookout.h"

#include <fmt/core.h>

#include "playing/typing.h"
#include "rehearsal/visiting.h"

namespace greenroom::rehearsal {
namespace {

// std.drama complains when a scene breaks that has neither a handler nor a scene around it.
bool tells_of_a_broken_scene(const gr_output& error) {
    return std::string_view(error.text).find("has no 'on broken'") != std::string_view::npos;
}

}  // namespace

Lookout::Lookout(const Programme& programme, const stage::Stage& stage)
    : stage_(stage),
      log_(stage),
      stuck_(programme, log_),
      dithering_(programme.command.thresholds, log_),
      failures_(programme, log_) {}

// A stand-in's commands are often foolish, so how they fare says nothing about the scripts.
void Lookout::on_output(const gr_output& output) {
    const stage::Index who = stage_.company().index_of(output.who);
    if (output.kind == GR_OUTPUT_ERROR) note_error(who, output);
    if (stage_.is_avatar(who)) return;
    stuck_.hear(who, output);
    dithering_.hear(who, output);
    failures_.hear(who, output);
}

void Lookout::on_warning(gr_place place, std::string_view message, std::string_view help) {
    log_.add({.kind = Kind::Warning,
              .place = kept(place),
              .subject = std::string(message),
              .text = std::string(message),
              .help = std::string(help),
              .is_fault = false});
}

void Lookout::note_error(stage::Index who, const gr_output& error) {
    if (tells_of_a_broken_scene(error)) {
        unmended_scenes_.emplace(tools::verb_of(error.text));
        return;
    }
    log_.add({.kind = gr_is_violation(&error) ? Kind::Violation : Kind::Error,
              .place = kept(error.place),
              .subject = error.place.line == 0 ? error.text : "",
              .who = log_.name_of(who),
              .time = error.time,
              .text = fmt::format("{}: {}", log_.name_of(who), error.text)});
}

std::vector<Incident> Lookout::finish() {
    stuck_.finish();
    note_broken_scenes();
    for (stage::Index who = 0; who < stage_.layout().members.size(); ++who) {
        if (is_its_own_master(stage_, who)) note_unmet_promises(who);
    }
    return log_.take();
}

// A scene with no handler hands its reason on to the one around it, which may have one.
void Lookout::note_broken_scenes() {
    std::set<std::string> handled;
    Visit gather([&](const gr_broken_scene& scene) {
        if (scene.has_handler) handled.emplace(scene.reason);
    });
    gr_for_each_broken_scene(stage_.company().cast(), gather.each(), &gather);
    Visit visit([&](const gr_broken_scene& scene) {
        const stage::Index who = stage_.company().index_of(scene.who);
        const bool can_be_asked = who != stage::kNobody && stage_.world()[who].present;
        const bool is_fault = !scene.has_handler && (unmended_scenes_.contains(scene.name) ||
                                                     !handled.contains(scene.reason));
        const char* outcome = is_fault            ? "has no 'on broken'"
                              : scene.has_handler ? "its 'on broken' ran"
                                                  : "so did the scene around it";
        log_.add(
            {.kind = Kind::BrokenScene,
             .place = kept(scene.place),
             .subject = fmt::format("{}{}", scene.reason, is_fault ? "" : ", mended"),
             .who = can_be_asked ? log_.name_of(who) : "",
             .time = scene.time,
             .text = fmt::format("{} broke off, and {}: {}", scene.name, outcome, scene.reason),
             .is_fault = is_fault});
    });
    gr_for_each_broken_scene(stage_.company().cast(), visit.each(), &visit);
}

// One with a `within` has until then, however soon the run ends.
void Lookout::note_unmet_promises(stage::Index who) {
    Visit visit([&](const gr_assertion& assertion) {
        if (!assertion.is_pending || assertion.has_deadline) return;
        log_.add({.kind = Kind::Violation,
                  .place = kept(assertion.place),
                  .who = log_.name_of(who),
                  .time = stage_.world().now(),
                  .text = fmt::format("{}: the run ended before: eventually {}", log_.name_of(who),
                                      assertion.name),
                  .help = "if it only needs longer, give more --seconds, or add 'within'"});
    });
    gr_for_each_assertion(stage_.company().cast(), stage_.company().entity(who), visit.each(),
                          &visit);
}

}  // namespace greenroom::rehearsal
