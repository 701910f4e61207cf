#include "staging.h"

#include <fmt/core.h>

#include <utility>

#include "base/envelope.h"
#include "files.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

stage::Options with_choices(stage::Options options, const Staging& staging) {
    if (staging.lead) options.lead = staging.lead;
    options.budget = staging.budget.value_or(options.budget);
    options.jobs = staging.jobs;
    return options;
}

std::string read_save(const std::string& path) {
    const InputFile file(path);
    const FileKind kind = file.kind();
    if (kind == FileKind::PackedRecording) throw Refusal(path, mismatch(kind, FileKind::Save));
    if (kind == FileKind::Save && file.size() > gr::kLargestEnvelope)
        throw Refusal(path, "the save must be under 2 GiB");
    // The start of some other file is enough for the engine to refuse it by.
    constexpr uint64_t kEnoughToRefuse = 64;
    return file.read(0, kind == FileKind::Save ? file.size() : kEnoughToRefuse);
}

// It may well be the save of some other production.
void refuse_to_lose_anyone(gr_cast* cast, const std::string& path) {
    for (size_t i = 0; const gr_change* change = gr_change_at(cast, i); ++i) {
        if (change->kind != GR_CHANGE_DESPAWNED) continue;
        throw Refusal(path,
                      fmt::format("these scripts have no '{}', so saving over this would lose '{}'",
                                  change->subject, change->who_name),
                      "if that is meant, save under another name");
    }
}

}  // namespace

std::unique_ptr<stage::Stage> raise_the_curtain(const gr_program* program, stage::Layout layout,
                                                const Staging& staging, stage::Audience& audience,
                                                Console& console) {
    if (!staging.load) {
        const stage::Options options = with_choices({.seed = staging.seed.value_or(0)}, staging);
        return std::make_unique<stage::Stage>(program, std::move(layout), options, audience);
    }
    const std::string& path = *staging.load;
    const std::string save = read_save(path);
    const auto warn = [&](std::string_view message) {
        console.complain(warning_at({path.c_str(), 0, 0}, message, "").rendered);
    };
    try {
        const stage::Options options = with_choices(stage::options_of(save), staging);
        auto resumed =
            std::make_unique<stage::Stage>(program, std::move(layout), options, audience, save);
        if (staging.save && is_same_file(*staging.save, path))
            refuse_to_lose_anyone(resumed->company().cast(), path);
        if (resumed->has_ended()) warn("the curtain has already fallen in this save");
        if (staging.seed.value_or(options.seed) != options.seed) {
            warn(fmt::format("--seed has no effect: the save goes on with its own, {}",
                             options.seed));
        }
        return resumed;
    } catch (const stage::BadSave& refusal) {
        throw Refusal(path, refusal.what());
    }
}

void hand_over(stage::Stage& stage, stage::Index player) {
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        if (who != player && stage.is_avatar(who)) stage.release(who);
    }
    if (player != stage::kNobody) stage.take_over(player);
}

bool keep_the_run(const stage::Stage& stage, const std::optional<std::string>& save,
                  std::optional<StageRecorder>& recorder, Console& console) {
    const auto attempt = [&](const auto& write) {
        try {
            write();
            return true;
        } catch (const Refusal& refusal) {
            console.complain(refusal.what());
            return false;
        }
    };
    const bool is_saved =
        !save || attempt([&] { write_atomically(*save, FileKind::Save, stage.save()); });
    const bool is_recorded = !recorder || attempt([&] { recorder->finish(); });
    return is_saved && is_recorded;
}

}  // namespace greenroom::tools
