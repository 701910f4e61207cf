// What the engine itself reads: recordings, a troupe's checkpoints and orders, and its replies.
#include <array>
#include <deque>
#include <map>

#include "base/envelope.h"
#include "fuzz/hosts/wire.h"
#include "greenroom/tour.h"
#include "remote/wire.h"

namespace fuzz {
namespace {

using greenroom::bytes;
using greenroom::view;
namespace remote = greenroom::remote;

// Nothing in these goes on for ever by itself, so a step of any length soon ends.
constexpr const char* kStall = R"(channel hands
action serve(n: Number) -> Number uses hands
sensor queue(n: Number) -> Number
fact price(n: Number) -> Number
claim pitch(n: Number) holds 1
event hailed(words: Text, spots: List of Vector, other: Entity, due: Time)
role Trader(wares = 2):
    var takings = 0
    goal trade(1)
    to trade(n: Number):
        claim pitch(n):
            takings = serve(queue(n))
            wait 100ms
        say "{takings} of {wares}"
    whenever hailed(?words, ?spots, ?other, ?due) and ?words == "hi":
        send hailed("ho {price(1)}", ?spots, self, ?due) to ?other
    whenever queue(2) > 3: say "Busy."
)";
constexpr const char* kSensing = R"(    whenever hailed(?words, ?, ?, ?): publish activity = ?words
    whenever seen(?it).activity == "hi": say "{?it} calls"
)";

const gr_program* market_program(bool has_senses) {
    static const greenroom::Program kPlain = program_of(kStall);
    static const greenroom::Program kSenses = [] {
        std::string script = std::string("use std.senses\n") + kStall + kSensing;
        return program_of(script.insert(script.find(":\n    var"), " plays Body"));
    }();
    return (has_senses ? kSenses : kPlain).get();
}

// Each of the game's choices is a bit of one byte.
struct Manner {
    uint8_t bits = 0;

    bool has_senses() const { return (bits & 1) != 0; }
    bool has_budget() const { return (bits & 2) != 0; }
    bool is_in_real_time() const { return (bits & 4) != 0; }
};

// Makes every kind of call, and carries on whatever comes of them.
class Market {
public:
    explicit Market(Manner manner)
        : manner_(manner), program_(market_program(manner.has_senses())) {
        gr_cast_options options = gr_default_cast_options();
        options.trace = manner.has_budget();
        options.read_sensor = [](void*, gr_entity, gr_term, gr_value* value) {
            *value = greenroom::number(1);
            return true;
        };
        cast_ = greenroom::make_cast(program_, options);
        for (size_t i = 0; i < 2; ++i) hire(i);
    }

    gr_cast* cast() const { return cast_.get(); }

    void play() {
        const std::array corners{gr_vector{2, 2, 0}, gr_vector{3, 3, 2}};
        const gr_obstacle wall{GR_BOX, GR_SOLID | GR_OPAQUE, 0, 2, corners.data()};
        const std::array heights{0.0, 0.5, 1.0, 0.5};
        const gr_scenery scenery{sizeof scenery, {}, 4, 2, 2, heights.data(), &wall, 1};
        gr_set_scenery(cast(), &scenery);
        step();
        hire(2);
        prompt(traders_[0], traders_[1]);
        step();
        show(traders_[1], traders_[2]);
        step();
        std::string mind;
        gr_save_mind(cast(), traders_[1], {}, greenroom::sink(mind));
        gr_unload_mind(cast(), traders_[1]);
        gr_despawn(cast(), traders_[2]);
        step();
        gr_load_mind(cast(), traders_[1], bytes(mind), nullptr);
        gr_resend(cast(), traders_[1]);
        step();
        gr_why(cast(), traders_[0], 0);
        gr_hash(cast());
    }

private:
    gr_name name(const char* text) const { return gr_find_name(program_, text); }
    gr_appearance looks(size_t i) const {
        return {traders_[i],
                {1.0 + 2.0 * static_cast<double>(i), 1, 0},
                {0.5, 0.5, 1.5},
                i == 0 ? 0.0 : 180.0,
                1,
                GR_SOLID};
    }

    void hire(size_t i) {
        const gr_argument wares{name("wares"), greenroom::number(3)};
        gr_spawn(cast(), name("Trader"), i == 0 ? "ann" : nullptr, &wares, 1, &traders_[i]);
        const gr_appearance appearance = looks(i);
        gr_set_appearances(cast(), &appearance, 1);
    }

