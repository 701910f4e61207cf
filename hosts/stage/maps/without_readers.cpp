// Takes the place of this whole folder where its libraries cannot be had, as in the playground.
#include "stage/maps/map.h"

namespace greenroom::stage {

MapReading read_map(const std::string& path, const MapOptions& /*options*/,
                    const FileSource& /*files*/) {
    return {.error = path + ": this build cannot read maps; the installed command can"};
}

}  // namespace greenroom::stage
