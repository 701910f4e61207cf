// C++ written for one set of rules alone, with counts of supports in dense arrays. It shows the
// least that keeping the derived facts can cost.
#include <bit>
#include <utility>

#include "rules/reasoner.h"

namespace bench::rules {
namespace {

/// Adds 1 or -1, and returns whether that was the first or the last.
bool add(uint16_t& count, int by) {
    count = static_cast<uint16_t>(count + by);
    return count == (by > 0 ? 1 : 0);
}

/// `Derived` has `change(fact, by)`, where `by` is 1 to assert and -1 to retract, and `count`.
template <class Derived>
class Floor final : public Reasoner {
public:
    uint32_t load(std::span<const Fact> facts) override {
        derived_ = std::make_unique<Derived>();
        for (const Fact& fact : facts) derived_->change(fact, 1);
        return derived_->count;
    }

    uint32_t update(const Update& update) override {
        derived_->change(update.retracted, -1);
        derived_->change(update.asserted, 1);
        return derived_->count;
    }

private:
    std::unique_ptr<Derived> derived_;
};

class Temptations {
public:
    Temptations() { first_seeker_.fill(kNobody); }

    void change(const Fact& fact, int by) {
        const auto [a, b, c] = fact.arguments;
        switch (fact.relation) {
            case At: return move(a, &Person::room, by > 0 ? b : kNobody);
            case Wants: return move(a, &Person::sort, by > 0 ? b : kNobody);
            case Item: return stock(b * kSorts + c, by);
            default: add(people_[b].tasks, by); return review(people_[b]);
        }
    }

    uint32_t count = 0;

private:
    static constexpr uint16_t kNobody = UINT16_MAX;

    struct Person {
        uint16_t room = kNobody;
        uint16_t sort = kNobody;
        uint16_t tasks = 0;
        uint16_t next_seeker = kNobody;
        bool tempted = false;

        bool seeks() const { return room != kNobody && sort != kNobody; }
        uint32_t shelf() const { return room * kSorts + sort; }
    };

    void move(uint16_t who, uint16_t Person::*field, uint16_t value) {
        Person& person = people_[who];
        if (person.seeks()) {
            uint16_t* link = &first_seeker_[person.shelf()];
            while (*link != who) link = &people_[*link].next_seeker;
            *link = person.next_seeker;
        }
        person.*field = value;
        if (person.seeks()) person.next_seeker = std::exchange(first_seeker_[person.shelf()], who);
        review(person);
    }

    void stock(uint32_t shelf, int by) {
        if (!add(items_[shelf], by)) return;
        for (uint16_t who = first_seeker_[shelf]; who != kNobody; who = people_[who].next_seeker)
            review(people_[who]);
    }

    void review(Person& person) {
        count -= person.tempted;
        person.tempted = person.seeks() && person.tasks == 0 && items_[person.shelf()] > 0;
        count += person.tempted;
    }

    std::array<Person, kPeople> people_;
    // By shelf, which is a sort of item in a room.
    std::array<uint16_t, size_t{kRooms} * kSorts> items_{};
    std::array<uint16_t, size_t{kRooms} * kSorts> first_seeker_{};
};

// Counting is enough only because the graph has no cycle.
class Reaches {
public:
    void change(const Fact& edge, int by) {
        const uint16_t from = edge.arguments[0];
        const uint16_t to = edge.arguments[1];
        if (by > 0) {
            sources_[to].push_back(from);
        } else {
            std::erase(sources_[to], from);
        }
        support(from, to, by);
        for (uint32_t word = 0; word < kWords; ++word) {
            for (uint64_t bits = reached_[to][word]; bits != 0; bits &= bits - 1)
                support(from, word * 64 + std::countr_zero(bits), by);
        }
    }

    uint32_t count = 0;

private:
    static constexpr uint32_t kWords = (kNodes + 63) / 64;

    void support(uint32_t from, uint32_t to, int by) {
        if (!add(supports_[to][from], by)) return;
        reached_[from][to / 64] ^= uint64_t{1} << to % 64;
        count += by;
        for (const uint16_t source : sources_[from]) support(source, to, by);
    }

    std::array<std::array<uint16_t, kNodes>, kNodes> supports_{};
    std::array<std::array<uint64_t, kWords>, kNodes> reached_{};
    std::array<std::vector<uint16_t>, kNodes> sources_;
};

}  // namespace

std::unique_ptr<Reasoner> make_join_floor(const Theory& /*theory*/) {
    return std::make_unique<Floor<Temptations>>();
}

std::unique_ptr<Reasoner> make_closure_floor(const Theory& /*theory*/) {
    return std::make_unique<Floor<Reaches>>();
}

}  // namespace bench::rules