    void prompt(gr_entity who, gr_entity other) {
        const std::array spots{greenroom::vector({1, 2, 3})};
        const std::array hail{greenroom::text("hi"), greenroom::list(spots),
                              greenroom::entity(other), greenroom::time(GR_SECOND)};
        const std::array two{greenroom::number(2)};
        const gr_value five = greenroom::number(5);
        const gr_time now = gr_now(cast());
        gr_notify(cast(), who, greenroom::term(name("hailed"), hail), now);
        gr_believe(cast(), who, greenroom::term(name("price"), two), &five, now);
        gr_tell(cast(), other, who, greenroom::term(name("price"), two), &five, now);
        gr_forget(cast(), who, greenroom::term(name("price"), two), now + GR_MILLISECOND);
        gr_set_sensor(cast(), who, greenroom::term(name("queue"), two), &five, now);
        gr_set_variable(cast(), who, greenroom::term(name("takings"), {}), &five, now);
        gr_add_goal(cast(), other, greenroom::term(name("trade"), two), 1, 2, now);
        gr_drop_goal(cast(), other, greenroom::term(name("trade"), two), now + GR_MILLISECOND);
        gr_set_budget_share(cast(), who, 3);
    }

    void show(gr_entity who, gr_entity other) {
        const gr_argument field{name("activity"), greenroom::text("idling")};
        const gr_percept percept{looks(2), &field, 1};
        gr_publish(cast(), other, field.parameter, &field.value);
        gr_remember(cast(), who, &percept, 1);
        gr_perceive(cast(), who, name("touch"), &percept, 1, true);
        gr_change_obstacle(cast(), 0, GR_SOLID);
        gr_remove_appearance(cast(), other);
        gr_take_over(cast(), who, gr_now(cast()));
        gr_hand_back(cast(), who, gr_now(cast()) + GR_MILLISECOND);
        gr_is_sensing(cast(), who, traders_[0], 0);
    }

    void step() {
        gr_step(cast(), 100 * GR_MILLISECOND, manner_.has_budget() ? 200 : GR_UNLIMITED);
        const gr_value result = greenroom::number(4);
        while (const gr_output* output = gr_next_output(cast())) {
            read(cast(), *output);
            if (output->kind == GR_ACTION_START)
                gr_report(cast(), output->who, output->ticket, GR_DONE, &result, gr_now(cast()));
        }
    }

public:
    // Reading all that a game could lets the sanitizers see any bad pointer.
    static void read(const gr_cast* cast, const gr_output& output) {
        std::string text = gr_name_text(gr_program_of(cast), output.term.name);
        text.append(output.text).append(output.place.path);
        for (const gr_value& each : greenroom::arguments(output.term))
            text += greenroom::format(cast, each);
        text += greenroom::format(cast, output.value);
        if (output.kind != GR_ACTION_START && output.kind != GR_SENSOR_ON) return;
        const gr_declaration* declared = gr_find_declaration(gr_program_of(cast), output.term.name);
        insist(declared != nullptr && declared->parameter_count == output.term.count,
               "a game is asked only for what is declared", text);
    }

private:
    Manner manner_;
    const gr_program* program_;
    greenroom::Cast cast_;
    std::array<gr_entity, 3> traders_{};
};

// Programs and saves have targets of their own, and would be most of an input. So each envelope
// that is inside a seed is kept here, and the seed has a mark in its place.
class Envelopes {
public:
    std::string abridge(std::string_view whole) {
        gr::Heap heap;
        gr::TextBuilder problem(heap);
        std::string text(whole);
        for (size_t at = 0; (at = text.find("\x89GRM\r\n", at)) != std::string::npos; ++at) {
            const gr::Envelope found =
                gr::open_first_envelope({text[at + 6], 1, ""}, text.substr(at), problem);
            const std::string envelope = text.substr(at, found.size);
            const auto index = std::ranges::find(kept_, envelope) - kept_.begin();
            if (index == std::ssize(kept_)) kept_.push_back(envelope);
            text.replace(at, found.size, std::string(kMark) + static_cast<char>(index));
        }
        return text;
    }

