#include "studio/shows/stage_show.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "json.h"
#include "opening.h"
#include "playing/controls.h"
#include "stage_directions.h"
#include "studio/shows/production_show.h"
#include "studio/shows/reloads.h"
#include "studio/shows/stage_changes.h"
#include "studio/shows/stage_pictures.h"
#include "studio/shows/stage_talk.h"

namespace greenroom::studio {
namespace {

using stage::Index;

// A production owns its program only until the next edit, and the past needs it for longer.
std::shared_ptr<const Edition> edition_of(const tools::Production& production,
                                          stage::Layout layout) {
    return std::make_shared<const Edition>(Edition{production.copy_program(), std::move(layout)});
}

class StageShow final : public ProductionShow, private stage::Audience {
public:
    StageShow(tools::Production production, std::vector<tools::Problem> warnings,
              std::shared_ptr<const Edition> edition, const stage::Options& options, House house,
              tools::Agency* host)
        : ProductionShow(std::move(production), std::move(warnings), house),
          options_(options),
          host_(host),
          edition_(std::move(edition)) {
        begin();
    }

    bool has_ended() const override { return stage().has_ended() || trouble(); }

    std::optional<std::string> trouble() const override {
        const auto trouble = host_ != nullptr ? host_->trouble_with(reel_->cast()) : std::nullopt;
        return trouble ? std::optional(*trouble + "; go back a few seconds to carry on")
                       : std::nullopt;
    }

    // A snapshot fails once the minds are out of reach.
    void advance(gr_time until) override try {
        ProductionShow::advance(until);
    } catch (const std::runtime_error&) {
        if (!trouble()) throw;
    }

    uint64_t set_revision() const override { return set_revision_; }

    Json describe_set() override {
        Json set = picture_set(stage().company().program(), stage().layout(), stage().world());
        set["title"] = title();
        set["source"] = "stage";
        return set;
    }

    Json describe_frame(const View& view) override {
        Json frame = picture_frame(stage().layout(), stage().world(), view,
                                   [this](Index who, Json& figure) { embellish(who, figure); });
        for (const stage::Offer& offer : stage().offers())
            frame["offers"].push_back(
                picture_offer(offer, stage().layout(), playbill().narrator()));
        if (const auto& player = reel_->boards().player) frame["player"] = *player;
        return frame;
    }

    void serve(Api& api) override {
        api.on("take", [this](const Request& request) {
            return intervene(taking(request.optional_text("who")));
        });
        api.on("command", [this](const Request& request) {
            return intervene(commanding(request.text("line")));
        });
        api.on("cue",
               [this](const Request& request) { return intervene(cueing(request.text("line"))); });
        api.on("say", [this](const Request& request) {
            return intervene(saying(request.text("to"), request.text("text")));
        });
        api.on("draft",
               [this](const Request& request) { return describe_draft(stage(), request); });
        api.on("repertoire",
               [this](const Request& request) { return repertoire_of(request.text("who")); });
    }

private:
    stage::Stage& stage() const { return reel_->stage(); }
    const std::string& name_of(Index who) const { return stage().layout().members[who].name; }

    Reel& reel() const override { return *reel_; }
    bool plays_the_latest_edition() const override { return reel_->boards().edition == edition_; }

    void start_a_reel(std::optional<uint64_t> seed) override {
        options_.seed = seed.value_or(options_.seed);
        reel_ =
            std::make_unique<StageReel>(edition_, options_, static_cast<Audience&>(*this), host_);
    }

    bool read_edition(tools::Production& edited, std::vector<tools::Problem>& problems) override {
        tools::Opening opening = tools::set_the_stage(edited);
        problems = std::move(opening.problems);
        if (!opening.layout) return false;
        edition_ = edition_of(edited, std::move(*opening.layout));
        return true;
    }

    void reload() override {
        make(reloading(edition_));
        for (Spectator* each : spectators()) tell_of_reload(reel_->cast(), now(), *each);
    }

    void make(const Change& change) {
        count_a_change();
        reel_->make(change);
        on_played();
    }

    // A change that is refused must not cost the user the future.
    Json intervene(const Change& change) {
        if (now() < latest()) {
            reel_->rehearse([&](Boards& boards) {
                if (boards.edition != edition_) reloading(edition_)(boards);
                change(boards);
            });
            branch();
        }
        make(change);
        return nullptr;
    }

    void on_played() override {
        const auto present =
            std::ranges::count(stage().world().figures(), true, &stage::Figure::present);
        const std::pair set{reel_->boards().edition, present};
        if (std::exchange(set_, set) != set) ++set_revision_;
    }

    void embellish(Index who, Json& figure) {
        const gr_entity entity = stage().company().entity(who);
        for (const stage::Deed& deed : stage().deeds_of(who)) {
            const bool is_a_sound = deed.business == stage::Business::PlaySound;
            figure["deeds"].push_back(
                {{"name", gr_name_text(stage().company().program(), deed.action.name)},
                 {"label", is_a_sound ? deed.action.arguments[0].text : deed.label},
                 {"begins", tools::in_seconds(deed.begins)}});
        }
        add_shown_values(playbill(), entity, figure);
    }

    Json repertoire_of(const std::string& name) const {
        if (const auto objection = tools::objection_to_playing(name, stage().layout()))
            throw stage::Mistake(*objection);
        const tools::Controls controls(stage(), stage().layout().find(name));
        const gr_program* program = stage().company().program();
        Json actions = Json::array();
        for (const std::string_view action : controls.actions()) {
            const gr_declaration& declared =
                *gr_find_declaration(program, gr_find_name(program, std::string(action).c_str()));
            actions.push_back(
                {{"name", action},
                 {"parameters",
                  tools::json::parameters_of({declared.parameters, declared.parameter_count})}});
        }
        stage::Words goals = controls.goals();
        std::ranges::sort(goals);
        return {{"actions", std::move(actions)}, {"goals", goals}};
    }

    void on_output(const gr_output& output) override { tell(output); }

    void on_cue(const stage::Cue& cue) override {
        tell(cue.at, cue.who == stage::kNobody ? cue.value.text : name_of(cue.who),
             tools::sentence_for(cue));
    }

    void on_happening(const stage::Happening& happening) override {
        tell(stage().world().now(), name_of(happening.who),
             tools::sentence_for(happening, stage(), playbill().narrator()));
    }

    void on_warning(gr_place place, std::string_view message, std::string_view help) override {
        warn(tools::warning_at(place, message, help));
    }

    stage::Options options_;
    tools::Agency* host_;
    std::shared_ptr<const Edition> edition_;  ///< The latest that was sound.
    std::unique_ptr<StageReel> reel_;
    std::pair<std::shared_ptr<const Edition>, ptrdiff_t> set_;
    uint64_t set_revision_ = 0;
};

}  // namespace

std::unique_ptr<Show> open_stage(tools::Production production, const stage::Options& options,
                                 House house, tools::Agency* host, tools::Console& console) {
    tools::Opening opening = tools::set_the_stage(production);
    for (const tools::Problem& problem : opening.problems) console.complain(problem.rendered);
    if (!opening.layout) return nullptr;
    if (host != nullptr) host->wait_for_workers(production.program());
    auto edition = edition_of(production, std::move(*opening.layout));
    return std::make_unique<StageShow>(std::move(production), std::move(opening.problems),
                                       std::move(edition), options, house, host);
}

}  // namespace greenroom::studio
