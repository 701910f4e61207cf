#include "stage/maps/map.h"

#include <fmt/core.h>

#include "space/block.h"
#include "stage/maps/reading.h"

namespace greenroom::stage {
namespace {

using maps::Reading;

struct Format {
    std::string_view ending;
    void (*read)(Reading&, std::string_view text);
};

constexpr Format kFormats[] = {{".map", maps::read_moving_ai}};

const Format& format_of(const Reading& reading) {
    const std::string path = maps::lower_case(reading.path);
    std::string endings;
    for (const Format& format : kFormats) {
        if (path.ends_with(format.ending)) return format;
        endings += fmt::format(" {}", format.ending);
    }
    reading.file().refuse("a map's name must end with one of" + endings);
}

void check_options(const Reading& reading) {
    const auto check = [&](std::string_view name, double value) {
        if (value > 0 && value <= gr::space::kFarthest) return;
        reading.file().refuse(fmt::format("the {} is {}, and must be above 0 and at most {}", name,
                                          value, gr::space::kFarthest));
    };
    check("scale", reading.options.scale);
    check("height of walls", reading.options.wall_height);
}

void read(Reading& reading) {
    const Format& format = format_of(reading);
    check_options(reading);
    const std::optional<std::string> bytes = reading.files(reading.path);
    if (!bytes) reading.file().refuse("the file cannot be read");

    std::string_view text = *bytes;
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    if (maps::trimmed(text).empty()) reading.file().refuse("the file is empty");
    if (text.find('\0') != std::string_view::npos) {
        reading.file().refuse("the file is not UTF-8 text; it may be UTF-16, or compressed");
    }
    format.read(reading, text);
}

}  // namespace

MapReading read_map(const std::string& path, const MapOptions& options, const FileSource& files) {
    Reading reading{path, options, files};
    try {
        read(reading);
    } catch (const maps::Refusal& refusal) {
        return {.error = refusal.message};
    }
    return {.map = std::move(reading.map), .warnings = std::move(reading.warnings)};
}

}  // namespace greenroom::stage
