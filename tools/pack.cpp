#include <fmt/core.h>

#include "commands.h"
#include "files.h"
#include "narrator.h"
#include "problem.h"
#include "recording/packed.h"

namespace greenroom::tools {

Exit execute(const PackCommand& command, Console& console) {
    const std::unique_ptr<Recording> recording = open_recording(command.recording);
    if (InputFile(command.recording).kind() == FileKind::PackedRecording) {
        throw Refusal(command.recording, "this recording is already packed");
    }
    const Recording::Contents& contents = recording->contents();
    PackedWriter writer(command.output);
    for (size_t i = 0; i < contents.records.size(); ++i) writer.add(recording->record(i));
    if (!contents.is_cut_short) writer.mark_whole();
    writer.publish();
    console.print(fmt::format("{} packed into {}{}\n", counted(contents.records.size(), "record"),
                              command.output,
                              contents.is_cut_short ? ", leaving out one that was cut short" : ""));
    return Exit::Fine;
}

}  // namespace greenroom::tools
