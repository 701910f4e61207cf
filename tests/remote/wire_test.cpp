#include "remote/wire.h"

#include <gmock/gmock.h>

#include "greenroom/greenroom.hpp"
#include "remote/lobby.h"

namespace greenroom::remote {
namespace {

using ::testing::ElementsAre;

struct Cut {
    Cut(const Letter& letter, size_t max_payload) {
        cut_into_frames("to", letter, max_payload,
                        [&](const std::string& subject, std::string_view frame) {
                            EXPECT_LE(frame.size(), max_payload);
                            subjects.push_back(subject);
                            frames.emplace_back(frame);
                            return true;
                        });
    }

    std::vector<std::string> subjects;
    std::vector<std::string> frames;
};

Letter orders_of(const std::vector<gr_parcel>& parcels) {
    return {{Kind::Orders, UINT64_MAX, 3, UINT32_MAX, UINT64_MAX, UINT64_MAX},
            make_body(pack_parcels({parcels.data(), parcels.size()}))};
}

std::optional<Letter> add_to(Assembler& assembler, const std::string& frame) {
    return assembler.add(read_frame(frame).value());
}

TEST(Wire, SmallParcelsGoFirstAndLargeOnesInChunks) {
    const std::string flood(9000, 'v');
    const Letter letter =
        orders_of({{"vision", bytes(flood)}, {"speech", bytes("hi")}, {"a b.*", {}}});
    const Cut cut(letter, 4096);
    EXPECT_THAT(cut.subjects,
                ElementsAre("to.3.orders.a%20b%2E%2A", "to.3.orders.speech", "to.3.orders.vision",
                            "to.3.orders.vision", "to.3.orders.vision"));
    Assembler assembler;
    std::optional<Letter> whole;
    for (const std::string& frame : cut.frames) {
        EXPECT_FALSE(whole);
        whole = add_to(assembler, frame);
    }
    ASSERT_TRUE(whole);
    EXPECT_EQ(whole->header, letter.header);
    const std::vector<gr_parcel> parcels = unpack_parcels(whole->bytes()).value();
    ASSERT_EQ(parcels.size(), 3U);
    EXPECT_STREQ(parcels[0].modality, "a b.*");
    EXPECT_EQ(view(parcels[2].bytes), flood);
}

TEST(Wire, ALetterWithNothingInItIsOneFrame) {
    const Cut cut(orders_of({}), 4096);
    ASSERT_THAT(cut.subjects, ElementsAre("to.3.orders"));
    Assembler assembler;
    EXPECT_EQ(add_to(assembler, cut.frames[0]).value().bytes(), "");
}

TEST(Wire, ALongModalityStillFitsInASubject) {
    const std::string name(5000, '.');
    for (const std::string& subject : Cut(orders_of({{name.c_str(), {}}}), 4096).subjects)
        EXPECT_LT(subject.size(), 512U);
}

TEST(Wire, AResendingFillsAGapEvenInChunksOfAnotherSize) {
    std::string flood;
    for (int i = 0; flood.size() < 30000; ++i) flood += std::to_string(i);
    const Letter letter = orders_of({{"vision", bytes(flood)}});
    Assembler assembler;
    Cut lossy(letter, 4096);
    lossy.frames.erase(lossy.frames.begin() + 3);
    for (const std::string& frame : lossy.frames) EXPECT_FALSE(add_to(assembler, frame));

    Cut again(letter, 7000);
    again.frames.erase(again.frames.begin());
    std::optional<Letter> whole;
    for (const std::string& frame : again.frames) whole = add_to(assembler, frame);
    EXPECT_EQ(whole.value().bytes(), letter.bytes());
}

TEST(Wire, AnyDamageToAFrameShows) {
    const std::string sound =
        Cut(orders_of({{"ear", bytes(std::string(90, 'x'))}}), 4096).frames[0];
    ASSERT_TRUE(read_frame(sound));
    for (size_t i = 0; i < sound.size(); ++i) {
        EXPECT_FALSE(read_frame(sound.substr(0, i))) << i;
        for (int bit = 0; bit < 8; ++bit) {
            std::string damaged = sound;
            damaged[i] = static_cast<char>(damaged[i] ^ 1 << bit);
            EXPECT_FALSE(read_frame(damaged)) << i;
        }
    }
}

TEST(Wire, AFrameWithAGoodChecksumMustStillMakeSense) {
    const auto is_read = [](char kind, uint64_t size, uint64_t offset, std::string_view chunk) {
        std::string rest(1, kind);
        append_word(rest, 1);
        for (const uint64_t number : std::initializer_list<uint64_t>{1, 1, 1, 0, size, offset})
            append_integer(rest, number);
        rest += chunk;
        std::string start{'G', kProtocol};
        append_word(start, checksum_of(rest));
        return read_frame(start + rest).has_value();
    };
    EXPECT_TRUE(is_read(0, 4, 2, "ab"));
    EXPECT_FALSE(is_read(0, 4, 3, "ab"));
    EXPECT_FALSE(is_read(0, 4, 5, ""));
    EXPECT_FALSE(is_read(16, 2, 0, "ab"));
    EXPECT_TRUE(is_read(0, kLargestBody, 0, "ab"));
    EXPECT_FALSE(is_read(0, kLargestBody + 1, 0, "ab"));
    EXPECT_FALSE(unpack_parcels("no end to the name"));
    EXPECT_FALSE(unpack_parcels(std::string_view("ear\0\5ab", 7)));
}

// If this has to change, workers and worlds of different releases can no longer say why they
// differ.
TEST(Wire, AHelloAndARefusalKeepTheirForm) {
    EXPECT_EQ(write_hello({.protocol = 1, .release = "0.1.0", .worker = 255, .name = "ann\n"}),
              "greenroom hello\nprotocol 1\nrelease 0.1.0\nworker 00000000000000ff\nname ann?\n");
    EXPECT_EQ(write_verdict({Verdict::Word::Refused, 1, {}, "too old"}),
              "greenroom refused\nrun 0000000000000001\nreason too old\n");
    const auto later = read_hello(
        "greenroom hello\nprotocol 7\nworker 00000000000000ff\ntroupes of another form\nnew 1\n");
    EXPECT_EQ(later.value().protocol, 7U);
}

TEST(Wire, TheLargestHelloFitsTheSmallestPayload) {
    const Hello hello{.worker = 1,
                      .name = std::string(1000, 'n'),
                      .fingerprint = 0,
                      .run = 1,
                      .is_leaving = true,
                      .malformed = UINT64_MAX,
                      .holdings = std::vector(1024, Holding{UINT32_MAX, UINT32_MAX, true})};
    const std::string text = write_hello(hello);
    EXPECT_LE(text.size(), kSmallestPayload);
    EXPECT_EQ(write_hello(read_hello(text).value()), text);
}

}  // namespace
}  // namespace greenroom::remote
