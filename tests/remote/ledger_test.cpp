// The orders of events that a real broker would give only by chance.
#include "remote/ledger.h"

#include <gtest/gtest.h>

#include "greenroom/greenroom.hpp"

namespace greenroom::remote {
namespace {

using namespace std::chrono_literals;
using Outcome = Ledger::Outcome;

class LedgerTest : public ::testing::Test {
protected:
    LedgerTest() {
        ledger.begin_epoch(1, false, now);
        ledger.due_letter(now);
        give(Kind::Ready, 0);
    }

    static std::string parcel(const char* modality, std::string_view data) {
        std::string body;
        append_parcel(body, {modality, bytes(data)});
        return body;
    }
    Outcome give(Kind kind, uint64_t round, uint64_t serial = 0, std::string body = {}) {
        return ledger.take({ledger.header(kind, round, serial), make_body(std::move(body))}, now);
    }
    Outcome give_checkpoint(uint64_t round, uint64_t serial) {
        return give(Kind::Saved, round, serial, write_checkpoint({1, serial, round, 1, 1, 0, 1}));
    }
    Letter send_orders(std::string_view data) {
        ledger.order(make_body(parcel("ear", data)), now);
        return ledger.due_letter(now).value();
    }
    void run_round(std::string_view data, std::string reply = {}) {
        EXPECT_EQ(give(Kind::Reply, send_orders(data).header.round, 0, std::move(reply)),
                  Outcome::Taken);
        ledger.take_reply();
    }

    Ledger::Time now;
    Ledger ledger{9, 1, {.beat = 1s, .checkpoint_every = 100s, .memory = 1000}, now};
};

TEST_F(LedgerTest, SendsAgainLessAndLessOften) {
    const Letter orders = send_orders("a");
    EXPECT_FALSE(ledger.due_letter(now));
    std::vector<int> resent_at;
    for (int second = 0; second < 30; ++second) {
        if (const auto again = ledger.overdue_letter(now + second * 1001ms)) {
            EXPECT_EQ(again->header, orders.header);
            resent_at.push_back(second);
        }
    }
    EXPECT_EQ(resent_at, (std::vector{1, 3, 7, 15, 23}));
    EXPECT_EQ(give(Kind::Reply, 1), Outcome::Taken);
    EXPECT_EQ(give(Kind::Reply, 1), Outcome::Stale);
    EXPECT_FALSE(ledger.overdue_letter(now + 1h));
}

TEST_F(LedgerTest, ReplaysWhatFollowsTheCheckpointWithItsAnswers) {
    run_round("a");
    now += 100s;
    const uint64_t serial = ledger.due_save(now).value().header.serial;
    run_round("b", parcel("legs", "walk") + parcel(GR_ANSWERS, "42"));
    ASSERT_EQ(give_checkpoint(1, serial), Outcome::Taken);
    send_orders("c");

    // The first takeover is cut short during its replay.
    for (const uint32_t epoch : {2, 3}) {
        ledger.begin_epoch(epoch, false, now);
        EXPECT_EQ(read_checkpoint(ledger.due_letter(now).value().bytes()).value().round, 1U);
        ASSERT_EQ(give(Kind::Ready, 1), Outcome::Taken);
        const Letter replay = ledger.due_letter(now).value();
        EXPECT_EQ(replay.header, (Header{Kind::Replay, 9, 1, epoch, 2}));
        EXPECT_EQ(replay.bytes().substr(1), parcel("ear", "b") + parcel(GR_ANSWERS, "42"));
    }
    EXPECT_EQ(give(Kind::Ready, 1), Outcome::Stale);
    EXPECT_EQ(give(Kind::Ready, 3), Outcome::Stale);
    ASSERT_EQ(give(Kind::Ready, 2), Outcome::Taken);
    EXPECT_EQ(ledger.due_letter(now).value().bytes(), parcel("ear", "c"));
}

TEST_F(LedgerTest, TakesNoCheckpointOfARoundWhoseReplyItLacks) {
    run_round("a");
    now += 100s;
    const uint64_t serial = ledger.due_save(now).value().header.serial;
    send_orders("b");
    EXPECT_EQ(give_checkpoint(2, serial), Outcome::Stale);
    give(Kind::Reply, 2);
    EXPECT_EQ(ledger.due_save(now + 1s).value().header.serial, serial);
    EXPECT_EQ(give_checkpoint(2, serial), Outcome::Taken);
}

TEST_F(LedgerTest, TakesNoCheckpointThatWasAskedForBeforeTheBrokerWasLost) {
    run_round("a");
    now += 100s;
    const uint64_t serial = ledger.due_save(now).value().header.serial;
    ledger.doubt_checkpoint();
    EXPECT_NE(ledger.due_save(now + 1s).value().header.serial, serial);
    EXPECT_EQ(give_checkpoint(1, serial), Outcome::Stale);
}

TEST_F(LedgerTest, HoldsOrdersBackAtTwiceItsMemory) {
    run_round(std::string(800, 'a'));
    EXPECT_FALSE(ledger.due_save(now));
    run_round(std::string(800, 'b'));
    const uint64_t serial = ledger.due_save(now).value().header.serial;
    run_round(std::string(800, 'c'));
    ledger.order(make_body(parcel("ear", "d")), now);
    EXPECT_TRUE(ledger.is_held_back());
    EXPECT_FALSE(ledger.due_letter(now));
    ASSERT_EQ(give_checkpoint(2, serial), Outcome::Taken);
    EXPECT_EQ(ledger.due_letter(now).value().header.round, 4U);
}

TEST_F(LedgerTest, ALateResultServesOnlyTheSameQuestionInTheSameRound) {
    const std::string result(1, GR_OK);
    ledger.ask("hash", now);
    const uint64_t first = ledger.due_letter(now).value().header.serial;
    ASSERT_EQ(give(Kind::Result, 0, first, result), Outcome::Taken);
    ledger.ask("hash", now);
    EXPECT_TRUE(ledger.has_result());

    send_orders("a");
    ledger.ask("hash", now);
    EXPECT_FALSE(ledger.has_result());
    EXPECT_FALSE(ledger.due_letter(now));
    give(Kind::Reply, 1);
    const Header second = ledger.due_letter(now).value().header;
    EXPECT_EQ(second.round, 1U);
    EXPECT_EQ(give(Kind::Result, 0, first, result), Outcome::Stale);
    EXPECT_EQ(give(Kind::Result, 1, second.serial, ""), Outcome::Malformed);
}

}  // namespace
}  // namespace greenroom::remote
