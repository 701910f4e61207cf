// What the readers of every format share: limits, complaints, lines and numbers.
#pragma once

#include <string_view>

#include "stage/maps/map.h"

namespace greenroom::stage::maps {

/// About a hundred megabytes of them. The largest Moving AI maps need a tenth as many.
inline constexpr size_t kMostObstacles = 1'000'000;
/// Of all the obstacles together.
inline constexpr size_t kMostCorners = 4 * kMostObstacles;
/// Of a map with its tilesets, and each template as often as it is used.
inline constexpr size_t kMostBytes = size_t{256} << 20;

/// Thrown by a reader, and caught by read_map.
struct Refusal {
    std::string message;
};

/// A file and somewhere in it, as a message begins: "farm.tmx:12: layer 'walls'".
class Place {
public:
    explicit Place(std::string text) : text_(std::move(text)) {}

    Place at_line(size_t line) const;
    Place within(std::string_view part) const;
    std::string say(std::string_view what) const;
    [[noreturn]] void refuse(std::string_view why) const;

private:
    std::string text_;
};

/// One call of read_map.
struct Reading {
    const std::string& path;
    const MapOptions& options;
    const FileSource& files;
    Map map;
    std::vector<std::string> warnings;
    size_t byte_count = 0;
    size_t corner_count = 0;

    Place file() const { return Place(path); }
    /// The text of a file, or nothing if it cannot be read. Refuses one that is not text.
    std::optional<std::string> load(const std::string& name);
    void warn(const Place& place, std::string_view what);
    /// Refuses a map that is empty or too large.
    void set_size(const Place& place, double columns, double rows, double cell);
    /// Refuses one that is out of reach, or one too many.
    void add(const Place& place, Obstacle obstacle);
};

/// Refuses a point that is not a number, or is further out than the engine allows.
void check_reach(const Place& place, Vec point);

/// The smallest upright box round some points.
struct Bounds {
    Vec least{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    Vec most{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    Bounds() = default;
    explicit Bounds(const std::vector<Vec>& points);

    void include(Vec point);
    bool is_empty() const { return least.x > most.x; }
};

/// Goes through a text, however its lines end.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    /// Without the blanks round it.
    std::optional<std::string_view> next();
    /// Of the latest one, counting from 1.
    size_t number() const { return number_; }

private:
    std::string_view rest_;
    size_t number_ = 0;
};

/// The path of the file that the one at `path` calls `name`.
std::string beside(const std::string& path, std::string_view name);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Takes the first word off `text`. It is empty if none is left.
std::string_view take_word(std::string_view& text);
/// Nothing unless all of `text` is a finite number.
std::optional<double> number_in(std::string_view text);
/// The line that the byte at `offset` is on, counting from 1.
size_t line_at(std::string_view text, size_t offset);
/// In quotes, cut short if it is long, and safe to print.
std::string quote(std::string_view text);

// Each of these fills in `reading.map`.
void read_moving_ai(Reading& reading, std::string_view text);
void read_obj(Reading& reading, std::string_view text);
void read_tiled(Reading& reading, std::string_view text);

}  // namespace greenroom::stage::maps
