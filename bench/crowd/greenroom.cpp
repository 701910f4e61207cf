// Hosts crowd.role: each step it says where everyone is, steps the cast, and reads every output.
#include <array>

#include "crowd/perception.h"
#include "embedded/crowd_role.h"
#include "hosting.h"

namespace bench::crowd {
namespace {

constexpr std::array<const char*, SenseCount> kSenseNames{"vision", "hearing", "touch",
                                                          "sixth_sense"};

class GreenroomPerception final : public Perception {
public:
    explicit GreenroomPerception(SendOnTour send = {}) : send_(std::move(send)) {}

    void create(const Town& town) override {
        town_ = &town;
        cast_ = greenroom::make_cast(program_.get());
        if (send_) send_(cast());
        for (size_t i = 0; i < SenseCount; ++i) senses_[i] = name(kSenseNames[i]);
        set_scenery();
        appearances_.resize(town.people().size());
        const gr_name citizen = name("Citizen");
        for (uint32_t person = 0; person < appearances_.size(); ++person) {
            gr_entity& entity = appearances_[person].entity;
            require(cast(), gr_spawn(cast(), citizen, nullptr, nullptr, 0, &entity));
            numbers_.resize(gr_entity_index(entity) + 1);
            numbers_.back() = person;
        }
        step(0);
    }

    void sense() override {
        for (size_t i = 0; i < appearances_.size(); ++i) {
            const Person& person = town_->people()[i];
            appearances_[i] = {.entity = appearances_[i].entity,
                               .position = {person.x, person.y, 0},
                               .size = {2 * Person::kRadius, 2 * Person::kRadius, person.height},
                               .heading = person.heading,
                               .loudness = person.is_speaking ? 1.0 : 0.0,
                               .flags = GR_SOLID | GR_OPAQUE | GR_ROUND};
        }
        require(cast(), gr_set_appearances(cast(), appearances_.data(), appearances_.size()));
        step(GR_SECOND / Town::kStepsASecond);
    }

    std::vector<Percept> percepts_of(uint32_t person) const override {
        std::vector<Percept> percepts;
        const gr_entity who = appearances_[person].entity;
        for (size_t i = 0; const gr_memory* memory = gr_memory_at(cast(), who, i); ++i) {
            if (memory->age > 0) continue;
            const gr_entity what = memory->appearance.entity;
            Percept percept{numbers_[gr_entity_index(what)]};
            for (uint32_t sense = 0; sense < SenseCount; ++sense) {
                if (gr_is_sensing(cast(), who, what, senses_[sense])) percept.senses |= 1U << sense;
            }
            if (percept.senses != 0) percepts.push_back(percept);
        }
        return percepts;
    }

    bool has_memory() const override { return true; }

private:
    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(program_.get(), text); }

    void set_scenery() {
        std::vector<std::array<gr_vector, 2>> corners;
        for (const auto& [low, high] : town_->obstacles()) {
            corners.push_back({{{low.x, low.y, low.z}, {high.x, high.y, high.z}}});
        }
        std::vector<gr_obstacle> obstacles;
        for (const auto& pair : corners) {
            obstacles.push_back({.shape = GR_BOX,
                                 .flags = GR_SOLID | GR_OPAQUE,
                                 .corner_count = 2,
                                 .corners = pair.data()});
        }
        const gr_scenery scenery{.size = sizeof(gr_scenery),
                                 .cell = 1,
                                 .obstacles = obstacles.data(),
                                 .obstacle_count = obstacles.size()};
        require(cast(), gr_set_scenery(cast(), &scenery));
    }

    void step(gr_time elapsed) {
        require(cast(), gr_step(cast(), elapsed, GR_UNLIMITED));
        while (const gr_output* output = gr_next_output(cast())) {
            if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
        }
    }

    SendOnTour send_;
    greenroom::Program program_ = compile({script("crowd", kCrowdRole)});
    greenroom::Cast cast_;
    const Town* town_ = nullptr;
    std::array<gr_name, SenseCount> senses_{};
    std::vector<gr_appearance> appearances_;
    std::vector<uint32_t> numbers_;  // By entity index.
};

}  // namespace

std::unique_ptr<Perception> make_greenroom_perception() {
    return std::make_unique<GreenroomPerception>();
}

std::unique_ptr<Perception> make_greenroom_perception_on_tour(const SendOnTour& send) {
    return std::make_unique<GreenroomPerception>(send);
}

}  // namespace bench::crowd
