// What a troupe tells the world.
#include "cast/touring/handover.h"
#include "cast/touring/troupe.h"
#include "perceive/surroundings.h"

using gr::Word;

namespace {

gr::Modality modality_of_output(const gr::Program& program, const gr::Output& output) {
    if (output.kind > GR_OUTPUT_ERROR) return gr::kTrace;
    if (output.kind == GR_SENSOR_ON || output.kind == GR_SENSOR_OFF) return gr::kSensors;
    if (output.kind > GR_OUTPUT_LINE) return gr::kCues;
    const gr::Id action =
        output.kind == GR_OUTPUT_LINE ? program.speech : program.meaning_of(output.name).action;
    return action == gr::kNone ? gr::kActions : gr::modality_of(program, program.actions[action]);
}

}  // namespace

// It comes before and after anyone thinks, so no output outlasts its mind's terms.
void gr_troupe::report_outputs() {
    report_outbox(Word::Output);
    core().give_out_backlog();
    if (core().outbox().outputs.empty()) return;
    report_outbox(Word::WaitingOutput);
    core().give_out_backlog();
}

void gr_troupe::report_outbox(Word word) {
    gr::Outbox& outbox = core().outbox();
    for (gr::Output& output : outbox.outputs) {
        const gr::Modality by = modality_of_output(core().program(), output);
        gr::Backlog::visit_output(reply_.add(word, by, core(), core().terms_of(output)), outbox,
                                  output);
    }
}

void gr_troupe::report_contenders(gr::Time by) {
    for (gr::Id index = 0; index < core().entities().index_limit(); ++index) {
        if (const uint64_t weight = core().weight_if_due(index, by))
            gr::CallWriter{reply_.add(Word::Contender)}.put_all(index, weight);
    }
}

// What they show is told ahead of the beat, so that every troupe has it by then.
void gr_troupe::report_the_stirred() {
    const gr::Entities& entities = core().entities();
    sensing_prints_.grow_to(entities.index_limit());
    for (gr::Id index = 0; index < entities.index_limit(); ++index) {
        const bool has_stirred = core().has_stirred(index);
        if (has_stirred) core().take_notices(index);
        if (tells_sensing_ && (has_stirred || has_looked_) && is_mine(entities.at(index)))
            report_sensing(index);
    }
    has_looked_ = false;
    for (const gr::Value who : mailbag_.shown)
        gr::write_shown(reply_.add(Word::Shown, gr::kAppearances, core(), nullptr), core(), who);
}

void gr_troupe::report_sensing(gr::Id index) {
    const gr::Value who = core().entities().at(index);
    const gr::Array<gr::Memory>& memories = core().surroundings()->perceiver_of(who)->memories;
    uint64_t print = who.bits();
    for (const gr::Memory& memory : memories) {
        if (memory.senses != 0)
            print = gr::combine(gr::combine(print, memory.what.bits()), memory.senses);
    }
    if (std::exchange(sensing_prints_[index], print) == print) return;
    gr::CallWriter out{reply_.add(Word::Sensing, gr::kAppearances)};
    out.put(who.handle());
    for (const gr::Memory& memory : memories) {
        if (memory.senses != 0) out.put_all(memory.senses, memory.what.handle());
    }
    out.put(gr::Senses{0});
}

void gr_troupe::report_bids() {
    core().gather_bids();
    gr::ValueWriter& writer = reply_.add(Word::Bids, gr::kControl, core(), nullptr);
    for (gr::Bid& bid : core().claims().bids) {
        writer.presence(true);
        writer(core().entities().at(bid.index), bid);
    }
    writer.presence(false);
}

void gr_troupe::finish_reply() {
    report_outputs();
    if (core().surroundings()) report_the_stirred();
    for (const gr::Post& post : mailbag_.posts)
        gr::write_post(reply_, false, core(), post, mailbag_.keys[post.key], mailbag_.terms);
    if (std::exchange(core().claims().changed, false) || mailbag_.has_new_bids) report_bids();
    mailbag_.clear();

    for (const gr::Lazy<gr_cast::Enquirer>& enquirer : cast_->enquirers) {
        reply_.answers().raw(enquirer->answers.view());
        enquirer->answers.clear();
    }
    const gr_statistics totals = core().statistics();
    const gr_statistics before = std::exchange(reported_, totals);
    gr::CallWriter{reply_.add(Word::Totals)}.put_all(
        core().has_openings() ? core().now() : core().next_activity(),
        totals.visits - before.visits, totals.work - before.work,
        totals.evaluations - before.evaluations);
}
