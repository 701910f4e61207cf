// Random rules and random changes, through the C API alone, beside working it all out afresh.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/performance.h"
#include "engine/theory.h"

namespace engine_test::logic {
namespace {

using greenroom::number;

constexpr uint64_t kSeeds = 60;
constexpr int kSteps = 25;

/// Lines such as "edge(1, 2) = true".
using Beliefs = std::set<std::string>;

std::string written(const gr_cast* cast, gr_term fact) {
    const std::string list = greenroom::format(cast, greenroom::list(greenroom::arguments(fact)));
    return gr_name_text(gr_program_of(cast), fact.name) +
           ("(" + list.substr(1, list.size() - 2) + ")");
}

std::string written(const Relation& relation, int row, int value) {
    return relation.written(row) + " = " +
           (relation.valued ? std::to_string(value)
            : value != 0    ? "true"
                            : "false");
}

void expect_equal(const Beliefs& found, const Beliefs& wanted) {
    std::string differences;
    for (const std::string& line : found)
        differences += wanted.contains(line) ? "" : "wrongly has " + line + "\n";
    for (const std::string& line : wanted)
        differences += found.contains(line) ? "" : "lacks " + line + "\n";
    EXPECT_TRUE(differences.empty()) << differences;
}

/// A theory, and a character who is given random facts under it.
class Study {
public:
    explicit Study(uint64_t seed)
        : theory(improvise_theory(seed)),
          given(theory.empty_world()),
          play(theory.script(), options(seed)),
          dice_{seed} {}

    /// Queues some changes, and makes them in `given` too.
    void change() {
        for (int left = !has_begun_ ? 30 : 1 + below(below(2) == 0 ? 1 : 8); left > 0; --left)
            change_one();
        log_ += "step\n";
        has_begun_ = true;
    }

    void step(uint64_t budget = GR_UNLIMITED) { EXPECT_EQ(play.step(kMs, budget), Lines()); }

    /// Gives another character the present facts, in an order of their own.
    gr_entity spawn_newcomer() {
        const gr_entity newcomer = play.spawn("Reasoner", "newcomer");
        set_variable(newcomer, play.term("level"), given.level);
        for (int n = 0; n < kDomain; ++n)
            set_variable(newcomer, play.term("bias", {number(n)}), given.bias.at(n));
        for (size_t relation = given.facts.size(); relation-- > 0;) {
            for (int row = 0; row < theory.relations[relation].rows(); ++row) {
                if (given.facts[relation][row]) send(newcomer, relation, row, false);
            }
        }
        step();
        return newcomer;
    }

    Beliefs beliefs(gr_entity whose) {
        struct Reader {
            const gr_cast* cast;
            Beliefs lines;
        } reader{play.cast(), {}};
        const auto read = [](void* user, gr_term fact, const gr_value* value) {
            Reader& to = *static_cast<Reader*>(user);
            to.lines.insert(written(to.cast, fact) + " = " + greenroom::format(to.cast, *value));
            return true;
        };
        for (const Relation& relation : theory.relations) {
            const gr_name name = play.name(relation.name.c_str());
            const size_t before = reader.lines.size();
            size_t count = 0;
            EXPECT_EQ(gr_for_each_fact(play.cast(), whose, name, read, &reader), GR_OK);
            EXPECT_EQ(gr_count_facts(play.cast(), whose, name, &count), GR_OK);
            EXPECT_EQ(count, reader.lines.size() - before) << relation.name;
        }
        return reader.lines;
    }

    /// Checks the facts, the contradictions, and what watched conditions have made of them.
    World expect_settled() {
        SCOPED_TRACE(log_);
        World world = theory.settle(given);
        Beliefs facts;
        Beliefs contradictions;
        for (size_t i = 0; i < theory.relations.size(); ++i) {
            const Relation& relation = theory.relations[i];
            for (int row = 0; row < relation.rows(); ++row) {
                if (const Maybe value = world.facts[i][row])
                    facts.insert(written(relation, row, *value));
                if (world.contradictions[i][row])
                    contradictions.insert("ann say " + relation.written(row));
            }
        }
        expect_equal(beliefs(ann), facts);
        for (size_t i = 0; i < theory.relations.size() && !testing::Test::HasFailure(); ++i) {
            if (theory.relations[i].stratum == 0) continue;
            const std::string name = "noticed_" + theory.relations[i].name;
            gr_value noticed{};
            EXPECT_EQ(gr_get_variable(play.cast(), ann, play.term(name.c_str()), &noticed), GR_OK);
            EXPECT_EQ(noticed.as.number, theory.tally(world, i)) << name;
        }

        EXPECT_EQ(gr_notify(play.cast(), ann, play.term("asked"), GR_NOW), GR_OK);
        const Lines said = play.step();
        expect_equal({said.begin(), said.end()}, contradictions);
        EXPECT_EQ(said.size(), contradictions.size());
        return world;
    }

