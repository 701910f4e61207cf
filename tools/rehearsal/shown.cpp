#include "rehearsal/shown.h"

#include <algorithm>

#include "greenroom/inspect.h"
#include "narrator.h"
#include "rehearsal/visiting.h"

namespace greenroom::rehearsal {
namespace {

// A crowd, or a variable with many keys, would otherwise take memory without limit.
constexpr size_t kMostSeries = 1024;

}  // namespace

void Spread::add(const Spread& more) {
    least = std::min(least, more.least);
    most = std::max(most, more.most);
    total += more.total;
    count += more.count;
}

void ShownValues::sample(const stage::Stage& stage, size_t index) {
    const stage::Company& company = stage.company();
    tools::Narrator narrator(company.cast());
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        if (!company.member(who).has_mind || !stage.world()[who].present) continue;
        Visit visit([&](const gr_variable& each) {
            if (!each.is_shown || each.value.type != GR_NUMBER) return;
            const double value = each.value.as.number;
            if (Series* series =
                    series_for(narrator.words_for(each.term), company.member(who).name))
                series->at(index).add({value, value, value, 1});
        });
        gr_for_each_variable(company.cast(), company.entity(who), visit.each(), &visit);
    }
}

void ShownValues::add(const ShownValues& more) {
    for (const auto& [variable, characters] : more.variables_) {
        for (const auto& [who, theirs] : characters) {
            Series* mine = series_for(variable, who);
            for (size_t i = 0; mine != nullptr && i < theirs.size(); ++i)
                mine->at(i).add(theirs[i]);
        }
    }
}

Series* ShownValues::series_for(const std::string& variable, const std::string& who) {
    const auto found = variables_.find(variable);
    if (found == variables_.end() || !found->second.contains(who)) {
        if (series_count_ == kMostSeries) return nullptr;
        ++series_count_;
    }
    return &variables_[variable][who];
}

}  // namespace greenroom::rehearsal
