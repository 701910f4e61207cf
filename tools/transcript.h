// Watches a run and prints it, as a story or as JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "commands.h"
#include "narrator.h"
#include "stage/stage.h"
#include "story.h"

namespace greenroom::tools {

class Transcript final : public stage::Audience {
public:
    /// Keeps `command` and `console`.
    Transcript(const RunCommand& command, Detail detail, Console& console)
        : command_(command), story_(detail), detail_(detail), console_(console) {}

    /// Call before the stage advances. Keeps it.
    void watch(const stage::Stage& stage);
    /// Call once the stage has played its first moment. Until then, rows are held back, since it
    /// is not yet known which characters have important goals.
    void open();
    /// Prints the last lines.
    void close();
    bool had_errors() const { return !errors_.empty(); }

    void on_output(const gr_output& output) override;
    void on_cue(const stage::Cue& cue) override;
    void on_warning(gr_place place, std::string_view message, std::string_view help) override;

private:
    struct Row {
        std::string text;
        gr_entity who{};
        bool is_minor = false;
    };

    void tell(Row row);
    bool is_followed(stage::Index who) const;
    bool count_error(const gr_output& error);

    const RunCommand& command_;
    Story story_;
    Detail detail_;
    Console& console_;
    const stage::Stage* stage_ = nullptr;
    std::optional<Narrator> narrator_;
    std::pair<gr_time, uint64_t> moment_;
    size_t rows_in_moment_ = 0;
    bool is_open_ = false;
    std::vector<Row> opening_;
    /// How many times each file, line and column has gone wrong.
    std::map<std::tuple<std::string, uint32_t, uint32_t>, size_t> errors_;
};

}  // namespace greenroom::tools