    gr_term term(size_t relation, int row) {
        std::vector<gr_value> key;
        for (const int part : theory.relations[relation].key_at(row)) key.push_back(number(part));
        return play.term(theory.relations[relation].name.c_str(), key);
    }

    int below(size_t count) { return static_cast<int>(dice_.below(static_cast<uint32_t>(count))); }

    Theory theory;
    World given;
    Play play;
    gr_entity ann = play.spawn("Reasoner", "ann");

private:
    static gr_cast_options options(uint64_t seed) {
        gr_cast_options result = gr_default_cast_options();
        result.seed = seed;
        return result;
    }

    void set_variable(gr_entity whose, gr_term variable, int to) {
        const gr_value value = number(to);
        EXPECT_EQ(gr_set_variable(play.cast(), whose, variable, &value, GR_NOW), GR_OK);
    }

    void send(gr_entity whom, size_t relation, int row, bool told) {
        const Maybe next = given.facts[relation][row];
        const gr_term fact = term(relation, row);
        const gr_value value = theory.relations[relation].valued ? number(next.value_or(0))
                                                                 : greenroom::boolean(next == 1);
        EXPECT_EQ(!next  ? gr_forget(play.cast(), whom, fact, GR_NOW)
                  : told ? gr_tell(play.cast(), whom, ann, fact, &value, GR_NOW)
                         : gr_believe(play.cast(), whom, fact, &value, GR_NOW),
                  GR_OK);
    }

    void change_variable() {
        const int key = below(kDomain);
        const bool keyed = below(2) == 0;
        const gr_term variable = keyed ? play.term("bias", {number(key)}) : play.term("level");
        int& value = keyed ? given.bias.at(key) : given.level;
        value = below(keyed ? 2 : kDomain);
        set_variable(ann, variable, value);
        log_ += written(play.cast(), variable) + " = " + std::to_string(value) + ", ";
    }

    void change_one() {
        if (below(8) == 0) return change_variable();
        size_t which = below(theory.relations.size());
        while (theory.relations[which].stratum > 0 && below(3) != 0)
            which = below(theory.relations.size());
        const Relation& relation = theory.relations[which];
        std::vector<Maybe>& rows = given.facts[which];
        int row = below(rows.size());

        // Forgetting mostly looks for something to forget, which keeps the graphs sparse.
        const bool forgets = has_begun_ && below(5) < 2;
        for (int left = forgets && below(6) != 0 ? relation.rows() : 0; left > 0 && !rows[row];
             --left)
            row = (row + 1) % relation.rows();
        const int value =
            relation.valued ? below(kDomain) : below(relation.stratum > 0 ? 2 : 5) != 0;
        rows[row] = forgets ? Maybe() : value;
        send(ann, which, row, below(5) == 0);
        log_ += (forgets ? "not " + relation.written(row) : written(relation, row, value)) + ", ";
    }

