#include "watcher.h"

#include <algorithm>
#include <utility>

namespace greenroom::tools {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks(100);
// An editor may empty a file, or move it aside, before it writes the new text. Compiling in that
// gap could well succeed, and would drop everything that the file declares.
constexpr std::chrono::seconds kPatienceWithAGap(1);

bool has_a_gap(const Survey& before, const Survey& now) {
    return std::ranges::any_of(before, [&now](const auto& file) {
        const auto found = now.find(file.first);
        return file.second.size > 0 && (found == now.end() || found->second.size == 0);
    });
}

}  // namespace

Watcher::Watcher(Production production)
    : latest_(std::move(production)), seen_(latest_.files_as_read()) {}

Production* Watcher::poll() {
    const Clock::time_point now = Clock::now();
    if (now - last_look_ < kBetweenLooks) return nullptr;
    last_look_ = now;
    if (Survey survey = latest_.files_now(); survey != seen_) {
        seen_ = std::move(survey);
        last_change_ = now;
        return nullptr;
    }
    const Survey& read = latest_.files_as_read();
    if (seen_ == read || (has_a_gap(read, seen_) && now - last_change_ < kPatienceWithAGap)) {
        return nullptr;
    }
    latest_ = latest_.read_again();
    return &latest_;
}

}  // namespace greenroom::tools
