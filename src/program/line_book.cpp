#include "program/line_book.h"

#include "gettext/templates.h"
#include "program/program.h"

namespace gr {

void LineBook::seal(const Program& program) {
    for (Id id = 0; id < lines.size(); ++id) {
        const Line& line = lines[id];
        std::vector<gr_placeholder>& placeholders = described_placeholders.emplace_back();
        for (const Placeholder& each : line.placeholders)
            placeholders.push_back({each.name.c_str(), each.written.c_str(), each.is_number});
        std::vector<const char*>& speakers = described_speakers.emplace_back();
        for (const std::string& speaker : line.speakers) speakers.push_back(speaker.c_str());
        descriptions.push_back({static_cast<gr_line_kind>(line.kind), line.id.c_str(),
                                line.text.c_str(), program.place(line.place), line.end_column,
                                placeholders.data(), placeholders.size(), speakers.data(),
                                speakers.size(), line.context.c_str(), line.cue.c_str(),
                                line.direction.c_str()});
        if (line.kind == Line::Kind::Joined) continue;
        for (const Id step : line.said_at) {
            const gr_place place = program.place(step);
            by_step.insert({{place.line, place.column}, {id, place.path}});
        }
        if (line.placeholders.empty()) {
            plain.try_emplace(gettext::Template(line.text).fill({}), id);
        } else {
            varied.push_back(id);
        }
    }
}

}  // namespace gr