    gr::Random dice_;
    std::string log_;
    bool has_begun_ = false;
};

void for_each_theory(const std::function<void(uint64_t)>& check) {
    for_each_seed(check, kSeeds, [](uint64_t seed) { return improvise_theory(seed).script(); });
}

bool goes_on(int step) { return step < kSteps && !testing::Test::HasFailure(); }

TEST(GeneratedRules, ConcludeWhatFollowsAndNothingElse) {
    size_t conclusions = 0;
    size_t contradictions = 0;
    for_each_theory([&](uint64_t seed) {
        Study study(seed);
        for (int step = 0; goes_on(step); ++step) {
            study.change();
            study.step();
            const World world = study.expect_settled();
            for (size_t i = 0; i < world.facts.size(); ++i) {
                contradictions += std::ranges::count(world.contradictions[i], Maybe(1));
                conclusions += std::ranges::count(study.given.facts[i], Maybe()) -
                               std::ranges::count(world.facts[i], Maybe());
            }
            const gr_entity newcomer = study.spawn_newcomer();
            expect_equal(study.beliefs(newcomer), study.beliefs(study.ann));
            gr_despawn(study.play.cast(), newcomer);
        }
    });
    EXPECT_GT(conclusions, 1000U);
    EXPECT_GT(contradictions, 100U);
}

TEST(GeneratedRules, GoOnFromASaveAsIfUnbroken) {
    for_each_theory([](uint64_t seed) {
        Study unbroken(seed);
        Study broken(seed);
        const auto save_and_load = [&] {
            const std::string save = greenroom::save(broken.play.cast());
            ASSERT_EQ(gr_load(broken.play.cast(), greenroom::bytes(save)), GR_OK)
                << broken.play.error();
        };
        for (int step = 0; goes_on(step); ++step) {
            // A small budget leaves the work half done when it is saved.
            for (Study* study : {&unbroken, &broken}) {
                study->change();
                study->step(seed % 2 == 0 ? GR_UNLIMITED : 1 + seed % 40);
            }
            if (step % 3 != 2) save_and_load();
            for (Study* study : {&unbroken, &broken}) {
                study->step();
                study->expect_settled();
            }
            EXPECT_EQ(gr_hash(broken.play.cast()), gr_hash(unbroken.play.cast())) << step;
        }
    });
}

TEST(GeneratedRules, FollowAnEditThatAddsOrRemovesOne) {
    for_each_theory([](uint64_t seed) {
        Study study(seed);
        std::vector<Rule>& rules = study.theory.rules;
        std::vector<Rule> removed;
        for (int step = 0; goes_on(step); ++step) {
            if (step % 8 != 3) study.change();
            if (step % 4 == 3) {
                const bool adds = !removed.empty() && (rules.empty() || study.below(2) == 0);
                std::vector<Rule>& from = adds ? removed : rules;
                const auto moved = from.begin() + study.below(from.size());
                (adds ? rules : removed).push_back(*moved);
                from.erase(moved);
                study.play.reload(study.theory.script());
            }
            std::string missing = "without\n";
            for (const Rule& rule : removed) missing += rule.text;
            SCOPED_TRACE(missing);
            study.step();
            study.expect_settled();
        }
    });
}

// Each conclusion in the answer must rest on something other than itself.
void expect_grounded(Study& study, gr_term fact, const Beliefs& given, const Beliefs& concluded) {
    gr_cast* cast = study.play.cast();
    ASSERT_EQ(gr_why_fact(cast, study.ann, fact), GR_OK);
    struct Reason {
        gr_reason_kind kind;
        uint32_t depth;
        std::string fact;
        // A long answer stops short and says so. Every conclusion is asked about in its turn.
        bool is_put_off;
    };
    std::vector<Reason> reasons;
    std::string answer;
    while (const gr_reason* next = gr_reason_at(cast, reasons.size())) {
        reasons.push_back({next->kind, next->depth,
                           next->term.name ? written(cast, next->term) : "",
                           next->depth > 0 &&
                               std::string_view(next->text).ends_with("ask about that for more.")});
        answer += std::string(2 * size_t{next->depth}, ' ') + next->text + "\n";
    }
    SCOPED_TRACE(answer);
    ASSERT_FALSE(reasons.empty());
    EXPECT_EQ(reasons[0].kind, GR_REASON_CONCLUDED);
    EXPECT_EQ(reasons[0].fact, written(cast, fact));

    // What is overruled holds nothing up, so its reasons may lead back to where the answer began.
    const std::string overruled = "overruled";
    Lines path;
    Beliefs explained;
    for (size_t i = 0; i < reasons.size(); ++i) {
        const Reason& reason = reasons[i];
        ASSERT_LE(reason.depth, path.size());
        path.resize(reason.depth);
        if (reason.kind == GR_REASON_PERCEIVED || reason.kind == GR_REASON_TOLD) {
            EXPECT_TRUE(given.contains(reason.fact)) << reason.fact << " was not given";
        } else if (reason.kind == GR_REASON_CONCLUDED) {
            EXPECT_TRUE(concluded.contains(reason.fact)) << reason.fact << " is no conclusion";
            const auto start = std::find(path.rbegin(), path.rend(), overruled);
            EXPECT_EQ(std::count(path.rbegin(), start, reason.fact), 0)
                << reason.fact << " is circular";
            if (reason.is_put_off ||
                (i + 1 < reasons.size() && reasons[i + 1].depth > reason.depth))
                explained.insert(reason.fact);
            EXPECT_TRUE(explained.contains(reason.fact)) << reason.fact << " rests on nothing";
        }
        path.push_back(reason.kind == GR_REASON_CONTRADICTION ? overruled : reason.fact);
    }
}

TEST(GeneratedRules, AreExplainedDownToWhatWasGiven) {
    size_t answers = 0;
    for_each_theory([&](uint64_t seed) {
        Study study(seed);
        for (int step = 0; goes_on(step); ++step) {
            study.change();
            study.step();
            if (step % 6 != 0) continue;
            const World world = study.theory.settle(study.given);
            Beliefs given;
            Beliefs concluded;
            std::vector<gr_term> questions;
            for (size_t i = 0; i < world.facts.size(); ++i) {
                const Relation& relation = study.theory.relations[i];
                for (int row = 0; row < relation.rows(); ++row) {
                    if (!world.facts[i][row]) continue;
                    (study.given.facts[i][row] ? given : concluded).insert(relation.written(row));
                    if (!study.given.facts[i][row]) questions.push_back(study.term(i, row));
                }
            }
            const uint64_t hash = gr_hash(study.play.cast());
            for (const gr_term fact : questions) {
                if (goes_on(step)) expect_grounded(study, fact, given, concluded);
            }
            EXPECT_EQ(gr_hash(study.play.cast()), hash);
            answers += questions.size();
        }
    });
    EXPECT_GT(answers, 100U);
}

}  // namespace
}  // namespace engine_test::logic
