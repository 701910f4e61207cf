#include "recording/recording.h"

#include <fmt/core.h>

#include <cstdint>

#include "files.h"
#include "greenroom/greenroom.hpp"
#include "narrator.h"
#include "problem.h"
#include "recording/packed.h"

namespace greenroom::tools {
namespace {

// Enough for the header of a record, which says how long the rest is.
constexpr size_t kFirstLook = 64;

/// The runtime's records, one after another, as a game appended them.
class PlainRecording final : public Recording {
public:
    explicit PlainRecording(InputFile file) : Recording(file.path()), file_(std::move(file)) {
        Contents& contents = contents_to_fill();
        for (uint64_t offset = 0; offset < file_.size(); offset += contents.records.back().size) {
            const std::optional<gr_record_info> info = inspect(offset);
            contents.is_cut_short = !info && !contents.fault;
            if (!info) break;
            contents.records.push_back(*info);
            offsets_.push_back(offset);
        }
    }

    std::string record(size_t index) const override {
        return file_.read(offsets_[index], contents().records[index].size);
    }

private:
    // Gives nothing if it is damaged, or the file ends inside it. Each try learns how much more to
    // read.
    std::optional<gr_record_info> inspect(uint64_t offset) {
        for (size_t wanted = kFirstLook;;) {
            const std::string start = file_.read(offset, wanted);
            gr_record_info info{};
            gr_error error{};
            if (gr_inspect_record(bytes(start), &info, &error) == GR_OK) return info;
            if (info.size <= start.size()) contents_to_fill().fault = damage_at(offset, error);
            if (contents().fault || start.size() < wanted) return std::nullopt;
            wanted = info.size;
        }
    }

    Refusal damage_at(uint64_t offset, const gr_error& error) const {
        if (offset == 0) return Refusal(path(), error.message);
        return Refusal(path(), fmt::format("at byte {}: {}", offset, error.message),
                       fmt::format("the bytes before that, which reach {}, would open on their own",
                                   words_for_time(contents().records.back().time)));
    }

    InputFile file_;
    std::vector<uint64_t> offsets_;
};

std::unique_ptr<Recording> open_either_form(const std::string& path) {
    InputFile file(path);
    if (file.kind() == FileKind::Empty) throw Refusal(path, "the recording is empty");
    if (file.kind() == FileKind::PackedRecording) return open_packed_recording(file);
    return std::make_unique<PlainRecording>(std::move(file));
}

}  // namespace

std::unique_ptr<Recording> open_recording(const std::string& path) {
    std::unique_ptr<Recording> recording = open_what_is_sound(path);
    if (recording->contents().fault) throw Refusal(*recording->contents().fault);
    return recording;
}

std::unique_ptr<Recording> open_what_is_sound(const std::string& path) {
    std::unique_ptr<Recording> recording = open_either_form(path);
    const std::vector<gr_record_info>& records = recording->contents().records;
    if (records.size() < 2 && recording->contents().fault)
        throw Refusal(*recording->contents().fault);
    if (records.size() < 2) throw Refusal(path, "the recording is cut short before it begins");
    if (records[0].kind != GR_RECORD_PROGRAM || records[1].kind != GR_RECORD_START) {
        throw Refusal(path, "the recording is damaged: its beginning is missing");
    }
    return recording;
}

}  // namespace greenroom::tools
