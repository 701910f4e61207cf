// What the join and closure workloads ask of an engine.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace bench::rules {

inline constexpr uint32_t kPeople = 3000;
inline constexpr uint32_t kRooms = 500;
inline constexpr uint32_t kSorts = 8;
inline constexpr uint32_t kItems = 3000;
inline constexpr uint32_t kTasks = 1000;
/// In the order of the join's relations.
enum JoinRelation : uint8_t { At, Wants, Item, Busy };

inline constexpr uint32_t kNodes = 1000;
inline constexpr uint32_t kEdges = 3000;

inline constexpr size_t kMostArguments = 3;

struct Fact {
    uint8_t relation = 0;
    std::array<uint16_t, kMostArguments> arguments{};
};

struct Update {
    uint32_t slot = 0;
    Fact retracted;
    Fact asserted;
};

struct Relation {
    const char* name;
    uint32_t arity;
};

/// The same rules in each engine's language.
struct Theory {
    std::vector<Relation> given;
    const char* derived;
    std::string_view script;
    /// One construct in each. A template's slots are in the order of the script's parameters.
    std::vector<const char*> clips;
};

/// Making one compiles its rules, which is neither timed nor weighed. Each call returns the number
/// of derived facts, once the engine has settled.
class Reasoner {
public:
    virtual ~Reasoner() = default;
    /// Gives each slot its first fact.
    virtual uint32_t load(std::span<const Fact> facts) = 0;
    virtual uint32_t update(const Update& update) = 0;
};

std::unique_ptr<Reasoner> make_greenroom_reasoner(const Theory& theory);
std::unique_ptr<Reasoner> make_clips_reasoner(const Theory& theory);
/// These know their rules by heart.
std::unique_ptr<Reasoner> make_join_floor(const Theory& theory);
std::unique_ptr<Reasoner> make_closure_floor(const Theory& theory);

}  // namespace bench::rules
