#include "studio/journal/plots.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "studio/minds/minds.h"

namespace greenroom::studio {
namespace {

constexpr gr_time kBetweenSamples = 200 * GR_MILLISECOND;
constexpr size_t kLargestCastSampledWhole = 32;
constexpr size_t kMostFollowed = 8;
// Twenty minutes of a value that never rests.
constexpr size_t kMostSamples = 6000;
// A variable with arguments may be given any number of them.
constexpr size_t kMostPlots = 200;
// About one for each pixel.
constexpr ptrdiff_t kMostPoints = 400;

}  // namespace

// A level stretch needs only its ends.
void Plots::Plot::add(Sample sample) {
    const size_t count = samples.size();
    if (count >= 2 && samples[count - 1].value == sample.value &&
        samples[count - 2].value == sample.value) {
        samples.pop_back();
    }
    samples.push_back(sample);
    if (samples.size() > kMostSamples) samples.pop_front();
}

// Where there are too many, the least and the greatest of each run are given, so no peak is lost.
Json Plots::Plot::points(gr_time from, gr_time to) const {
    auto first = std::ranges::lower_bound(samples, from, {}, &Sample::time);
    auto end = std::ranges::upper_bound(first, samples.end(), to, {}, &Sample::time);
    if (first != samples.begin()) --first;
    if (end != samples.end()) ++end;
    const ptrdiff_t run = 2 * (end - first) / kMostPoints + 1;
    Json all = Json::array();
    while (first < end) {
        const auto next = first + std::min(run, end - first);
        const auto [least, greatest] = std::ranges::minmax_element(first, next, {}, &Sample::value);
        const auto add_point = [&all](const Sample& sample) {
            all.push_back({tools::in_seconds(sample.time), sample.value});
        };
        add_point(*std::min(least, greatest));
        if (least != greatest) add_point(*std::max(least, greatest));
        first = next;
    }
    return all;
}

std::vector<gr_entity> Plots::subjects(Playbill& playbill) const {
    std::vector<gr_entity> found;
    for (gr_entity each = gr_next_entity(playbill.cast(), {});
         each.bits != 0 && found.size() <= kLargestCastSampledWhole;
         each = gr_next_entity(playbill.cast(), each)) {
        if (playbill.has_mind(each)) found.push_back(each);
    }
    if (found.size() <= kLargestCastSampledWhole) return found;
    found.clear();
    for (const std::string& name : followed_) {
        if (const gr_entity who = playbill.find(name); who.bits != 0) found.push_back(who);
    }
    return found;
}

void Plots::sample(Playbill& playbill) {
    const gr_time now = gr_now(playbill.cast());
    if (now < next_sample_) return;
    next_sample_ = now - now % kBetweenSamples + kBetweenSamples;
    for (const gr_entity who : subjects(playbill)) {
        std::map<std::string, Plot>& plots = plots_[playbill.name_of(who)];
        for (const Reading& reading : read_variables(playbill, who)) {
            if (plots.size() >= kMostPlots && !plots.contains(reading.name)) continue;
            Plot& plot = plots[reading.name];
            plot.bounds = reading.bounds;
            plot.add({now, rounded(reading.value)});
        }
    }
}

void Plots::forget_after(gr_time time) {
    next_sample_ = time + 1;
    for (auto& [who, plots] : plots_) {
        for (auto& [name, plot] : plots) {
            std::deque<Sample>& samples = plot.samples;
            while (!samples.empty() && samples.back().time > time) {
                const double value = samples.back().value;
                samples.pop_back();
                if (!samples.empty() && samples.back().time < time && samples.back().value == value)
                    samples.push_back({time, value});
            }
        }
        std::erase_if(plots, [](const auto& each) { return each.second.samples.empty(); });
    }
}

Json Plots::describe(const std::string& who, gr_time from, gr_time to) {
    std::erase(followed_, who);
    followed_.push_front(who);
    followed_.resize(std::min(followed_.size(), kMostFollowed));

    Json all = Json::array();
    const auto found = plots_.find(who);
    if (found == plots_.end()) return all;
    for (const auto& [name, plot] : found->second) {
        all.push_back({{"name", name},
                       {"bounds", plot.bounds ? Json(*plot.bounds) : Json()},
                       {"points", plot.points(from, to)}});
    }
    return all;
}

}  // namespace greenroom::studio
