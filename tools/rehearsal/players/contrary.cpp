// A stand-in who does what an author least expects.
#include <map>

#include "rehearsal/players/denial.h"
#include "rehearsal/players/improviser.h"
#include "talking/speaker.h"

namespace greenroom::rehearsal {
namespace {

class ContraryPlayer final : public Improviser {
public:
    explicit ContraryPlayer(const Casting& casting)
        : Improviser(casting),
          speaker_(casting.stage, casting.me),
          talks_(tools::has_talk(casting.programme.program)),
          // So that in some runs a scene is well under way before it is spoilt.
          calm_until_(casting.stage.now() + repertoire().seconds(0, 20)) {}

    void notice(const stage::Happening& happening) override {
        Improviser::notice(happening);
        if (happening.kind != stage::Happening::Kind::Speaks || happening.who == me() ||
            stage().now() < calm_until_ || !stage().is_in_earshot(me(), happening.who) ||
            repertoire().chance(0.4))
            return;
        break_off();
        react_to(happening.text, happening.who);
    }

private:
    void react_to(const std::string& line, stage::Index speaker) {
        calm_until_ = stage().now() + repertoire().seconds(4, 15);
        if (repertoire().chance(0.25)) {
            then_walk_off();
        } else if (talks_ && repertoire().chance(0.7)) {
            const double length =
                static_cast<double>(line.size()) / stage().world().physics().speaking_rate;
            then_wait(repertoire().seconds(length + 0.2, length + 1));
            then([this, line, speaker] { then_say(denial_of(line, speaker_, speaker), speaker); });
        } else {
            then_wait(repertoire().seconds(0.2, 0.6));
            then_say(kRefusal, speaker);
            if (repertoire().chance(0.5)) then_do_something(speaker);
        }
    }

    void think() override {
        then_wait(repertoire().seconds(3, 15));
        const stage::Index whom = repertoire().someone();
        if (repertoire().chance(0.15)) {
            then_walk_off();
            return;
        }
        // It stands too close, and leaves nobody time to finish responding.
        then_walk_up_to(whom, 1.1);
        for (size_t times = 1 + repertoire().below(4); times > 0; --times) {
            if (talks_ && repertoire().chance(0.7)) {
                then_speak_to(whom);
            } else {
                then_do_something(whom);
            }
            then_wait(repertoire().seconds(0.3, 3));
        }
    }

    // To the furthest corner, where it stays for a while.
    void then_walk_off() {
        const stage::Vec size = stage().world().terrain().size;
        const stage::Vec here = position_of(me());
        then_walk_to({here.x < size.x / 2 ? size.x : 0, here.y < size.y / 2 ? size.y : 0});
        then_wait(repertoire().seconds(5, 30));
        calm_until_ = stage().now() + repertoire().seconds(20, 40);
    }

    // Authors put first what they expect, so of those it has taken least, it takes the last.
    size_t answer_to(const stage::Offer& offer) override {
        if (repertoire().chance(0.35)) {
            if (repertoire().chance(0.5)) {
                break_off();
                then_walk_off();
            }
            return 0;
        }
        size_t least = 0;
        for (size_t i = 0; i < offer.options.size(); ++i) {
            if (taken_[offer.options[i]] <= taken_[offer.options[least]]) least = i;
        }
        ++taken_[offer.options[least]];
        return least + 1;
    }

    tools::Speaker speaker_;
    bool talks_;
    gr_time calm_until_;
    std::map<std::string, size_t> taken_;
};

}  // namespace

std::unique_ptr<StandIn> cast_contrary(const Casting& casting) {
    return std::make_unique<ContraryPlayer>(casting);
}

}  // namespace greenroom::rehearsal
