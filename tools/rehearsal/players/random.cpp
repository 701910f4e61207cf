// A stand-in who tries a little of everything.
#include "rehearsal/players/improviser.h"
#include "talking/speaker.h"

namespace greenroom::rehearsal {
namespace {

class RandomPlayer final : public Improviser {
public:
    // Each run has a temperament, or none would keep still for long enough to see a scene out.
    explicit RandomPlayer(const Casting& casting)
        : Improviser(casting),
          longest_pause_(repertoire().one_of<double>({3, 8, 20})),
          roaming_(repertoire().one_of<double>({0, 0.15, 0.35})),
          talking_(tools::has_talk(casting.programme.program)              ? 0.7
                   : gr_find_name(casting.programme.program, "heard") != 0 ? 0.2
                                                                           : 0) {}

private:
    void think() override {
        then_wait(repertoire().seconds(0.5, longest_pause_));
        if (repertoire().chance(roaming_)) {
            then_walk_to(repertoire().somewhere());
            return;
        }
        const stage::Index whom = repertoire().someone();
        const bool speaks = repertoire().chance(talking_);
        const bool is_far = whom != stage::kNobody && !stage().is_in_earshot(whom, me());
        if ((speaks && is_far) || repertoire().chance(2 * roaming_)) then_walk_up_to(whom, 2);
        if (speaks) {
            then_speak_to(whom);
            then_wait(repertoire().seconds(2, 6));
        } else {
            then_do_something(whom);
        }
    }

    size_t answer_to(const stage::Offer& offer) override {
        return 1 + repertoire().below(offer.options.size());
    }

    double longest_pause_;  ///< In seconds.
    // The odds of each thing that it does being a walk, and of the rest being speech.
    double roaming_;
    double talking_;
};

}  // namespace

std::unique_ptr<StandIn> cast_random(const Casting& casting) {
    return std::make_unique<RandomPlayer>(casting);
}

}  // namespace greenroom::rehearsal
