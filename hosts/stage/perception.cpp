// Who notices what, and the events that tell them.
#include <algorithm>
#include <utility>

#include "stage/stage.h"

namespace greenroom::stage {
namespace {

bool is_within(double range, const Figure& one, const Figure& other) {
    return distance(one.pose.position, other.pose.position) <= range;
}

}  // namespace

bool Stage::has_senses(Index who) const {
    return appearances_.is_in_use() && company_.member(who).has_mind && !world_[who].is_off;
}

// Otherwise the stage decides: for a director, for a player, and for whoever is in the wings.
bool Stage::is_told_by_senses(Index mind, Index who) const {
    return has_senses(mind) && !company_.member(who).is_bodiless();
}

bool Stage::can_see(Index onlooker, Index who) const {
    if (onlooker == who) return true;
    if (world_[who].is_off) return false;
    if (world_[onlooker].is_off) return company_.member(onlooker).is_bodiless();
    if (is_told_by_senses(onlooker, who)) return appearances_.is_watching(onlooker, who);
    return is_within(layout_.physics.noticing_distance, world_[onlooker], world_[who]);
}

// A voice from the wings has no position, and so carries everywhere, as a narrator's does.
bool Stage::can_hear(Index listener, Index speaker) const {
    if (listener == speaker) return true;
    // Those in the wings have cues to listen for.
    if (world_[listener].is_off || world_[speaker].is_off) return true;
    if (is_told_by_senses(listener, speaker)) return appearances_.is_hearing(listener, speaker);
    return is_in_earshot(listener, speaker);
}

bool Stage::is_in_earshot(Index listener, Index speaker) const {
    return world_[listener].is_off || world_[speaker].is_off ||
           is_within(layout_.physics.hearing_distance, world_[listener], world_[speaker]);
}

// All who might perceive it, and some others.
std::vector<Index> Stage::minds_near(Index who) const {
    const Physics& physics = layout_.physics;
    const Vec here = world_[who].pose.position;
    std::vector<Index> near = world_.bodies_near(
        Bounds::round(here, here, std::max(physics.noticing_distance, physics.hearing_distance)));
    near.insert(near.end(), company_.directors().begin(), company_.directors().end());
    if (appearances_.is_in_use()) {
        const std::vector<Index> onlookers = appearances_.onlookers_of(who);
        near.insert(near.end(), onlookers.begin(), onlookers.end());
    }
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return near;
}

// With no test, it gives them all.
std::vector<Index> Stage::minds_that(Perceives perceives, Index who) const {
    std::vector<Index> minds = perceives == nullptr || world_[who].is_off
                                   ? std::vector(company_.minds().begin(), company_.minds().end())
                                   : minds_near(who);
    std::erase_if(minds, [&](Index mind) {
        return !company_.member(mind).has_mind || !world_[mind].present ||
               (perceives != nullptr && !(this->*perceives)(mind, who));
    });
    return minds;
}

void Stage::post(const char* event, Index who, Value what, std::vector<Index> minds) {
    Term term = event_named(company_.program(), event, {Value::of_member(who), std::move(what)});
    if (term.name != 0) notices_.push_back({std::move(term), std::move(minds)});
}

void Stage::post(const News& news) {
    Term event = event_for(company_.program(), news);
    if (event.name == 0) return;
    std::vector<Index> minds;
    if (news.kind != News::Kind::Failed) {
        minds = minds_that(&Stage::can_see, news.who);
        std::erase(minds, news.who);
    } else if (const Index bumped = news.act.target; company_.member(bumped).has_mind) {
        if (!is_told_by_senses(bumped, news.who) || can_see(bumped, news.who)) minds = {bumped};
    }
    notices_.push_back({std::move(event), std::move(minds)});
}

// By region, and then by body.
std::vector<Stage::Occupant> Stage::find_occupants() const {
    std::vector<Occupant> inside;
    for (const Index region : company_.regions()) {
        const Member& member = layout_.members[region];
        if (!world_[region].present) continue;
        const Vec reach = member.area->reach;
        std::vector<Index> bodies = world_.bodies_near(
            Bounds::round(member.pose.position, member.pose.position, std::max(reach.x, reach.y)));
        std::ranges::sort(bodies);
        for (const Index who : bodies) {
            if (world_[who].is_on_stage() && member.contains(world_[who].pose.position))
                inside.push_back({who, region});
        }
    }
    return inside;
}

// Leaving is told first, so a body that steps from one region to the next is never in both.
void Stage::note_crossings() {
    std::vector<Occupant> inside = find_occupants();
    if (inside == occupants_) return;
    const Perceives perceives = appearances_.is_in_use() ? &Stage::can_see : nullptr;
    const auto tell = [&](const std::vector<Occupant>& these, std::vector<Occupant> but,
                          const char* event, Happening::Kind kind) {
        std::ranges::sort(but, {}, &Occupant::fields);
        for (const Occupant& each : these) {
            if (std::ranges::binary_search(but, each.fields(), {}, &Occupant::fields)) continue;
            post(event, each.who, Value::of_member(each.region), minds_that(perceives, each.who));
            audience_.on_happening({kind, each.who, each.region});
        }
    };
    tell(occupants_, inside, "left", Happening::Kind::Leaves);
    tell(inside, occupants_, "entered", Happening::Kind::Enters);
    occupants_ = std::move(inside);
}

void Stage::deliver_notices() {
    for (const Notice& notice : std::exchange(notices_, {})) {
        const gr_parameter& subject =
            gr_find_declaration(company_.program(), notice.event.name)->parameters[0];
        if (!company_.is_of_type(notice.event.arguments[0].who, subject.type_name)) continue;
        Loan loan(company_);
        const gr_term lent = loan.of(notice.event);
        for (const Index mind : notice.minds) {
            if (!world_[mind].present) continue;
            gr_notify(company_.cast(), company_.entity(mind), lent, world_.now());
            audience_.on_notice(mind, notice.event);
        }
    }
}

}  // namespace greenroom::stage
