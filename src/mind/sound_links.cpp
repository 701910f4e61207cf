// Whether a mind's lists agree with each other and with its flags.
#include <cmath>
#include "base/limits.h"
#include "mind/soundness.h"

namespace gr {
namespace {

// Handlers, runs and orphans are added even when the tree is full or at its deepest.
constexpr uint32_t kMostNodes = 4 * limits::kNodes;
constexpr uint32_t kDeepest = limits::kTreeDepth + 3;

// A time that a timer, a clock or a cooldown can have, with room to add to it.
bool is_near(int64_t time) { return time >= -4 * kLongestTime && time <= 4 * kLongestTime; }

class LinkChecker {
public:
    explicit LinkChecker(const Mind& mind) : mind_(mind), seen_(mind.nodes.heap()) {
        seen_.grow_to(mind.nodes.size());
    }

    bool tree() {
        uint32_t count = 0;
        if (!children_of(kNoNode, count) || count != mind_.node_count) return false;
        for (NodeId id = mind_.free_nodes; id != kNoNode; id = mind_.nodes[id].next_sibling) {
            if (!first_sight(id, kInPool) || mind_.nodes[id].phase != Phase::Free) return false;
            ++count;
        }
        return count == mind_.nodes.size();
    }

    bool queue() {
        for (NodeId id = mind_.first_ready; id != kNoNode; id = mind_.nodes[id].next_ready) {
            if (!is_node(id) || !first_sight(id, Node::InQueue)) return false;
        }
        return true;
    }

    bool timers(const Agenda& agenda) {
        Time alarm = kNever;
        for (const Timer& timer : agenda.timers) {
            if (!is_node(timer.node) || !is_near(timer.due) || timer.kind > Timer::Kind::Thought)
                return false;
            const Node& node = mind_.nodes[timer.node];
            if (!node.is_live() || !node.has(Node::HasTimers) ||
                !first_sight(timer.node, kHasTimer << static_cast<int>(timer.kind)) ||
                (timer.kind == Timer::Kind::Restart) != (node.phase == Phase::Resting) ||
                (timer.paused && timer.kind != Timer::Kind::Duration)) {
                return false;
            }
            if (!timer.paused) alarm = std::min(alarm, timer.due);
        }
        return alarm == agenda.alarm;
    }

    bool notes(const Agenda& agenda) {
        Array<uint32_t> holders(seen_.heap());
        holders.grow_to(agenda.sensors.id_limit());
        for (const Note& note : agenda.notes) {
            if (!is_node(note.node) || note.kind > Note::Kind::Began ||
                (note.kind != Note::Kind::Dice && !is_near(note.number)) ||
                (!mind_.nodes[note.node].is_live() && note.kind != Note::Kind::Reason)) {
                return false;
            }
            seen_[note.node] |= Node::HasNotes;
            if (!note.holds_sensor()) continue;
            if (note.id >= holders.size() || agenda.sensors[note.id].relation == kNone)
                return false;
            ++holders[note.id];
        }
        bool sound = agenda.sensors.size() <= limits::kSensors;
        agenda.sensors.for_each(
            [&](Id row) { sound &= agenda.sensors[row].payload.holders == holders[row]; });
        agenda.memos.for_each([&](Id row) { sound &= is_near(agenda.memos[row].payload); });
        return sound;
    }

    bool actions(const Agenda& agenda) {
        const auto is_running = [&](Ticket ticket) {
            return std::ranges::any_of(mind_.nodes, [&](const Node& node) {
                return node.phase == Phase::Acting && node.ticket() == ticket;
            });
        };
        const auto waits = [&](NodeId id) { return is_node(id) && first_sight(id, kWaiting); };
        return agenda.nearly_done.size() <= kMostNodes && agenda.raised.size() <= limits::kQueued &&
               std::ranges::all_of(agenda.nearly_done, is_running) &&
               std::ranges::all_of(agenda.waiting, waits);
    }

