// Recording a cast, and playing it back.
#include <gmock/gmock.h>

#include "engine/playback.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTicker =
    R"(event parcel(things: List of Vector, note: Text, due: Time, open: Boolean)
role Ticker(pace = 1s):
    var count = 0
    goal tick()
    to tick():
        repeat:
            wait pace
            count += 1
            say "tick {count}"
    whenever parcel(?a, ?b, ?c, ?d): say "{?a} {?b} {?c} {?d}"
)";

class Recordings : public testing::Test {
protected:
    void SetUp() override {
        const gr_recording_options options{sizeof options, greenroom::sink(recording)};
        ASSERT_EQ(gr_start_recording(cast, &options), GR_OK);
    }

    void run(int tenths) {
        while (tenths-- > 0) {
            for (const std::string& line : play.step(100 * kMs)) said.push_back(line);
        }
    }
    std::vector<Record> stop() {
        EXPECT_EQ(gr_stop_recording(cast), GR_OK);
        return split_records(recording);
    }
    static Lines bare(Lines lines) {
        for (std::string& line : lines)
            line = line.substr(line.find(' ') + 1, line.rfind(" #") - line.find(' ') - 1);
        return lines;
    }

    std::string recording;
    Play play{kTicker};
    gr_cast* cast = play.cast();
    gr_entity ann = play.spawn("Ticker", "ann");
    Lines said;
};

TEST_F(Recordings, HoldEveryKindOfCall) {
    const gr_argument pace{play.name("pace"), greenroom::time(300 * kMs)};
    gr_entity bob;
    EXPECT_NE(gr_spawn(cast, play.name("Ticker"), "bad", nullptr, 1, &bob), GR_OK);
    gr_spawn(cast, play.name("Ticker"), "bob", &pace, 1, &bob);
    gr_set_budget_share(cast, bob, 7);
    const std::array points{greenroom::vector({1, 2, 3})};
    gr_notify(cast, ann,
              play.term("parcel", {greenroom::list(points), greenroom::text("für dich"),
                                   greenroom::time(5), greenroom::boolean(true)}),
              GR_SECOND);
    const gr_value unchecked = greenroom::text(nullptr);
    gr_report(cast, ann, 99, GR_DONE, &unchecked, GR_NOW);
    run(15);

    std::string mind;
    gr_save_mind(cast, bob, {}, greenroom::sink(mind));
    gr_unload_mind(cast, bob);
    const std::string earlier = greenroom::save(cast);
    run(10);
    gr_load(cast, greenroom::bytes(earlier));
    gr_load_mind(cast, bob, greenroom::bytes(mind), nullptr);
    run(10);
    std::string edited = kTicker;
    play.reload(edited.replace(edited.find("tick {"), 4, "tock"));
    run(10);
    gr_despawn(cast, bob);

    Playback playback(stop());
    ASSERT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
    EXPECT_EQ(playback.lines.size(), said.size());
    EXPECT_EQ(bare(playback.lines), said);
    EXPECT_THAT(said.back(), HasSubstr("tock"));
    EXPECT_EQ(gr_hash(playback.cast()), gr_hash(cast));
}

TEST_F(Recordings, SeekToAnyMicrosecond) {
    run(350);
    Playback playback(stop(), gr_default_cast_options(), 25 * GR_SECOND);
    EXPECT_EQ(gr_now(playback.cast()), 20 * GR_SECOND);
    ASSERT_EQ(playback.play(22 * GR_SECOND - 1), GR_OK);
    EXPECT_EQ(gr_now(playback.cast()), 22 * GR_SECOND - 1);
    EXPECT_THAT(bare(playback.lines), ElementsAre("ann say tick 21"));
    ASSERT_EQ(playback.play(), GR_OK);
    EXPECT_EQ(gr_hash(playback.cast()), gr_hash(cast));
}

TEST_F(Recordings, LoseAtMostHalfASecondWhenCutShort) {
    run(74);
    Playback playback(split_records(recording));
    ASSERT_EQ(playback.play(), GR_OK);
    EXPECT_EQ(gr_now(playback.cast()), 7 * GR_SECOND);

    const std::string_view last = split_records(recording).back().bytes;
    for (size_t size = 0; size < last.size(); ++size) {
        gr_record_info info;
        EXPECT_EQ(gr_inspect_record(greenroom::bytes(last.substr(0, size)), &info, nullptr),
                  GR_BAD_DATA);
        EXPECT_GT(info.size, size);
    }
    stop();
}

TEST_F(Recordings, SayWhenAReplayHasDiverged) {
    run(30);
    Playback playback(stop());
    playback.play(GR_SECOND + 1);
    const gr_value many = number(50);
    gr_set_variable(playback.cast(), ann, play.term("count"), &many, GR_NOW);
    EXPECT_EQ(playback.play(), GR_DIVERGED);
    EXPECT_THAT(gr_last_error(playback.cast()),
                HasSubstr("by 1.5s: its hash is not the one recorded"));
    EXPECT_EQ(playback.play(), GR_DIVERGED);
    EXPECT_EQ(gr_destroy_cast(playback.cast()), GR_BAD_ARGUMENT);
}

TEST_F(Recordings, NoticeAMissingOrDamagedRecord) {
    run(30);
    std::vector<Record> records = stop();
    std::string damaged(records[3].bytes);
    damaged[damaged.size() / 2] ^= 1;
    records[3].bytes = damaged;
    Playback with_damage(records);
    EXPECT_EQ(with_damage.play(), GR_BAD_DATA);
    records.erase(records.begin() + 3);
    EXPECT_EQ(Playback(records).play(), GR_DIVERGED);
    std::swap(records[0], records[1]);
    EXPECT_THROW(Playback{records}, std::runtime_error);
}

TEST_F(Recordings, EndWhenTheSinkFailsAndLetTheGameGoOn) {
    EXPECT_EQ(gr_start_recording(cast, nullptr), GR_WRONG_STATE);
    stop();
    EXPECT_EQ(gr_stop_recording(cast), GR_WRONG_STATE);
    int room = 3;
    const auto fills_up = [](void* user, gr_bytes /*record*/) {
        return --*static_cast<int*>(user) >= 0;
    };
    const gr_recording_options options{sizeof options, {fills_up, &room}};
    ASSERT_EQ(gr_start_recording(cast, &options), GR_OK);
    run(30);
    EXPECT_EQ(said.size(), 3U);
    EXPECT_EQ(room, -1);
    EXPECT_EQ(gr_stop_recording(cast), GR_WRITE_FAILED);
    EXPECT_EQ(gr_start_recording(cast, &options), GR_WRITE_FAILED);
}

}  // namespace
}  // namespace engine_test
