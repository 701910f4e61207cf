// The world's side of a cast whose minds think elsewhere. The cast keeps the entities, the true
// world and the time, and thinks nothing. Each troupe is a cast too, with all of those and some of
// the minds, and is a pure function of the orders that it is sent.
#pragma once

#include "cast/cast.h"
#include "cast/exporter.h"
#include "cast/recording/calls.h"
#include "cast/touring/protocol.h"
#include "greenroom/tour.h"

namespace gr {

class Bundle;
class Unbundler;

class Tour {
public:
    Tour(Heap& heap, gr_cast& owner, gr_pace pace, const gr_courier& courier);
    Tour(const Tour&) = delete;
    Tour& operator=(const Tour&) = delete;
    ~Tour();

    gr_status status() const { return status_; }
    bool is_in_real_time() const { return pace_ == GR_REAL_TIME; }

    // tour_calls.cpp: what the game does between steps.
    template <typename... Arguments>
    gr_status tell(Modality by, Call call, gr_entity who, Arguments... arguments) {
        return tell(by, Value::entity(who.bits), spell(call, who, arguments...));
    }
    template <typename... Arguments>
    void tell_everyone(Call call, Arguments... arguments) {
        tell_everyone(call, spell(call, arguments...));
    }
    /// Comes before it is told. Returns what it goes by.
    Modality note_input(Value who, const Input& input);
    void note_movements(std::span<const gr_appearance> appearances);
    /// The time that an input for `at` must be given, since a troupe may be behind.
    Time stamp(Time at) const;
    /// Null unless it has a result, and is under way or announced.
    const Action* action_of(Value who, Ticket ticket) const;
    Senses senses_on(Value who, Value what);
    /// A mind that is nobody's, in which to check values. They last until the next tell().
    Mind& scratch() { return scratch_; }
    gr_status answer_question(std::string_view question, gr_bytes& answer);

    // tour_places.cpp: where each mind is.
    gr_troupe_id troupe_of(Value who) const;
    uint32_t size_of(gr_troupe_id troupe) const;
    /// The entity has been given a mind, which is at home until the next step.
    void note_arrival(Value who);
    /// Each comes just before. To be unloaded, a mind must have been fetched.
    void disown(Value who);
    void note_unloading(Value who);
    /// Puts a copy of its mind in its seat.
    gr_status fetch(Value who);
    gr_status fetch_everyone();
    void drop_copies();
    /// Leaves the cast as if it had never toured.
    gr_status come_home();
    /// The cast has been replaced by one with all its minds at home.
    void start_again();
    /// So that a replay can begin at the state that has just been recorded.
    void record_places();
    gr_status take_places(std::span<const uint64_t> places, uint64_t budget);

    // tour_rounds.cpp: messages and replies.
    /// Has every troupe run all that it has been given, and hears what came of that.
    gr_status gather();
    gr_status gather_as_recorded();
    bool is_gathered() const { return is_gathered_; }
    /// Whether every troupe had replied by the latest step.
    bool is_prompt() const { return is_prompt_; }
    uint64_t hash();

    // tour_steps.cpp
    gr_status step(Time elapsed, uint64_t budget);
    uint64_t take_digest() { return std::exchange(digest_, 0); }

private:
    struct Leg;

    struct Sensed {
        uint64_t what = 0;
        Senses senses = 0;
    };

    /// An action whose result the game may yet report.
    struct Errand {
        Ticket ticket = 0;
        Id action = kNone;
        bool has_started = false;
        bool is_reported = false;
    };

    /// What the world must know of a mind without asking.
    struct Absentee {
        /// Null if it is at home, or is no mind.
        Leg* leg = nullptr;
        /// The leg's revision when its seat was given a copy, or zero.
        uint64_t copy = 0;
        Array<Sensed> sensed;
        Array<Errand> errands;

        explicit Absentee(Heap& heap) : sensed(heap), errands(heap) {}
    };

    struct Contender {
        Id index = kNone;
        uint64_t weight = 0;
    };

