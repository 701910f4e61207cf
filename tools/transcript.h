// Prints what a cast does, as a story or as JSON. It serves both a run and its replay.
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
#include "stage/geometry.h"
#include "story.h"

namespace greenroom::tools {

/// Something that the stage did and the cast did not, already put both ways.
struct Aside {
    gr_time time = 0;
    std::string who;
    std::string sentence;  ///< Empty if it is only for JSON.
    std::string json;
    bool is_small_print = false;  ///< Told only at Detail::All.
    std::string line;             ///< What was said, if it tells of that.

    auto fields() const { return std::tie(time, who, sentence, json, is_small_print, line); }
};

class Transcript {
public:
    /// Keeps them all. `usual` is the detail if `telling` gives none.
    Transcript(const Telling& telling, Detail usual, Console& console,
               const gr_translation* translation = nullptr)
        : telling_(telling),
          detail_(telling.detail.value_or(usual)),
          story_(detail_),
          console_(console),
          translation_(translation) {}

    /// Call first, and again if the cast is loaded. Keeps it.
    void watch(gr_cast* cast);
    /// Call once the first moment has been played. Until then, rows are held back, since it is not
    /// yet known which characters have important goals.
    void open();
    /// Prints the last lines. `is_cast_only` says that the hash leaves out a stage that was there.
    void close(gr_time time, uint64_t hash, bool is_cast_only = false);

    /// Call after each step, before its outputs. It reports a reload, if `is_shown`.
    void begin_step(bool is_shown = true);
    /// `position` is that of the character's body, if there is one.
    void tell(const gr_output& output, std::optional<stage::Vec> position);
    void tell(const Aside& aside);
    /// Lists what the latest load could not keep, if anything.
    void tell_of_fitting();
    /// For a replay that comes to a load, after which any time may follow.
    void tell_of_take(gr_time from, size_t take);

    Narrator& narrator() { return *narrator_; }
    bool had_errors() const { return had_errors_; }

private:
    struct Row {
        std::string text;
        gr_entity who{};
        bool is_minor = false;
    };

    void tell(Row row);
    void tell_of_changes(gr_time time, std::string_view heading);
    bool is_followed(std::string_view name) const;
    bool count_error(const gr_output& error);
    void sum_up_errors();

    const Telling& telling_;
    Detail detail_;
    Story story_;
    Console& console_;
    const gr_translation* translation_;
    gr_cast* cast_ = nullptr;
    const gr_program* program_ = nullptr;  ///< Only to compare: the cast may have let go of it.
    gr_time step_ended_ = 0;
    std::optional<Narrator> narrator_;
    std::pair<gr_time, uint64_t> moment_;
    size_t rows_in_moment_ = 0;
    bool is_open_ = false;
    std::vector<Row> opening_;
    /// How many times each file, line and column has gone wrong since the scripts last changed.
    std::map<std::tuple<std::string, uint32_t, uint32_t>, size_t> errors_;
    bool had_errors_ = false;
};

}  // namespace greenroom::tools
