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

constexpr Format kFormats[] = {
    {".tmx", maps::read_tiled},     {".tmj", maps::read_tiled}, {".json", maps::read_tiled},
    {".map", maps::read_moving_ai}, {".obj", maps::read_obj},
};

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
    const std::optional<std::string> text = reading.load(reading.path);
    if (!text) reading.file().refuse("the file cannot be read");
    if (format.read != maps::read_tiled && !reading.options.layers.empty()) {
        reading.warn(reading.file(), "only a Tiled map has layers, so those named are ignored");
    }
    format.read(reading, *text);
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
