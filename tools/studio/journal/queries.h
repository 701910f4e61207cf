// What the page asks of the journal.
#pragma once

#include <optional>
#include <string>

#include "studio/journal/journal.h"

namespace greenroom::studio {

/// Answers `search`, `lanes`, `troubles` and `plots`. Keeps both.
void serve_journal(Api& api, Journal& journal, const Playbill& playbill);

/// The protocol's `Speech` of those among `figures`.
Json speech_at(const Journal& journal, gr_time now, const Json& figures);

/// Whether the story tells of anything after `from`, up to and including `to`.
bool has_news(const Journal& journal, gr_time from, gr_time to,
              const std::optional<std::string>& who);

}  // namespace greenroom::studio
