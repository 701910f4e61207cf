// The game's calls as bytes. A replay makes the same calls again through the same checks, so a
// recording needs no validation of its own.
#pragma once

#include <span>

#include "base/bytes.h"

namespace gr {

/// Recordings hold these numbers, so new ones go at the end.
enum class Call : uint8_t {
    Hash,
    Step,
    Reserve,
    SpawnReserved,
    Despawn,
    SetPriority,
    Notify,
    Believe,
    Forget,
    Sense,
    SetVariable,
    AddGoal,
    DropGoal,
    Report,
    Resend,
    UnloadMind,
    LoadMind,
    Tell,
    SetScenery,
    ChangeObstacle,
    SetAppearances,
    RemoveAppearance,
    Publish,
    Perceive,
    Remember,
    TakeOver,
    Release,
    // Only of a tour in real time, where what a step gives out depends on when replies came.
    StartTour,
    EndTour,
    Troupes,
    Arrived,
    Gather,
    Digest,  // of the outputs since the last, in place of a hash
};

/// What it is given has been checked, by the call going through.
struct CallWriter {
    ByteWriter& out;

    template <typename... Arguments>
    void put_all(const Arguments&... arguments) {
        (put(arguments), ...);
    }

    void put(Call call) { put(static_cast<uint32_t>(call)); }
    void put(gr_progress progress) { put(static_cast<uint32_t>(progress)); }
    void put(uint32_t number) { out.unsigned_integer(number); }
    void put(uint64_t number) { out.unsigned_integer(number); }
    void put(gr_time time) { out.signed_integer(time); }
    void put(double number);
    void put(gr_entity entity) { put(entity.bits); }
    void put(const char* text);
    void put(gr_bytes bytes) { out.text(view_of(bytes)); }
    void put(const gr_value& value);
    void put(const gr_value* value);
    void put(const gr_term& term) { put_all(term.name, std::span(term.arguments, term.count)); }
    void put(const gr_argument& argument) { put_all(argument.parameter, argument.value); }
    void put(bool truth) { put(uint32_t{truth}); }
    void put(gr_vector vector) { put_all(vector.x, vector.y, vector.z); }
    void put(const gr_obstacle& obstacle);
    void put(const gr_scenery& scenery);
    void put(const gr_appearance& appearance);
    void put(const gr_percept& percept);
    template <typename Item>
    void put(std::span<const Item> items) {
        out.unsigned_integer(items.size());
        for (const Item& item : items) put(item);
    }
};

/// What it gives points into the bytes, or into memory that it keeps until forget().
class CallReader {
public:
    explicit CallReader(Heap& heap) : blocks_(heap) {}

    void forget() { blocks_used_ = 0; }

    template <typename Item>
    Item take() {
        Item item{};
        get(item);
        return item;
    }

    ByteReader in;

private:
    void get(Call& call) {
        call = static_cast<Call>(in.below(static_cast<uint8_t>(Call::Digest) + 1));
    }
    void get(gr_progress& progress) {
        progress = static_cast<gr_progress>(in.below(GR_FAILED + 1));
    }
    void get(uint32_t& number) { number = static_cast<uint32_t>(in.below(uint64_t{1} << 32)); }
    void get(uint64_t& number) { number = in.unsigned_integer(); }
    void get(gr_time& time) { time = in.signed_integer(); }
    void get(double& number);
    void get(gr_entity& entity) { get(entity.bits); }
    void get(const char*& text);
    void get(gr_bytes& bytes) { bytes = bytes_of(in.text()); }
    void get(gr_value& value);
    void get(const gr_value*& value);
    void get(gr_term& term);
    void get(gr_argument& argument);
    void get(bool& truth) { truth = in.below(2) != 0; }
    void get(gr_vector& vector) { vector = {take<double>(), take<double>(), take<double>()}; }
    void get(gr_obstacle& obstacle);
    void get(gr_scenery& scenery);
    void get(gr_appearance& appearance);
    void get(gr_percept& percept);
    template <typename Item>
    void get(std::span<const Item>& items) {
        const std::span<Item> made = make<Item>(in.count());
        for (Item& item : made) get(item);
        items = made;
    }

    template <typename Item>
    std::span<Item> make(uint32_t count) {
        static_assert(sizeof(Item) % sizeof(uint64_t) == 0);
        if (blocks_used_ == blocks_.size()) blocks_.push(Array<uint64_t>(blocks_.heap()));
        Array<uint64_t>& block = blocks_[blocks_used_++];
        block.reserve(size_t{count} * sizeof(Item) / sizeof(uint64_t));
        Item* items = reinterpret_cast<Item*>(block.data());
        std::uninitialized_value_construct_n(items, count);
        return {items, count};
    }

    /// One for each list, so that making the next never moves an earlier one.
    Array<Array<uint64_t>> blocks_;
    uint32_t blocks_used_ = 0;
    uint32_t depth_ = 0;
};

}  // namespace gr
