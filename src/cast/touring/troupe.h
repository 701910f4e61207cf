// A worker's side of a tour: a cast that has some of the minds, and does as it is ordered.
#pragma once

#include "cast/handle.h"
#include "cast/recording/remake.h"
#include "cast/touring/bundle.h"

namespace gr {

/// A troupe's heap, which must be made before all that is on it.
struct OwnHeap {
    Heap heap;
};

}  // namespace gr

// NOLINTNEXTLINE(readability-identifier-naming): named by the C API.
struct gr_troupe final : gr::OwnHeap, gr::Oracle {
    explicit gr_troupe(const gr_troupe_options& given);
    gr_troupe(const gr_troupe&) = delete;
    gr_troupe& operator=(const gr_troupe&) = delete;
    ~gr_troupe();

    // Each says what is wrong in `problem`.
    gr_status begin(std::string_view bytes);
    gr_status run(gr_message orders, gr_message& reply);
    gr_status ask(std::string_view question, gr_bytes& given);
    gr_status save(gr_sink sink);
    size_t size() const;

    gr_troupe_options options;
    gr::TextBuilder problem;

private:
    /// What one lane needs in order to ask the world.
    struct Line {
        gr::ByteWriter question;
        gr::CallReader answer;

        explicit Line(gr::Heap& heap) : question(heap), answer(heap) {}
    };

    gr::Cast& core() const { return cast_->core(); }
    bool is_mine(gr::Value who) const;
    gr_status fail(gr_status status, std::string_view why);
    gr_status check_ready();
    bool answer(uint32_t lane, gr_entity who, gr_term sensor, gr_value* value) override;

    void obey(gr::Order order, gr::ByteReader& in, gr::Unbundler& orders);
    void obey_call(gr::Order order);
    void obey_with_values(gr::Order order, gr::ValueReader& reader);
    gr::Time take_time();
    void live(gr::Time until, uint64_t budget);
    void release_minds();

    // troupe_reply.cpp
    void report_outputs();
    void report_outbox(gr::Word word);
    void report_contenders(gr::Time by);
    void report_the_stirred();
    void report_sensing(gr::Id index);
    void report_bids();
    void finish_reply();

    gr_cast* cast_ = nullptr;
    gr::ByteWriter program_;
    gr_status failure_ = GR_OK;
    gr::CallReader calls_;
    gr::Mailbag mailbag_;
    gr::Mailbag incoming_;
    gr::Bundle reply_;
    gr::ByteWriter answer_;
    gr_statistics reported_{};

    bool tells_sensing_ = false;
    /// By entity: a hash of what it was last said to be sensing, or zero.
    gr::Array<uint64_t> sensing_prints_;
    /// Whether anyone may have, since the last reply.
    bool has_looked_ = false;

    gr::Array<gr::Lazy<Line>> lines_;
    gr::RecordedAnswers earlier_answers_;
    bool is_repeating_ = false;
    std::atomic<bool> is_cut_off_ = false;
};
