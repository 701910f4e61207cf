#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cast/handle.h"

namespace gr {

/// The world that a script's test runs in. It performs actions by letting time pass, answers
/// sensors with what the test has given, and keeps a record of all that happens.
class StandIn final : public Probe, public Witness {
public:
    /// How an action goes.
    struct Assumption {
        Time takes = kSecond;
        bool fails = false;
        /// Its result or reason, as one of this world's values.
        Value value;
    };

    struct Error {
        Value who;
        Id place = kNone;
        std::string message;
    };

    explicit StandIn(const gr_cast& handle) : handle_(handle), terms_(heap_) {}

    /// The world outlasts a mind's garbage, so it has terms of its own to copy values in and out
    /// of.
    Value take_from(Value who, Value value);
    Value give_to(Value who, Value value);

    Assumption& assumption(Id action);
    /// The values are the character's.
    void set_sensor(Value who, Id sensor, Value key, Value value);
    /// Reports on the earliest of these actions that is running, or returns false if none is.
    bool report(Value who, Id action, Input::Kind kind, Value value);

    /// Sends the reports that are due by `time`, for a step that is to end then.
    void send_reports(Time time);
    Time next_report() const;
    void observe(const Output& output);

    /// Sends everyone in range one of std.drama's events, if the scripts have it. The text is one
    /// of this world's values.
    void broadcast(std::string_view event, Value who, Value text);
    /// Answers the earliest open offer to `who` that has this option, or returns false.
    bool choose(Value who, Value line);
    /// Such as ", but only [Yes, No]". Empty if there are none.
    std::string offers_to(Value who);
    void set_in_range(Value who, bool in_range);

    /// Whose record recall() reads.
    void question(Value who) { questioned_ = who; }
    std::optional<Value> read(uint32_t lane, Value who, Id sensor, Value key) override;
    bool recall(Inspection what, Symbol name, Id& cursor, std::span<Value> arguments) override;

    Time lead = 100 * kMillisecond;
    std::vector<Error> errors;

private:
    struct Performance {
        Value who;
        Id action = kNone;
        Ticket ticket = 0;
        Time nearly_done = kNever;
        Time end = kNever;
        Assumption assumption;
        /// What the others perceive: a line, or the name of an act. An offer has its arguments.
        Value percept;
        std::vector<Value> arguments;
    };

    /// The arguments of each time that one thing has happened to one character.
    using Record = std::vector<std::vector<Value>>;

    void begin_performance(const Output& output);
    void end_performance(const Performance& performance, bool finished, Time time);
    void broadcast_at(Time time, std::string_view event, Value who, Value text);
    bool is_called(Id action, std::string_view name) const;
    bool is_offer_to(const Performance& performance, Value who) const;

    Cast& cast() const { return handle_.core(); }

    const gr_cast& handle_;
    Heap heap_;
    Terms terms_;
    std::map<Id, Assumption> assumptions_;
    std::map<std::tuple<uint64_t, Id, uint64_t>, Value> readings_;
    std::vector<Performance> performances_;
    std::map<std::tuple<uint64_t, Inspection, Symbol>, Record> records_;
    Value questioned_;
    std::set<uint64_t> out_of_range_;
    /// Whether something has been broadcast since the last step.
    bool has_news_ = false;
};

}  // namespace gr
