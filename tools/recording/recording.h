// A recording that has been opened to read, in any of its forms.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "greenroom/greenroom.h"
#include "problem.h"
#include "recording/notes.h"
#include "story.h"

namespace greenroom::tools {

/// Every method throws a Refusal if it finds damage.
class Recording {
public:
    /// What is known of a recording without reading its records.
    struct Contents {
        std::vector<gr_record_info> records;  ///< Their sizes may be left out.
        bool is_cut_short = false;
        bool is_growing = false;
        size_t first_kept = 0;  ///< Of the records before it, only the last program can be read.
        std::optional<Refusal> fault;  ///< Why it goes no further, if something is wrong.
        std::string release;           ///< That wrote it, if known.
        /// These are set only if the recording is of the stage, or of a match.
        std::optional<Detail> usual_detail;
        std::vector<gr_time> note_times;  ///< The stage's clock as each batch was stored.
    };

    explicit Recording(std::string path) : path_(std::move(path)) {}
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    virtual ~Recording() = default;

    const std::string& path() const { return path_; }
    const Contents& contents() const { return contents_; }
    virtual std::string record(size_t index) const = 0;
    virtual Notes notes(size_t /*batch*/) const { return {}; }

protected:
    Contents& contents_to_fill() { return contents_; }

private:
    std::string path_;
    Contents contents_;
};

/// It will have at least a program and a state to start from.
std::unique_ptr<Recording> open_recording(const std::string& path);
/// The same, but one that is damaged only further on opens up to there, with a `fault`.
std::unique_ptr<Recording> open_what_is_sound(const std::string& path);

}  // namespace greenroom::tools
