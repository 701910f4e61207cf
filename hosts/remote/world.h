// The side that hosts casts. Its members are in four files:
//
//   world.cpp          Opening and closing, and the threads that keep time and tend the store.
//   world_workers.cpp  Who joins, leaves and is lost, and who takes their troupes over.
//   world_letters.cpp  What is sent to troupes, and what comes from them.
//   world_courier.cpp  What a cast calls. It is all that runs on the game's thread.
//
// One mutex guards it all, and is never held while waiting for the network or calling the game.
#pragma once

#include <list>

#include "remote/ledger.h"
#include "remote/lobby.h"
#include "remote/outbox.h"
#include "remote/performer.h"

namespace greenroom::remote {

class World {
public:
    /// `options` has its defaults filled in. Throws a Failure.
    World(const gr_nats_options& nats, const gr_world_options& options);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    bool wait_for_workers(uint64_t fingerprint, uint32_t count, Duration most);
    gr_status host(gr_cast* cast, gr_pace pace);
    const char* error() const { return has_given_up_ ? error_.c_str() : ""; }
    std::string worker_of(gr_troupe_id troupe);
    gr_world_statistics statistics();

private:
    using Lock = std::unique_lock<std::mutex>;

    /// In place of a worker: this process.
    static constexpr WorkerId kHere = 0;
    static constexpr std::chrono::milliseconds kLookForStopEvery{20};

    struct Member {
        std::string name;
        std::string address;
        std::optional<uint64_t> fingerprint;
        Duration silence{};
        std::optional<Duration> leaving_for;
        uint64_t malformed = 0;

        bool can_run(uint64_t scripts) const {
            return !leaving_for && fingerprint.value_or(scripts) == scripts;
        }
    };

    struct Tour {
        World* world = nullptr;
        gr_cast* cast = nullptr;
        gr_pace pace = GR_LOCKSTEP;
        uint64_t fingerprint = 0;
        std::deque<Letter> questions;
        std::map<WorkerId, gr_troupe_id> listing;
        uint64_t listed_after = 0;  // That many changes.
        // What has been lent to the cast.
        std::vector<gr_troupe_id> listed;
        Body body;
        std::vector<gr_parcel> parcels;
    };

    /// It lasts from the cast's first message to it until the cast closes it.
    struct Troupe {
        Tour* tour = nullptr;
        Ledger ledger;
        WorkerId host = kHere;
        Assembler assembler;
        std::unique_ptr<Performer> performer;  // If it is here.
        Duration held_back_for{};
    };

    struct Purge {
        uint64_t before = 0;
        Clock::time_point due;
    };

    // world.cpp
    void claim_name();
    void shut_down();
    void keep_time();
    void tick(Duration passed);
    void watch_broker(Duration passed);
    void tend_store();
    void reclaim_name(Lock& lock);
    void purge_one(Lock& lock);
    void note(std::string text);
    void give_up(const std::string& reason);

    // world_workers.cpp
    void take_from_lobby(const Message& message);
    void take_echo(uint64_t run);
    void take_hello(const Hello& hello);
    Member* admit(const Hello& hello);
    void compare_holdings(const Hello& hello, bool has_just_joined);
    std::string objection_to(const Hello& hello) const;
    std::string objection_to_scripts(std::optional<uint64_t> fingerprint) const;
    void refuse(WorkerId id, const std::string& name, const std::string& reason);
    void refuse_other_scripts();
    void see_off(WorkerId id, bool is_overdue);
    void dismiss(WorkerId id);
    void tell(WorkerId id, Verdict::Word word, const std::string& reason = {});
    WorkerId choose_host(const Tour& tour) const;
    void place(Troupe& troupe, WorkerId host);
    void take_over(Troupe& troupe, WorkerId host);
    void rehouse_orphans();

    // world_letters.cpp
    void send_to(Troupe& troupe, const Letter& letter);
    void send_and_unlock(Troupe& troupe, const std::optional<Letter>& letter, bool may_wait,
                         Lock& lock);
    void advance(Troupe& troupe);
    void send_drop(const Troupe& troupe);
    Troupe* addressee(const Header& header);
    void take_frame(const Message& message);
    void take_from_here(const Letter& letter);
    void take_letter(Troupe& troupe, const Letter& letter);
    void take_question(Troupe& troupe, const Letter& letter);
    void take_failure(Troupe& troupe, const Letter& letter);

    // world_courier.cpp
    template <auto Method, typename... Arguments>
    static gr_status call(void* tour, Arguments... arguments);
    gr_status list(Tour& tour, const gr_troupe_id** troupes, size_t* count);
    void relist(Tour& tour);
    gr_status send(Tour& tour, gr_troupe_id id, gr_message orders);
    gr_status receive(Tour& tour, gr_troupe_id id, bool wait, gr_message* reply);
    gr_status ask(Tour& tour, gr_troupe_id id, gr_bytes question, bool wait, gr_bytes* answer);
    gr_status close(Tour& tour, gr_troupe_id id);
    gr_status end(Tour& tour);
    Troupe& find_or_make(Tour& tour, gr_troupe_id id);
    gr_status answer_question(Tour& tour, bool may_wait, Lock& lock);
    struct Vigil;
    void keep_vigil(Vigil& vigil, Troupe& troupe, Lock& lock);

    const uint64_t run_ = random_id();
    const Duration timeout_;
    const Duration patience_;
    const Duration beat_;
    const LedgerOptions ledger_options_;
    Broker broker_;
    const Subjects subjects_;
    Store store_;
    Outbox outbox_;
    const Venue venue_;

    std::mutex mutex_;
    std::condition_variable game_woken_;
    std::condition_variable clock_woken_;
    std::condition_variable store_woken_;
    bool is_closing_ = false;
    std::atomic<bool> has_given_up_ = false;
    std::string error_;
    std::vector<std::string> notes_;
    gr_world_statistics statistics_{};

    std::map<WorkerId, Member> members_;
    std::deque<std::pair<WorkerId, std::string>> refusals_;
    std::optional<uint64_t> awaited_scripts_;
    uint64_t changes_ = 1;  // To anything that a listing depends on.

    std::list<Tour> tours_;
    std::map<gr_troupe_id, Troupe> troupes_;
    Retired retired_;
    gr_troupe_id last_troupe_ = 0;
    uint32_t last_epoch_ = 0;

    Clock::time_point last_echo_ = Clock::now();
    Duration outage_{};
    uint64_t reconnects_seen_ = 0;
    bool must_reclaim_ = false;
    std::map<gr_troupe_id, Purge> purges_;
    std::string store_problem_;  // Since the last checkpoint that was taken.

    Subscription alive_;
    Subscription letters_;
    Subscription lobby_;
    std::thread clock_;
    std::thread storekeeper_;
};

}  // namespace greenroom::remote
