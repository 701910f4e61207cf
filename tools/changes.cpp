#include "changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "narrator.h"

namespace greenroom::tools {
namespace {

constexpr size_t kMostNames = 3;
constexpr size_t kMostRows = 20;
constexpr const char* kIndent = "            ";

std::string roll_call(const std::vector<std::string>& names) {
    const size_t named = names.size() <= kMostNames ? names.size() - 1 : kMostNames - 1;
    std::string words;
    for (size_t i = 0; i < named; ++i) words += names[i] + (i + 1 < named ? ", " : " and ");
    return words +
           (named + 1 == names.size() ? names.back() : counted(names.size() - named, "other"));
}

}  // namespace

void ChangeSummary::add(const std::string& who, const gr_change& change) {
    const std::string what = with_place(change.text, change.place);
    const auto [position, is_new] = positions_.try_emplace(what, groups_.size());
    if (is_new) groups_.push_back({what});
    Group& group = groups_[position->second];
    const bool is_repeated = std::exchange(group.latest, change.who).bits == change.who.bits;
    if (is_new || !is_repeated) group.who.push_back(who);
}

std::string ChangeSummary::rows() const {
    std::string text;
    for (const Group& group : std::span(groups_).first(std::min(groups_.size(), kMostRows))) {
        text += kIndent + on_one_line(roll_call(group.who) + ": " + group.what) + "\n";
    }
    if (groups_.size() <= kMostRows) return text;
    return text +
           fmt::format("{}and {} more; --json has them all\n", kIndent, groups_.size() - kMostRows);
}

}  // namespace greenroom::tools
