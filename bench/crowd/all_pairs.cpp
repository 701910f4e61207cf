// The four senses with no spatial index, and no memory: each person considers every other.
#include <algorithm>
#include <cmath>

#include "crowd/perception.h"
#include "crowd/sight.h"

namespace bench::crowd {
namespace {

// As std.senses declares them, from edge to edge.
constexpr double kVisionRange = 20;
constexpr double kHearingRange = 25;
constexpr double kSixthSenseRange = 1.5;
constexpr size_t kAttention = 32;

constexpr double kWidth = 2 * Person::kRadius;

class AllPairs final : public Perception {
public:
    /// With `lists_screens`, a line of sight is tested only against what is near the one who looks.
    explicit AllPairs(bool lists_screens) : lists_screens_(lists_screens) {}

    void create(const Town& town) override {
        town_ = &town;
        percepts_.resize(town.people().size());
    }

    void sense() override {
        for (uint32_t person = 0; person < percepts_.size(); ++person) {
            find_neighbours(person);
            attend(town_->people()[person], percepts_[person]);
        }
    }

    std::vector<Percept> percepts_of(uint32_t person) const override { return percepts_[person]; }

private:
    struct Neighbour {
        double gap = 0;
        Percept percept;
    };

    void find_neighbours(uint32_t person) {
        constexpr double kReach = kHearingRange + kWidth;
        const std::span people(town_->people());
        const Person own = people[person];
        neighbours_.clear();
        for (uint32_t other = 0; other < people.size(); ++other) {
            const double x = people[other].x - own.x;
            const double y = people[other].y - own.y;
            if (x * x + y * y > kReach * kReach || other == person) [[likely]] {
                continue;
            }
            neighbours_.push_back({std::sqrt(x * x + y * y) - kWidth, {other}});
        }
    }

    Screens screens_near(const Person& own) {
        constexpr double kReach = kVisionRange + 2 * kWidth;
        near_obstacles_.clear();
        for (const Box& box : town_->obstacles()) {
            const double x = std::max(box.low.x - own.x, own.x - box.high.x);
            const double y = std::max(box.low.y - own.y, own.y - box.high.y);
            if (std::max(x, y) <= kReach) near_obstacles_.push_back(box);
        }
        near_people_.clear();
        for (const Neighbour& neighbour : neighbours_) {
            if (neighbour.gap > kReach) continue;
            near_people_.push_back(town_->people()[neighbour.percept.person]);
        }
        return {near_obstacles_, near_people_};
    }

    void attend(const Person& own, std::vector<Percept>& percepts) {
        const Eye eye(own);
        const Screens screens =
            lists_screens_ ? screens_near(own) : Screens{town_->obstacles(), town_->people()};
        for (auto& [gap, percept] : neighbours_) {
            const Person& other = town_->people()[percept.person];
            const bool is_seen = gap <= kVisionRange && eye.sees(other, gap <= 0, screens);
            percept.senses = uint32_t{is_seen} << Vision | uint32_t{other.is_speaking} << Hearing |
                             uint32_t{gap <= 0} << Touch |
                             uint32_t{gap <= kSixthSenseRange} << SixthSense;
        }
        std::erase_if(neighbours_, [](const Neighbour& each) { return each.percept.senses == 0; });
        if (neighbours_.size() > kAttention) {
            std::ranges::sort(neighbours_, {}, &Neighbour::gap);
            neighbours_.resize(kAttention);
            std::ranges::sort(neighbours_, {},
                              [](const Neighbour& each) { return each.percept.person; });
        }
        percepts.clear();
        for (const Neighbour& neighbour : neighbours_) percepts.push_back(neighbour.percept);
    }

    bool lists_screens_;
    const Town* town_ = nullptr;
    std::vector<std::vector<Percept>> percepts_;
    std::vector<Neighbour> neighbours_;
    std::vector<Box> near_obstacles_;
    std::vector<Person> near_people_;
};

}  // namespace

std::unique_ptr<Perception> make_all_pairs() { return std::make_unique<AllPairs>(false); }
std::unique_ptr<Perception> make_near_lists() { return std::make_unique<AllPairs>(true); }

}  // namespace bench::crowd
