#include "studio/shows/match_show.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "soccer/refereeing.h"
#include "studio/shows/match_pictures.h"
#include "studio/shows/match_reel.h"
#include "studio/shows/production_show.h"
#include "studio/shows/reloads.h"

namespace greenroom::studio {
namespace {

class MatchShow final : public ProductionShow, private MatchAudience {
public:
    MatchShow(tools::Production production, std::vector<tools::Problem> warnings,
              tools::Teams teams, uint64_t seed, House house)
        : ProductionShow(std::move(production), std::move(warnings), house),
          teams_(std::move(teams)),
          seed_(seed) {
        begin();
    }

    bool has_ended() const override { return reel_->match().is_over(); }
    uint64_t set_revision() const override { return 0; }

    Json describe_set() override {
        Json set = picture_pitch(playbill());
        set["title"] = title();
        set["source"] = "practice";
        return set;
    }

    Json describe_frame(const View& view) override {
        const soccer::Match& match = reel_->match();
        return picture_match(tools::sketch_match(match.home(), &match.truth()), view);
    }

    void serve(Api& api) override {
        for (const char* name : kCallsOfTheStage) {
            api.on(name, [](const Request& /*request*/) -> Json {
                throw Rejection("a match can be changed only by editing its team");
            });
        }
    }

private:
    Reel& reel() const override { return *reel_; }
    bool plays_the_latest_edition() const override { return reel_->program() == teams_.home; }

    void start_a_reel(std::optional<uint64_t> seed) override {
        seed_ = seed.value_or(seed_);
        reel_ = std::make_unique<MatchReel>(teams_, seed_, static_cast<MatchAudience&>(*this));
    }

    bool read_edition(tools::Production& edited, std::vector<tools::Problem>& problems) override {
        tools::TeamSheet sheet = tools::read_team(edited);
        problems = std::move(sheet.problems);
        if (sheet.program) teams_.home = sheet.program;
        return sheet.program != nullptr;
    }

    void reload() override {
        count_a_change();
        reel_->reload(teams_.home);
    }

    // What a mind does at the very start of a step can be seen only once the cycle has been played.
    void on_output(const gr_output& output) override {
        gr_output told = output;
        told.time = now();
        tell(told);
    }

    void on_call(std::string_view word) override {
        if (spectators().empty()) return;
        tell(now(), tools::kReferee, tools::words_of_referee(word, soccer::MatchOptions().side));
    }

    void on_reload() override {
        for (Spectator* each : spectators()) tell_of_reload(reel_->cast(), now(), *each);
    }

    tools::Teams teams_;  ///< The latest that were sound.
    uint64_t seed_;
    std::unique_ptr<MatchReel> reel_;
};

}  // namespace

std::unique_ptr<Show> open_match(tools::Production production, const tools::Fixture& fixture,
                                 uint64_t seed, House house, tools::Console& console) {
    std::optional<tools::Teams> teams = tools::read_teams(production, fixture, console);
    if (!teams) return nullptr;
    std::vector<tools::Problem> warnings = production.problems();
    return std::make_unique<MatchShow>(std::move(production), std::move(warnings),
                                       std::move(*teams), seed, house);
}

}  // namespace greenroom::studio