    std::string restore(std::string_view abridged) const {
        constexpr int kMost = 4;
        std::string text;
        for (int i = 0; i < kMost; ++i) {
            const size_t at = abridged.find(kMark);
            if (at == std::string_view::npos || at + kMark.size() == abridged.size()) break;
            text += abridged.substr(0, at);
            text += kept_[static_cast<uint8_t>(abridged[at + kMark.size()]) % kept_.size()];
            abridged.remove_prefix(at + kMark.size() + 1);
        }
        return text.append(abridged);
    }

private:
    static constexpr std::string_view kMark = "\xfd\xfc#";

    std::vector<std::string> kept_;
};

// Each message of a tour begins with one of these.
constexpr char kParcels = 'P';
constexpr char kQuestion = 'Q';
constexpr char kAnswer = 'A';

using Parcels = std::vector<std::pair<std::string, std::string>>;

Parcels unpack(std::string_view message) {
    Parcels kept;
    if (!message.starts_with(kParcels)) return kept;
    for (const gr_parcel& parcel :
         remote::unpack_parcels(message.substr(1)).value_or(std::vector<gr_parcel>()))
        kept.emplace_back(parcel.modality, view(parcel.bytes));
    return kept;
}

std::string pack(const Parcels& parcels) {
    std::string message(1, kParcels);
    for (const auto& [modality, content] : parcels)
        remote::append_parcel(message, {modality.c_str(), bytes(content)});
    return message;
}

// A message, with the envelopes back in it, in the form that the engine takes.
class Restored {
public:
    gr_message of(std::string_view message, const Envelopes& envelopes) {
        kept_ = unpack(message);
        lent_.clear();
        for (auto& [modality, content] : kept_)
            lent_.push_back({modality.c_str(), bytes(content = envelopes.restore(content))});
        return {lent_.data(), lent_.size()};
    }

private:
    Parcels kept_;
    std::vector<gr_parcel> lent_;
};

using Troupe = std::unique_ptr<gr_troupe, decltype(&gr_destroy_troupe)>;

// A courier for two troupes. Only what is received or asked differs between its kinds.
template <typename Courier>
void start_tour(gr_cast* cast, Manner manner, Courier& courier) {
    static constexpr std::array<gr_troupe_id, 2> kTroupes{1, 2};
    gr_courier calls{.size = sizeof calls, .user = &courier};
    calls.list = [](void* user, const gr_troupe_id** troupes, size_t* count) {
        // The second goes in the end, so that minds are handed over.
        *troupes = kTroupes.data();
        *count = ++static_cast<Courier*>(user)->steps < 4 ? 2 : 1;
        return GR_OK;
    };
    calls.send = [](void* user, gr_troupe_id troupe, gr_message orders) {
        static_cast<Courier*>(user)->send(troupe, orders);
    };
    calls.receive = [](void* user, gr_troupe_id troupe, bool /*wait*/, gr_message* reply) {
        return static_cast<Courier*>(user)->receive(troupe, *reply);
    };
    calls.ask = [](void* user, gr_troupe_id troupe, gr_bytes question, bool, gr_bytes* answer) {
        return static_cast<Courier*>(user)->ask(troupe, question, *answer);
    };
    calls.close = [](void*, gr_troupe_id) {};
    insist(
        gr_start_tour(cast, manner.is_in_real_time() ? GR_REAL_TIME : GR_LOCKSTEP, &calls) == GR_OK,
        "a tour starts");
}

// Runs real troupes, and notes what each side is sent.
struct Eavesdropper {
    Envelopes& envelopes;
    gr_cast* cast = nullptr;
    int steps = 0;
    Parts to_world;
    /// Each begins with a checkpoint.
    std::vector<Parts> to_first_troupe{{""}};
    std::map<gr_troupe_id, Troupe> troupes;
    std::map<gr_troupe_id, std::string> orders;
    gr_troupe_id running = 0;

    std::string abridged(gr_message message) {
        Parcels parcels = unpack(kParcels + remote::pack_parcels(message));
        for (auto& [modality, content] : parcels) content = envelopes.abridge(content);
        return pack(parcels);
    }
    void note(gr_troupe_id troupe, const std::string& message) {
        if (troupe != 1) return;
        for (Parts& seed : to_first_troupe) seed.push_back(message);
    }

    void send(gr_troupe_id troupe, gr_message message) { orders[troupe] = abridged(message); }

    gr_status receive(gr_troupe_id troupe, gr_message& reply) {
        if (orders.contains(troupe)) run(troupe);
        reply = replies[troupe];
        to_world.push_back(abridged(reply));
        return GR_OK;
    }

