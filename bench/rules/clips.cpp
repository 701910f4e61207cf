// Hosts CLIPS by the quickest way that its C API offers: no text is parsed and no name is looked up
// once the rules are built.
#include <stdexcept>
#include <string>

#include "rules/reasoner.h"

// Last, because of its macros.
extern "C" {
#include <clips/clips.h>
}

namespace bench::rules {
namespace {

class ClipsReasoner final : public Reasoner {
public:
    explicit ClipsReasoner(const Theory& theory) {
        if (!clips()) throw std::runtime_error("CLIPS could not start");
        for (const char* construct : theory.clips) {
            if (!EnvBuild(clips(), construct))
                throw std::runtime_error(std::string("CLIPS refused ") + construct);
        }
        EnvReset(clips());
        own_facts_ = GetNumberOfFacts(clips());
        for (const Relation& relation : theory.given)
            templates_.push_back(EnvFindDeftemplate(clips(), relation.name));
    }

    uint32_t load(std::span<const Fact> facts) override {
        slots_.reserve(facts.size());
        for (const Fact& given : facts) slots_.push_back(assert_fact(given));
        return settle();
    }

    uint32_t update(const Update& update) override {
        EnvRetract(clips(), slots_[update.slot]);
        slots_[update.slot] = assert_fact(update.asserted);
        return settle();
    }

private:
    void* clips() const { return environment_.get(); }

    void* assert_fact(const Fact& given) {
        fact* made = EnvCreateFact(clips(), templates_[given.relation]);
        // EnvPutFactSlot would search for each slot by its name.
        field* fields = made->theProposition.theFields;
        for (long i = 0; i < made->theProposition.multifieldLength; ++i)
            fields[i] = {INTEGER, EnvAddLong(clips(), given.arguments[i])};
        void* asserted = EnvAssert(clips(), made);
        if (!asserted) throw std::runtime_error("CLIPS refused a fact");
        return asserted;
    }

    uint32_t settle() {
        EnvRun(clips(), -1);
        return static_cast<uint32_t>(GetNumberOfFacts(clips()) - slots_.size() - own_facts_);
    }

    std::unique_ptr<void, int (*)(void*)> environment_{CreateEnvironment(), DestroyEnvironment};
    size_t own_facts_ = 0;          // Its initial fact.
    std::vector<void*> templates_;  // By relation.
    std::vector<void*> slots_;
};

}  // namespace

std::unique_ptr<Reasoner> make_clips_reasoner(const Theory& theory) {
    return std::make_unique<ClipsReasoner>(theory);
}

}  // namespace bench::rules
