// What a gr_cast is: a Cast, with what the C API needs around it.
#pragma once

#include <atomic>

#include "cast/cast.h"
#include "cast/exporter.h"
#include "cast/importer.h"
#include "cast/recording/recorder.h"
#include "cast/saves/report.h"
#include "cast/touring/tour.h"
#include "cast/why/answer.h"
#include "greenroom/talk.h"

namespace gr {
struct PerceptBuffer;

/// What the latest call of talk.h has lent the game.
struct TalkBuffer {
    TextBuilder texts;
    Array<const char*> words;
    Array<gr_reading> readings;
    Array<gr_suggestion> items;
    gr_understanding understanding{};
    gr_suggestions suggestions{};

    explicit TalkBuffer(Heap& heap) : texts(heap), words(heap), readings(heap), items(heap) {}
};

/// Stands in for read_sensor, in a cast whose world is elsewhere.
class Oracle {
public:
    virtual bool answer(uint32_t lane, gr_entity who, gr_term sensor, gr_value* value) = 0;

protected:
    ~Oracle() = default;
};
}  // namespace gr

// NOLINTNEXTLINE(readability-identifier-naming): named by the C API.
struct gr_cast final : gr::Probe {
    /// What one lane needs in order to ask the game for a sensor's value.
    struct Enquirer {
        gr::TextBuilder problem;
        gr::Importer importer;
        gr::Exporter exporter;
        gr::ByteWriter answers;

        explicit Enquirer(gr::Heap& heap)
            : problem(heap), importer(heap, problem), exporter(heap), answers(heap) {}
    };

    /// The latest of gr_ask, which the next may carry on with, or build on.
    struct Question {
        gr::Value who;
        gr::Id fact = gr::kNone;
        uint64_t key_hash = 0;
        uint64_t revision = 0;
        gr::Time time = 0;
        bool is_over = false;
        gr::Lazy<gr::logic::Job> job;
    };

    /// While one lives, the game's own code may run, and the cast refuses its calls.
    class Busy {
    public:
        explicit Busy(gr_cast& cast) : cast_(cast), was_busy_(std::exchange(cast.busy, true)) {}
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { cast_.busy = was_busy_; }

    private:
        gr_cast& cast_;
        bool was_busy_;
    };

    gr_cast_options options;
    gr::Heap heap;
    gr::SharedProgram program;
    /// Waiting for the next step.
    gr::SharedProgram next_program;
    /// A load builds another, and puts it here only once all is well.
    gr::Lazy<gr::Cast> current;
    /// What the cast asks for sensors' values, if anything.
    gr::Probe* probe = nullptr;
    gr::TextBuilder error;
    gr::Importer importer;
    // One for each thing that the API promises will last, whatever else is called.
    gr::Exporter output_exporter;
    gr::Exporter variable_exporter;
    gr::Exporter fact_exporter;
    gr::Array<gr::Lazy<Enquirer>> enquirers;
    gr::Array<std::optional<gr::Value>> role_arguments;
    gr::Report report;
    gr::Lazy<gr::Answer> answer;
    Question question;
    gr::Lazy<gr::Recorder> recorder;
    gr::Lazy<gr::Tour> tour;
    gr::Oracle* oracle = nullptr;
    gr::Lazy<gr::PerceptBuffer> percepts;
    gr::Lazy<gr::TalkBuffer> talk;
    gr_memory memory{};
    uint32_t outputs_read = 0;
    bool busy = false;
    bool belongs_to_replay = false;
    /// Whether the latest failure was for being busy. Any job's thread may cause one.
    std::atomic<bool> was_untimely = false;

    gr_cast(const gr_program& first_program, const gr_cast_options& given,
            gr::Probe* own_probe = nullptr);
    gr_cast(const gr_cast&) = delete;
    gr_cast& operator=(const gr_cast&) = delete;
    ~gr_cast();

    gr::Cast& core() const { return *current.get(); }
    /// An empty one, with this one's options.
    gr::Lazy<gr::Cast> make_core(const gr_program& for_program);
    void adopt(gr::Lazy<gr::Cast> loaded);
    std::optional<gr::Value> read(uint32_t lane, gr::Value who, gr::Id sensor,
                                  gr::Value key) override;
    void join_lanes() override;

    uint64_t hash() const { return tour ? tour->hash() : core().hash(); }
    /// Has any minds that are on tour catch up with all that the game has done.
    gr_status gather() const { return tour ? tour->gather() : GR_OK; }
    bool is_away(gr_entity who) const { return tour && tour->troupe_of(value_of(who)) != 0; }

    // saves/api.cpp
    gr_status write_save(std::string_view world, bool with_unread, gr::ByteWriter& out);
    gr_status swap_program();

    template <typename... Parts>
    [[gnu::cold, gnu::noinline]] gr_status fail(gr_status status, const Parts&... parts) {
        was_untimely = false;
        (error.clear() << ... << parts);
        return status;
    }

    /// Passes on a call's status, having recorded the call if it went through.
    template <typename... Arguments>
    gr_status recorded(gr_status status, gr::Call call, Arguments... arguments) {
        if (recorder && status == GR_OK) [[unlikely]]
            recorder->add(call, arguments...);
        return status;
    }

    /// For a call that has changed what all minds share.
    template <typename... Arguments>
    gr_status shared(gr::Call call, Arguments... arguments) {
        if (tour) [[unlikely]]
            tour->tell_everyone(call, arguments...);
        return recorded(GR_OK, call, arguments...);
    }
    /// For a call that is for a mind that is away.
    template <typename... Arguments>
    gr_status forwarded(gr::Modality by, gr::Call call, gr_entity who, Arguments... arguments) {
        return recorded(tour->tell(by, call, who, arguments...), call, who, arguments...);
    }

    /// Each of these returns GR_OK if a call may go ahead.
    gr_status check_idle() {
        if (!busy) return GR_OK;
        was_untimely = true;
        return GR_WRONG_STATE;
    }
    gr_status check_entity(gr_entity who) {
        if (busy || exists(who)) return check_idle();
        return fail(GR_STALE_ID, "the entity does not exist, or has been despawned");
    }
    /// For a call that looks inside the mind. If that is on tour, it fetches a copy.
    gr_status check_character(gr_entity who) {
        if (const gr_status status = check_role(who)) return status;
        return is_away(who) ? tour->fetch(value_of(who)) : GR_OK;
    }
    gr_status check_role(gr_entity who) {
        if (const gr_status status = check_entity(who)) return status;
        if (core().role_of(value_of(who)) != gr::kNone) return GR_OK;
        return fail(GR_BAD_ARGUMENT,
                    "the entity has no mind: it was not spawned from a role, or has been unloaded");
    }

    bool exists(gr_entity who) const {
        return who.bits <= gr::Value::kPayloadMask && core().entities().exists(value_of(who));
    }
    static gr::Value value_of(gr_entity who) { return gr::Value::entity(who.bits); }
    gr::Mind& mind_of(gr_entity who) const { return core().mind_of(value_of(who)); }
    /// Fails with GR_UNKNOWN_NAME. `what` is such as "a fact".
    [[gnu::cold, gnu::noinline]] gr_status no_such(gr_name name, std::string_view what);
};
