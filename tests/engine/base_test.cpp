#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

#include "base/maths.h"
#include "base/random.h"
#include "base/table.h"
#include "base/terms.h"
#include "belief/drift.h"
#include "cast/alarms.h"

namespace gr {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
    Random dice;
    for (int i = 0; i < 20'000; ++i) {
        const double x = (dice.fraction() - 0.5) * 1400;
        const double y = (dice.fraction() - 0.5) * 1400;
        ASSERT_NEAR(maths::sin(x), std::sin(x * std::numbers::pi / 180), 1e-14) << x;
        ASSERT_NEAR(maths::cos(x), std::cos(x * std::numbers::pi / 180), 1e-14) << x;
        ASSERT_NEAR(maths::atan2(y, x), std::atan2(y, x) * 180 / std::numbers::pi, 1e-12) << x;
        ASSERT_NEAR(maths::exp(x) / std::exp(x), 1, 1e-15) << x;
        ASSERT_NEAR(maths::ln(std::exp(x)), x, 1e-12) << x;
    }
}

TEST(Random, IsSplitMix64) { EXPECT_EQ(Random{0}.next(), 0xe220a8397b1dcdafU); }

TEST(Values, KeepTheirTypeAndContent) {
    for (const Time time : {Time{0}, Time{-1}, kLongestTime, -kLongestTime}) {
        EXPECT_TRUE(Value::time(time).is_time());
        EXPECT_FALSE(Value::time(time).is_number());
        EXPECT_EQ(Value::time(time).as_time(), time);
    }
    EXPECT_EQ(Value::number(-0.0), Value::number(0));
    EXPECT_FALSE(Value::number(-1e308).is_time());
    EXPECT_TRUE(std::isnan(Value().as_number()));
}

TEST(Terms, KeepWhatIsInUseThroughCollection) {
    Heap heap;
    Terms terms(heap);
    const auto make = [&](int n) {
        const std::array items{terms.make_text("word " + std::to_string(n)), Value::number(n)};
        return terms.make(TermKind::List, items);
    };
    std::vector<Value> made;
    for (int n = 0; n < 1000; ++n) made.push_back(make(n));
    const uint32_t before = terms.footprint();
    for (int n = 0; n < 1000; n += 10) terms.keep(made[n]);
    terms.sweep();

    EXPECT_LT(terms.footprint(), before / 9);
    for (int n = 0; n < 1000; n += 10) {
        EXPECT_EQ(terms.text(terms.items(made[n])[0]), "word " + std::to_string(n));
        EXPECT_EQ(make(n), made[n]);
    }
}

TEST(Table, BehavesAsAnOrderedMap) {
    Heap heap;
    Table<int> table(heap);
    std::map<Id, std::vector<Value>> model;
    Random dice;
    for (int i = 0; i < 20'000; ++i) {
        const Id relation = dice.below(3);
        const Value key = Value::number(dice.below(40));
        std::vector<Value>& keys = model[relation];
        const bool present = std::ranges::count(keys, key) > 0;
        ASSERT_EQ(table.find(relation, key) != kNone, present);
        if (present) {
            table.erase(table.find(relation, key));
            std::erase(keys, key);
        } else {
            table.find_or_add(relation, key);
            keys.push_back(key);
        }
        std::vector<Value> listed;
        for (Id row = table.first(relation); row != kNone; row = table[row].next)
            listed.push_back(table[row].key);
        ASSERT_EQ(listed, keys);
    }
}

TEST(Alarms, AlwaysKnowTheEarliest) {
    Heap heap;
    Alarms alarms(heap);
    std::vector<Time> model(50, kNever);
    Random dice;
    for (int i = 0; i < 20'000; ++i) {
        const Id mind = dice.below(50);
        model[mind] = dice.below(4) == 0 ? kNever : dice.below(1000);
        alarms.set(mind, model[mind]);
        const Time earliest = std::ranges::min(model);
        ASSERT_EQ(alarms.earliest(), earliest);
        if (i % 5 == 0 && earliest != kNever) {
            ASSERT_EQ(std::exchange(model[alarms.take_earliest()], kNever), earliest);
        }
    }
}

TEST(Drift, CrossesAtExactlyTheMicrosecondThatItNames) {
    Random dice;
    for (int i = 0; i < 5000; ++i) {
        const Drifting drifting{i % 2 != 0, dice.fraction() * 10, 1000, dice.fraction() * 10,
                                0.01 + dice.fraction() * 20};
        const double level = i % 10 < 2 ? drifting.target : dice.fraction() * 10;
        const auto side = [&](Time time) { return drifting.at(time) <=> level; };
        const Time crossing = drifting.crossing(level, 5000);
        if (crossing == kNever) {
            ASSERT_TRUE(side(5000) == side(kLongestTime)) << i;
        } else {
            ASSERT_TRUE(side(5000) == side(crossing - 1) && side(5000) != side(crossing)) << i;
        }
    }
}

}  // namespace
}  // namespace gr