    gr_status ask(gr_troupe_id troupe, gr_bytes question, gr_bytes& answer) {
        if (orders.contains(troupe)) run(troupe);
        note(troupe, kQuestion + std::string(view(question)));
        const gr_status status =
            gr_ask_troupe(troupes.at(troupe).get(), question, &answer, nullptr);
        to_world.push_back(kAnswer + std::string(view(answer)));
        return status;
    }

    void run(gr_troupe_id troupe) {
        const gr_ask_world ask_world = [](void* user, gr_bytes question, gr_bytes* answer) {
            auto& self = *static_cast<Eavesdropper*>(user);
            self.to_world.push_back(kQuestion + std::string(view(question)));
            if (gr_answer_troupe(self.cast, question, answer) != GR_OK) return false;
            self.note(self.running, kAnswer + std::string(view(*answer)));
            return true;
        };
        if (!troupes.contains(troupe)) {
            const gr_troupe_options options{sizeof options, ask_world, this};
            gr_troupe* made = nullptr;
            gr_create_troupe({}, &options, &made, nullptr);
            troupes.emplace(troupe, Troupe(made, gr_destroy_troupe));
        }
        gr_troupe* runner = troupes.at(running = troupe).get();
        const std::string message = orders.extract(troupe).mapped();
        note(troupe, message);
        Restored restored;
        insist(gr_run_troupe(runner, restored.of(message, envelopes), &replies[troupe], nullptr) ==
                   GR_OK,
               "a troupe obeys");
        if (troupe != 1 || steps != 2 || to_first_troupe.size() > 1) return;
        std::string checkpoint;
        gr_save_troupe(runner, greenroom::sink(checkpoint), nullptr);
        to_first_troupe.push_back({envelopes.abridge(content_of('T', checkpoint))});
    }

    static std::string_view content_of(char format, std::string_view envelope) {
        gr::Heap heap;
        gr::TextBuilder problem(heap);
        return gr::open_first_envelope({format, 1, ""}, envelope, problem).content;
    }

    std::map<gr_troupe_id, gr_message> replies;
};

struct Seeds {
    Envelopes envelopes;
    std::vector<Parts> recordings;
    std::vector<Parts> orders;
    std::vector<Parts> replies;

    Seeds() {
        for (const uint8_t bits : std::array<uint8_t, 5>{0, 1, 2, 4, 5}) {
            overhear({bits});
            record({bits});
        }
    }

    void overhear(Manner manner) {
        Eavesdropper courier{envelopes};
        Market market(manner);
        start_tour(courier.cast = market.cast(), manner, courier);
        market.play();
        insist(gr_stop_tour(market.cast()) == GR_OK, "a tour ends", gr_last_error(market.cast()));
        orders.insert(orders.end(), courier.to_first_troupe.begin(), courier.to_first_troupe.end());
        courier.to_world.emplace(courier.to_world.begin(), 1, static_cast<char>(manner.bits));
        replies.push_back(courier.to_world);
    }

    void record(Manner manner) {
        std::string recording;
        Eavesdropper courier{envelopes};
        Market market(manner);
        // A replay stops at the first hash that differs, so there is only the one, at the end.
        const gr_recording_options options{sizeof options, greenroom::sink(recording),
                                           60 * GR_SECOND};
        gr_start_recording(market.cast(), &options);
        if (manner.is_in_real_time()) start_tour(courier.cast = market.cast(), manner, courier);
        market.play();
        gr_stop_tour(market.cast());
        gr_stop_recording(market.cast());

        Parts& records = recordings.emplace_back();
        gr_record_info info{};
        for (std::string_view rest = recording;
             gr_inspect_record(bytes(rest), &info, nullptr) == GR_OK; rest.remove_prefix(info.size))
            records.push_back(envelopes.abridge(Eavesdropper::content_of('R', rest)));
    }
};

const Seeds& seeds() {
    static const Seeds kSeeds;
    return kSeeds;
}

// Gives out an input's messages, in order, as whatever is wanted next.
struct Impostor {
    std::span<const std::string> left;
    gr_cast* cast = nullptr;
    int steps = 0;
    Restored restored;

    bool has(char kind) const { return !left.empty() && left.front().starts_with(kind); }
    std::string_view take() { return std::exchange(left, left.subspan(1)).front(); }

