// Records a cast as it plays, with notes on whatever it is playing in.
#pragma once

#include <exception>
#include <string>
#include <vector>

#include "recording/notes.h"
#include "recording/packed.h"

namespace greenroom::tools {

class Recorder {
public:
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    bool has_failed() const { return failure_ != nullptr; }

protected:
    /// Keeps `cast`. Throws a Refusal if the recording cannot be begun.
    Recorder(const std::string& path, gr_cast* cast, Detail usual_detail, gr_time clock,
             Notes opening = {});
    ~Recorder() { gr_stop_recording(cast_); }

    Notes& notes() { return notes_; }
    /// Records are stored only here, and not as the cast gives them, so that none is ever without
    /// the notes on its last step.
    void store_what_is_due(gr_time clock);
    /// Throws whatever has failed, now or earlier.
    void store_the_rest(gr_time clock);

private:
    void store(gr_time clock);

    gr_cast* cast_;
    PackedWriter writer_;
    std::vector<std::string> records_;
    Notes notes_;
    std::exception_ptr failure_;
};

}  // namespace greenroom::tools
