// A behaviour tree as a game that cares for speed would write it: one tree of 54 nodes with
// virtual calls, shared by all agents, with no blackboard and each agent's state in a small struct.
#include <functional>

#include "guards/crowd.h"

namespace bench::guards {
namespace {

enum class Status : uint8_t { Failure, Success, Running };

constexpr uint8_t kNone = 0xff;

struct Agent {
    Variables variables;
    uint32_t index = 0;
    uint32_t action_ends_at = 0;
    uint8_t running_action = kNone;
    uint8_t running_branch = kNone;
    std::array<uint8_t, kActivities> cursors{};  // One for each Sequence.
};

class Node {
public:
    virtual ~Node() = default;
    virtual Status tick(Agent& agent, uint32_t now) const = 0;
    /// Makes a running node forget its progress.
    virtual void halt(Agent& /*agent*/) const {}
};

using Children = std::vector<std::unique_ptr<Node>>;

template <class Relation>
class Compare final : public Node {
public:
    Compare(uint32_t variable, uint8_t limit) : variable_(variable), limit_(limit) {}

    Status tick(Agent& agent, uint32_t /*now*/) const override {
        return Relation()(agent.variables[variable_], limit_) ? Status::Success : Status::Failure;
    }

private:
    uint32_t variable_;
    uint8_t limit_;
};

class Action final : public Node {
public:
    Action(Ledger& ledger, uint32_t activity, uint32_t part)
        : ledger_(ledger),
          activity_(activity),
          part_(part),
          id_(static_cast<uint8_t>(activity * kParts + part)) {}

    Status tick(Agent& agent, uint32_t now) const override {
        if (agent.running_action != id_) {
            agent.running_action = id_;
            agent.action_ends_at = now + duration(agent.index, activity_, part_);
            ledger_.record_start(agent.index, now, activity_, part_);
        }
        if (now < agent.action_ends_at) return Status::Running;
        agent.running_action = kNone;
        return Status::Success;
    }

    void halt(Agent& agent) const override {
        if (agent.running_action == id_) agent.running_action = kNone;
    }

private:
    Ledger& ledger_;
    uint32_t activity_;
    uint32_t part_;
    uint8_t id_;
};

/// Runs its children in order, carrying on from the one that was running.
class Sequence final : public Node {
public:
    Sequence(uint32_t slot, Children children) : slot_(slot), children_(std::move(children)) {}

    Status tick(Agent& agent, uint32_t now) const override {
        uint8_t& cursor = agent.cursors[slot_];
        Status status = children_[cursor]->tick(agent, now);
        while (status == Status::Success && ++cursor < children_.size()) {
            status = children_[cursor]->tick(agent, now);
        }
        if (status != Status::Running) cursor = 0;
        return status;
    }

    void halt(Agent& agent) const override {
        children_[agent.cursors[slot_]]->halt(agent);
        agent.cursors[slot_] = 0;
    }

private:
    uint32_t slot_;
    Children children_;
};

/// Runs its children in order, from the first on every tick. Only the last may keep running.
class ReactiveSequence final : public Node {
public:
    explicit ReactiveSequence(Children children) : children_(std::move(children)) {}

    Status tick(Agent& agent, uint32_t now) const override {
        for (const auto& child : children_) {
            const Status status = child->tick(agent, now);
            if (status != Status::Success) return status;
        }
        return Status::Success;
    }

    void halt(Agent& agent) const override { children_.back()->halt(agent); }

private:
    Children children_;
};

/// Runs the first child that does not fail, and halts any other that was running.
class ReactiveFallback final : public Node {
public:
    explicit ReactiveFallback(Children children) : children_(std::move(children)) {}

    Status tick(Agent& agent, uint32_t now) const override {
        uint8_t branch = 0;
        for (const auto& child : children_) {
            const Status status = child->tick(agent, now);
            if (status != Status::Failure) {
                if (branch != agent.running_branch) halt(agent);
                agent.running_branch = status == Status::Running ? branch : kNone;
                return status;
            }
            ++branch;
        }
        halt(agent);
        return Status::Failure;
    }

    void halt(Agent& agent) const override {
        if (agent.running_branch != kNone) children_[agent.running_branch]->halt(agent);
        agent.running_branch = kNone;
    }

private:
    Children children_;
};

std::unique_ptr<Node> make_routine(Ledger& ledger, uint32_t activity) {
    Children actions;
    for (uint32_t part = 0; part < kParts; ++part) {
        actions.push_back(std::make_unique<Action>(ledger, activity, part));
    }
    return std::make_unique<Sequence>(activity, std::move(actions));
}

std::unique_ptr<Node> make_tree(Ledger& ledger) {
    Children branches;
    for (uint32_t activity = 0; activity < kIdle; ++activity) {
        Children steps;
        steps.push_back(std::make_unique<Compare<std::greater_equal<>>>(activity, kHigh));
        steps.push_back(std::make_unique<Compare<std::less<>>>(partner_of(activity), kLow));
        steps.push_back(make_routine(ledger, activity));
        branches.push_back(std::make_unique<ReactiveSequence>(std::move(steps)));
    }
    branches.push_back(make_routine(ledger, kIdle));
    return std::make_unique<ReactiveFallback>(std::move(branches));
}

class SharedTreeCrowd final : public Crowd {
public:
    explicit SharedTreeCrowd(Ledger& ledger) : root_(make_tree(ledger)) {}

    void create(std::span<const Variables> first_values) override {
        agents_.reserve(first_values.size());
        for (const Variables& variables : first_values) {
            agents_.push_back({variables, static_cast<uint32_t>(agents_.size())});
        }
    }

    void advance(uint32_t tick, std::span<const Write> writes) override {
        for (const Write& write : writes) {
            agents_[write.agent].variables[write.variable] = write.value;
        }
        for (Agent& agent : agents_) {
            // A tree that finishes starts again at once, so that no tick is lost.
            if (root_->tick(agent, tick) != Status::Running) root_->tick(agent, tick);
        }
    }

private:
    std::unique_ptr<Node> root_;
    std::vector<Agent> agents_;
};

}  // namespace

std::unique_ptr<Crowd> make_shared_tree_crowd(Ledger& ledger) {
    return std::make_unique<SharedTreeCrowd>(ledger);
}

}  // namespace bench::guards