    Cast& cast() const;
    Absentee& absentee(Id index);
    Leg* leg_of(Value who) const;
    template <typename... Arguments>
    std::string_view spell(Arguments... arguments) {
        spelling_.clear();
        CallWriter{spelling_}.put_all(arguments...);
        return spelling_.view();
    }

    // tour_calls.cpp
    gr_status tell(Modality by, Value who, std::string_view call);
    void tell_everyone(Call call, std::string_view spelt);
    void tidy_scratch();
    void note_errand(const Output& output);
    /// Null if the game has no value for it yet, or gives one that cannot be sent.
    const gr_value* read_sensor(gr_entity who, gr_term sensor, gr_value& value);
    void answer_new_sensors();

    // tour_places.cpp
    Leg* find_leg(gr_troupe_id id) const;
    Leg& need_leg(gr_troupe_id id);
    void take_list();
    void begin_legs();
    Leg* smallest_leg() const;
    void send_away_those_at_home();
    void send_away(std::span<const Id> indices, Leg& leg);
    void note_what_the_world_needs(Id index);
    void rebalance();
    void move(Leg& from, Leg& to, uint32_t count);
    void release(Leg& leg, std::span<const Id> indices);
    void close_empty_legs();
    void announce_mind(Value who, bool has_one);
    gr_status fetch_from(Leg& leg, std::span<const Id> indices, bool wait);

    // tour_rounds.cpp
    gr_status give_up(gr_status status, std::string_view why);
    /// Returns the status, having said again why if it is a failure.
    gr_status check();
    /// To be added to. In lockstep, or `on_time`, they first bring the troupe up to the present.
    Bundle& orders_for(Leg& leg, bool on_time = false);
    void order_to_live(Leg& leg, Time until);
    void send(Leg& leg);
    /// Returns whether it has no reply to come.
    bool collect(Leg& leg, bool wait);
    void collect_all();
    void flush(Leg& leg);
    void flush_all();
    void gather_now();
    std::optional<std::string_view> ask(Leg& leg, Enquiry what, std::span<const Id> indices,
                                        bool wait);
    void take_word(Leg& leg, Word word, ByteReader& in, Unbundler& reply);
    void take_output(Unbundler& reply, Backlog& into);
    void take_bids(Leg& leg, Unbundler& reply);
    void take_sensing(Leg& leg, ByteReader& in);
    void relay_shown(Value who, const Leg* but);
    void relay_posts();

    // tour_steps.cpp
    void keep_in_step(Time end);
    Time next_stop(Time end) const;
    void think_until(Time stop);
    bool think_by_shares(Time stop, uint64_t work_before, bool is_first);
    void cross_beat();
    void answer_bids();
    void take_replies_so_far();
    void go_ahead(Time end);
    void give_out();

    gr_cast& owner_;
    gr_pace pace_;
    gr_courier courier_;
    gr_status status_ = GR_OK;
    std::string_view failure_;
    /// In lockstep, not until the game first asks. In real time that would be too late.
    bool wants_sensing_;

    /// In order of id.
    Array<Lazy<Leg>> legs_;
    /// By entity.
    Array<Absentee> absentees_;
    /// All who are, and perhaps others.
    Array<Id> at_home_;
    uint64_t revisions_ = 0;
    /// The latest minds fetched, in order to guess which will be wanted next.
    Id fetched_up_to_ = kNone;
    uint32_t fetched_count_ = 0;

    bool is_gathered_ = true;
    bool is_prompt_ = true;
    bool is_receiving_ = false;
    bool has_recorded_list_ = false;
    /// Of the latest step. In real time, whatever a troupe thinks between steps is held to it too.
    uint64_t budget_ = 0;
    uint64_t digest_ = 0;
    Mailbag mailbag_;
    Array<Contender> contenders_;
    /// What this step's posts have led to, which goes out with the next.
    Backlog later_;
    bool has_posted_ = false;

    Mind scratch_;
    ByteWriter spelling_;
    CallReader question_;
    Exporter exporter_;
};

}  // namespace gr