    void send(gr_troupe_id /*troupe*/, gr_message /*orders*/) {}

    void put_questions() {
        for (gr_bytes answer{}; has(kQuestion);)
            gr_answer_troupe(cast, bytes(take().substr(1)), &answer);
    }

    gr_status receive(gr_troupe_id /*troupe*/, gr_message& reply) {
        put_questions();
        if (left.empty()) return GR_UNREACHABLE;
        reply = restored.of(take(), seeds().envelopes);
        return GR_OK;
    }

    gr_status ask(gr_troupe_id /*troupe*/, gr_bytes /*question*/, gr_bytes& answer) {
        put_questions();
        if (!has(kAnswer)) return GR_UNREACHABLE;
        answer = bytes(take().substr(1));
        return GR_OK;
    }
};

}  // namespace

bool run_recording(const Parts& records) {
    if (records.size() < 2) return false;
    const auto record = [&](size_t i) {
        return sealed('R', seeds().envelopes.restore(records[i]));
    };
    gr_replay* made = nullptr;
    gr_error error{};
    if (gr_create_replay(bytes(record(0)), bytes(record(1)), nullptr, &made, &error) != GR_OK) {
        insist(error.message[0] != '\0', "a refusal has a reason");
        return false;
    }
    const greenroom::Replay replay(made);
    gr_cast* cast = gr_replay_cast(made);
    for (size_t next = 2;;) {
        gr_replay_progress progress{};
        gr_status status = gr_step_replay(made, 5 * GR_SECOND, &progress);
        if (status == GR_OK && progress == GR_REPLAY_STEPPED) {
            while (const gr_output* output = gr_next_output(cast)) Market::read(cast, *output);
        } else if (status == GR_OK) {
            if (progress == GR_REPLAY_ARRIVED || next == records.size()) return true;
            status = gr_feed_replay(made, bytes(record(next++)));
        }
        if (status == GR_OK) continue;
        insist(*gr_last_error(cast) != '\0', "a refusal has a reason");
        return false;
    }
}

bool run_orders(const Parts& messages) {
    Impostor world{messages};
    const gr_ask_world ask_world = [](void* user, gr_bytes question, gr_bytes* answer) {
        auto& self = *static_cast<Impostor*>(user);
        return self.has(kAnswer) && self.ask(0, question, *answer) == GR_OK;
    };
    const gr_troupe_options options{sizeof options, ask_world, &world};
    const std::string_view content = world.take();
    std::string checkpoint = content.empty() ? "" : sealed('T', seeds().envelopes.restore(content));
    gr_troupe* made = nullptr;
    gr_error error{};
    gr_status status = gr_create_troupe(bytes(checkpoint), &options, &made, &error);
    const Troupe troupe(made, gr_destroy_troupe);
    while (status == GR_OK && !world.left.empty()) {
        gr_bytes answer{};
        gr_message reply{};
        status = world.has(kQuestion)
                     ? gr_ask_troupe(made, bytes(world.take().substr(1)), &answer, &error)
                     : gr_run_troupe(made, world.restored.of(world.take(), seeds().envelopes),
                                     &reply, &error);
    }
    if (status == GR_OK) status = gr_save_troupe(made, greenroom::sink(checkpoint), &error);
    insist(status == GR_OK || error.message[0] != '\0', "a refusal has a reason");
    return status == GR_OK;
}

bool run_replies(const Parts& messages) {
    Impostor troupes{messages};
    const std::string_view first = troupes.take();
    const Manner manner{static_cast<uint8_t>(first.empty() ? 0 : first[0])};
    Market market(manner);
    start_tour(troupes.cast = market.cast(), manner, troupes);
    market.play();
    if (gr_stop_tour(market.cast()) != GR_OK) return false;
    gr_step(market.cast(), GR_SECOND, GR_UNLIMITED);
    return true;
}

std::vector<Parts> recording_seeds() { return seeds().recordings; }
std::vector<Parts> order_seeds() { return seeds().orders; }
std::vector<Parts> reply_seeds() { return seeds().replies; }

bool mutate_parcel(std::string& message, gr::Random& dice) {
    Parcels parcels = unpack(message);
    if (parcels.empty()) return false;
    mutate_stream(any_of(parcels, dice).second, dice);
    message = pack(parcels);
    return true;
}

}  // namespace fuzz
