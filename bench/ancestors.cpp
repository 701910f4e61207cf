// The ancestors workload: questions whose answers follow by a recursive axiom.
// docs/performance.md gives it in full.
#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <sstream>
#include <utility>

#include "embedded/ancestors_role.h"
#include "harness/meters.h"
#include "harness/numbers.h"
#include "hosting.h"
#include "workloads.h"

namespace bench {
namespace ancestors {
namespace {

constexpr uint32_t kGeneration = 100;
constexpr uint32_t kPeople = 11 * kGeneration;
constexpr uint32_t kQueries = 10'000;

using Pair = std::array<uint32_t, 2>;

class Genealogist {
public:
    void load(const std::vector<Pair>& parents) {
        cast_ = greenroom::make_cast(program_.get());
        require(cast(), gr_spawn(cast(), name("Genealogist"), nullptr, nullptr, 0, &mind_));
        for (const Pair& pair : parents)
            require(cast(), gr_believe(cast(), mind_, term(parent_, pair), nullptr, GR_NOW));
        require(cast(), gr_step(cast(), 0, GR_UNLIMITED));
    }

    bool is_ancestor(const Pair& pair) {
        gr_value answer{};
        require(cast(), gr_ask(cast(), mind_, term(ancestor_, pair), GR_UNLIMITED, &answer));
        return answer.type == GR_BOOLEAN && answer.as.boolean;
    }

private:
    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(program_.get(), text); }
    gr_term term(gr_name fact, const Pair& pair) {
        arguments_ = {greenroom::number(pair[0]), greenroom::number(pair[1])};
        return greenroom::term(fact, arguments_);
    }

    greenroom::Program program_ = compile({script("ancestors", kAncestorsRole)});
    gr_name parent_ = name("parent");
    gr_name ancestor_ = name("ancestor");
    greenroom::Cast cast_;
    gr_entity mind_{};
    std::array<gr_value, 2> arguments_{};
};

/// Keeps nothing from one query to the next.
class PlainSearch {
public:
    void load(const std::vector<Pair>& parents) {
        parents_.resize(kPeople);
        visits_.resize(kPeople);
        for (const auto& [person, parent] : parents) parents_[person].push_back(parent);
    }

    bool is_ancestor(const Pair& pair) {
        ++query_;
        return reaches(pair[0], pair[1]);
    }

private:
    bool reaches(uint32_t person, uint32_t sought) {
        for (const uint32_t parent : parents_[person]) {
            if (parent == sought) return true;
            if (std::exchange(visits_[parent], query_) != query_ && reaches(parent, sought))
                return true;
        }
        return false;
    }

    std::vector<std::vector<uint32_t>> parents_;
    std::vector<uint32_t> visits_;
    uint32_t query_ = 0;
};

template <class Oracle>
Measurement run(int /*queries*/, Length /*length*/) {
    Dice dice(4);
    std::vector<Pair> parents;
    for (uint32_t person = kGeneration; person < kPeople; ++person) {
        const uint32_t elders = (person / kGeneration - 1) * kGeneration;
        const uint32_t first = dice.below(kGeneration);
        const uint32_t second = (first + 1 + dice.below(kGeneration - 1)) % kGeneration;
        parents.insert(parents.end(), {Pair{person, elders + first}, {person, elders + second}});
    }
    std::vector<Pair> queries(kQueries);
    for (Pair& query : queries) {
        for (uint32_t& person : query) person = dice.below(kPeople);
    }

    Oracle oracle;
    const auto ask_all = [&] {
        Answer answer;
        for (const Pair& query : queries) {
            const bool is_so = oracle.is_ancestor(query);
            answer = {answer.count + is_so, fold(static_cast<uint32_t>(answer.checksum), is_so)};
        }
        return answer;
    };
    const MemoryMeter memory;
    const int64_t began = cpu_nanoseconds();
    oracle.load(parents);
    const int64_t loaded = cpu_nanoseconds();
    const Answer answer = ask_all();
    const int64_t asked = cpu_nanoseconds();
    if (ask_all() != answer) throw std::runtime_error("the second answers were not the first");
    const int64_t ended = cpu_nanoseconds();
    return {.answer = answer,
            .time = static_cast<double>(asked - loaded) / 1000 / kQueries,
            .setup = static_cast<double>(loaded - began) / 1000,
            .bytes = static_cast<double>(memory.bytes_grown()),
            .warm = static_cast<double>(ended - asked) / 1000 / kQueries};
}

Engine prolog(const char* name, [[maybe_unused]] const char* table) {
    Engine engine{name, nullptr, "swi-prolog-nox"};
#ifdef GREENROOM_PROLOG
    engine.run = [table](int queries, Length /*length*/) {
        const std::string command = fmt::format("{} {} {}", GREENROOM_PROLOG, table, queries);
        const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
        std::array<char, 200> line{};
        if (!pipe || !std::fgets(line.data(), line.size(), pipe.get()))
            throw std::runtime_error("nothing came from " + command);
        Measurement taken;
        std::istringstream(line.data()) >> taken.answer.count >> taken.answer.checksum >>
            taken.setup >> taken.time >> taken.warm;
        taken.setup *= 1e6;
        taken.time *= 1e6 / queries;
        taken.warm *= 1e6 / queries;
        return taken;
    };
#endif
    return engine;
}

}  // namespace
}  // namespace ancestors

Workload ancestors_workload() {
    using namespace ancestors;
    constexpr Answer kRight{1003, 1278774655};
    return {.name = "ancestors",
            .summary = "Q questions about who descends from whom, among 1,100 people",
            .parameter = "Q",
            .time_unit = "us/cold query",
            .setup_unit = "us/load",
            .bytes_unit = "bytes",
            .yardstick = "swi-subsume",
            .variants = {{kQueries, kRight, kRight}},
            .engines = {{"greenroom", run<Genealogist>},
                        prolog("swi-subsume", "subsumptive"),
                        prolog("swi-variant", "variant"),
                        {"search", run<PlainSearch>}}};
}

}  // namespace bench
