// Hosts join.role or closure.role as any game would: it queues what changed, steps the cast, reads
// every output and asks how many facts there are.
#include "greenroom/greenroom.hpp"

#include "hosting.h"
#include "rules/reasoner.h"

namespace bench::rules {
namespace {

constexpr gr_time kTickLength = GR_SECOND / 60;

class GreenroomReasoner final : public Reasoner {
public:
    explicit GreenroomReasoner(const Theory& theory)
        : program_(compile({script("rules", theory.script)})), derived_(name(theory.derived)) {
        for (const Relation& relation : theory.given)
            terms_.push_back({name(relation.name), relation.arity, arguments_.data()});
    }

    uint32_t load(std::span<const Fact> facts) override {
        cast_ = greenroom::make_cast(program_.get());
        require(cast(), gr_spawn(cast(), name("Reasoner"), nullptr, nullptr, 0, &mind_));
        for (const Fact& fact : facts) believe(fact);
        return settle();
    }

    uint32_t update(const Update& update) override {
        require(cast(), gr_forget(cast(), mind_, term(update.retracted), GR_NOW));
        believe(update.asserted);
        return settle();
    }

private:
    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(program_.get(), text); }

    // It lasts until the next call.
    gr_term term(const Fact& fact) {
        const gr_term result = terms_[fact.relation];
        for (uint32_t i = 0; i < result.count; ++i)
            arguments_[i] = greenroom::number(fact.arguments[i]);
        return result;
    }

    void believe(const Fact& fact) {
        require(cast(), gr_believe(cast(), mind_, term(fact), nullptr, GR_NOW));
    }

    uint32_t settle() {
        require(cast(), gr_step(cast(), kTickLength, GR_UNLIMITED));
        while (const gr_output* output = gr_next_output(cast())) {
            if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
        }
        size_t count = 0;
        require(cast(), gr_count_facts(cast(), mind_, derived_, &count));
        return static_cast<uint32_t>(count);
    }

    greenroom::Program program_;
    gr_name derived_;
    std::array<gr_value, kMostArguments> arguments_{};
    std::vector<gr_term> terms_;  // By relation.

    // These are made by load, so that their memory is counted.
    greenroom::Cast cast_;
    gr_entity mind_{};
};

}  // namespace

std::unique_ptr<Reasoner> make_greenroom_reasoner(const Theory& theory) {
    return std::make_unique<GreenroomReasoner>(theory);
}

}  // namespace bench::rules
