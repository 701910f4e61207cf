// A set of rules over a few small numbers, as a script and as what it means. The meaning is worked
// out by trying every value for every pattern, and shares no code with the engine.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace engine_test::logic {

/// Every argument and value is a whole number below this. False is 0, and true is 1.
inline constexpr int kDomain = 5;
inline constexpr int kMostPatterns = 12;

using Maybe = std::optional<int>;
using Key = std::vector<int>;

struct Relation {
    std::string name;
    int arity = 0;
    bool valued = false;
    /// Its rules read lower strata in any way, and if it is recursive, what its own concludes.
    int stratum = 0;
    bool recursive = false;
    /// What every rule concludes, if it is recursive.
    bool truth = true;

    int rows() const;
    Key key_at(int row) const;
    /// Such as "edge(1, 2)".
    std::string written(int row) const;
};

int row_of(const Key& key);

struct World {
    /// By relation, and then by row.
    std::vector<std::vector<Maybe>> facts;
    /// Likewise, with 1 where a fact's supports disagree.
    std::vector<std::vector<Maybe>> contradictions;
    /// The role's variables.
    int level = 0;
    std::array<int, kDomain> bias{};
};

struct Trial {
    const World& world;
    std::array<int, kMostPatterns> patterns{};

    /// Gives these patterns each set of values in turn.
    void for_each(const std::vector<int>& free, const std::function<void()>& visit,
                  size_t from = 0);
};

template <typename Result>
struct Phrase {
    std::string text;
    std::function<Result(Trial&)> meaning;
};
using Amount = Phrase<Maybe>;
using Claim = Phrase<bool>;

struct Conclusion {
    int relation = 0;
    std::vector<Amount> key;
    Amount value;
};

struct Rule {
    /// Each line ends in a newline.
    std::string text;
    bool in_role = false;
    std::vector<int> patterns;
    std::function<bool(Trial&)> holds;
    std::vector<Conclusion> conclusions;
    int specificity = 0;
};

struct Theory {
    /// In order of stratum. Those of stratum 0 have no rules.
    std::vector<Relation> relations;
    std::vector<Rule> rules;

    World empty_world() const;
    /// All that follows from what is given, worked out from nothing.
    World settle(const World& given) const;

    /// Its role, `Reasoner`, says each contradicted fact on the event `asked`. For each relation it
    /// keeps the variable `noticed_NAME` equal to tally(), by watching.
    std::string script() const;
    int tally(const World& world, size_t relation) const;
};

/// A random theory that is safe and stratified, and whose outcome does not depend on history.
Theory improvise_theory(uint64_t seed);

}  // namespace engine_test::logic