    bool standings(const Agenda& agenda) {
        return std::ranges::all_of(agenda.standings, [&](const Standing& each) {
            const auto is_its_own = [&](const Standing::Run& run) {
                return is_near(run.ready_at) &&
                       (run.node == kNoNode ||
                        (is_node(run.node) && mind_.nodes[run.node].parent == each.contest &&
                         first_sight(run.node, kCompeting)));
            };
            return is_node(each.contest) && mind_.nodes[each.contest].kind == StepKind::Compete &&
                   mind_.nodes[each.contest].phase == Phase::Running && is_near(each.back_at) &&
                   is_near(each.level.since) && is_its_own(each.main) &&
                   is_its_own(each.when_losing);
        });
    }

    bool thoughts(const Thoughts& thoughts) const {
        const auto is_sound = [&](const Thought& each) {
            return is_node(each.node) && mind_.nodes[each.node].kind == StepKind::Action &&
                   each.work_limit <= limits::kThought && each.work <= 2 * limits::kThought;
        };
        return thoughts.spent <= 4 * limits::kThought &&
               std::ranges::all_of(thoughts.unfinished, is_sound);
    }

    bool flags() const {
        constexpr uint32_t kListed = Node::InQueue | Node::HasNotes;
        for (uint32_t id = 0; id < mind_.nodes.size(); ++id) {
            const Node& node = mind_.nodes[id];
            const bool waits = node.has(Node::Displaced) || node.phase == Phase::Queued;
            if ((node.flags & kListed) != (seen_[id] & kListed) ||
                waits != ((seen_[id] & kWaiting) != 0) ||
                (node.has(Node::HasTimers) && !mind_.agenda) || node.flags >= Node::Outdated ||
                node.has(Node::Closing)) {
                return false;
            }
        }
        return true;
    }

private:
    // Marks, beside the flags that say that a node is in a list.
    static constexpr uint32_t kCompeting = 1U << 24;
    static constexpr uint32_t kInPool = 1U << 25;
    static constexpr uint32_t kWaiting = 1U << 26;
    static constexpr uint32_t kHasTimer = 1U << 27;

    bool is_node(NodeId id) const {
        return id < mind_.nodes.size() && mind_.nodes[id].phase != Phase::Free;
    }
    bool first_sight(NodeId id, uint32_t mark) {
        return id < seen_.size() && (std::exchange(seen_[id], seen_[id] | mark) & mark) == 0;
    }

    bool children_of(NodeId parent, uint32_t& count) {
        const uint32_t depth = parent == kNoNode ? 0 : mind_.nodes[parent].depth + 1U;
        for (NodeId id = parent == kNoNode ? mind_.first_root : mind_.nodes[parent].first_child;
             id != kNoNode; id = mind_.nodes[id].next_sibling) {
            if (!is_node(id) || !first_sight(id, kInPool)) return false;
            const Node& node = mind_.nodes[id];
            if (node.parent != parent || node.depth != depth || depth > kDeepest ||
                node.phase > Phase::Ending || node.outcome > Outcome::Restarted ||
                node.kind > StepKind::Reaction || !children_of(id, ++count)) {
                return false;
            }
        }
        return true;
    }

    const Mind& mind_;
    Array<uint32_t> seen_;
};

}  // namespace

std::string_view check_links(const Mind& mind, Time now) {
    if (mind.now < 0 || mind.now > now) return "its time";
    if (mind.nodes.size() > kMostNodes) return "its size";
    LinkChecker check(mind);
    if (!check.tree()) return "its goal tree";
    if (!check.queue()) return "its queue";
    if (const Agenda* agenda = mind.agenda.get()) {
        if (!check.timers(*agenda)) return "its timers";
        if (!check.notes(*agenda)) return "its notes";
        if (!check.actions(*agenda)) return "its actions";
        if (!check.standings(*agenda)) return "its contests";
    }
    if (mind.thoughts && !check.thoughts(*mind.thoughts.get())) return "its thoughts";
    if (mind.knowledge) {
        const Facts& facts = mind.knowledge->facts;
        bool sound = facts.size() <= limits::kFacts;
        const auto last_rank = static_cast<double>(facts.last_rank);
        sound &= facts.last_rank <= kLongestTime;
        facts.for_each([&](Id row) {
            sound &=
                is_near(facts[row].since) && !(std::fabs(facts[row].basis.as_number()) > last_rank);
        });
        if (!sound) return "its beliefs";
    }
    return check.flags() ? "" : "its flags";
}

}  // namespace gr
