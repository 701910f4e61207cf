#include "stage/world.h"

#include <algorithm>
#include <cmath>

#include "stage/fields.h"

namespace greenroom::stage {
namespace {

// Beyond any length on a stage, and small enough that any time worked out from it fits.
constexpr double kLargestNumber = 1e12;

}  // namespace

World::World(Terrain terrain, Physics physics, std::vector<Figure> figures)
    : terrain_(std::move(terrain)), physics_(physics), figures_(std::move(figures)) {
    for (Figure& figure : figures_) figure.pose.position = terrain_.on_ground(figure.pose.position);
}

void World::begin(Index who, const Order& order, gr_time at) {
    Act& act = figures_[who].act(part_for(order.verb));
    const bool target_is_gone = order.target != kNobody && !figures_[order.target].present;
    if (target_is_gone || act.is_airborne(now_)) {
        const Failure failure = target_is_gone ? Failure::Gone : Failure::InMidAir;
        news_.push_back({News::Kind::Failed, who, {.ticket = order.ticket, .failure = failure}});
        return;
    }
    if (act.verb != Verb::None) finish(who, act, Failure::Interrupted);
    act = plan_act(surroundings(), who, order, at);
    news_.push_back({News::Kind::Began, who, act});
    report_if_nearly_done(who, act);
}

void World::cancel(Index who, gr_ticket ticket) {
    Figure& body = figures_[who];
    if (body.announced_jump == ticket) body.announced_jump = 0;
    for (Act& act : body.acts) {
        if (act.ticket != ticket) continue;
        act.ticket = 0;
        if (!act.is_airborne(now_)) act = {};
    }
}

void World::remove(Index who) {
    figures_[who].present = false;
    figures_[who].acts = {};
    for (Index watcher = 0; watcher < figures_.size(); ++watcher) {
        Act& eyes = figures_[watcher].act(Part::Eyes);
        if (eyes.target == who) finish(watcher, eyes, Failure::Gone);
    }
}

void World::enter(Index who, Vec position) {
    figures_[who].present = true;
    figures_[who].pose.position = terrain_.on_ground(position);
}

void World::replace(Terrain terrain, Physics physics, std::vector<Figure> figures) {
    terrain_ = std::move(terrain);
    physics_ = physics;
    figures_ = std::move(figures);
}

bool World::is_sound(size_t members) const {
    bool sound = figures_.size() == members;
    visit_numbers(*this, [&]<typename Number>(Number number) {
        if constexpr (std::is_same_v<Number, double>) sound &= std::abs(number) <= kLargestNumber;
        if constexpr (std::is_same_v<Number, gr_time>) sound &= is_sound_time(number);
    });
    for (const Figure& figure : figures_) {
        for (const Act& act : figure.acts) {
            sound &= act.target < members || act.target == kNobody;
            sound &= act.verb == Verb::None ? act.fields() == Act{}.fields()
                                            : &act == &figure.act(part_for(act.verb));
        }
    }
    return sound;
}

gr_time World::next_due() const {
    gr_time due = kNever;
    for (const Figure& figure : figures_) {
        for (const Act& act : figure.acts) {
            due = std::min({due, act.nearly_done, act.ends});
            if (act.touchdown > now_) due = std::min(due, act.touchdown);
        }
    }
    return due;
}

void World::advance_to(gr_time time) {
    const gr_time since = std::exchange(now_, time);
    for (Index who = 0; who < figures_.size(); ++who) {
        for (Act& act : figures_[who].acts) {
            if (act.verb != Verb::None) carry_on(who, act, since);
        }
    }
}

void World::carry_on(Index who, Act& act, gr_time since) {
    Pose& pose = figures_[who].pose;
    const Pose next = pose_during(surroundings(), act, pose);
    if (act.verb == Verb::Slide) {
        act.target = obstacle(surroundings(), who, pose.position, next.position);
        if (act.target != kNobody) {
            finish(who, act, Failure::Blocked);
            return;
        }
    }
    pose = next;
    if (since < act.touchdown && act.touchdown <= now_) {
        news_.push_back({News::Kind::Landed, who, act});
    }
    report_if_nearly_done(who, act);
    if (act.ends <= now_) finish(who, act, act.failure);
}

void World::report_if_nearly_done(Index who, Act& act) {
    if (act.nearly_done > now_) return;
    act.nearly_done = kNever;
    news_.push_back({News::Kind::NearlyDone, who, act});
}

void World::finish(Index who, Act& act, Failure failure) {
    const bool succeeded = failure == Failure::None;
    if (succeeded && act.verb == Verb::Jump) figures_[who].last_jump_ended = now_;
    act.failure = failure;
    news_.push_back({succeeded ? News::Kind::Done : News::Kind::Failed, who, act});
    act = {};
}

}  // namespace greenroom::stage
