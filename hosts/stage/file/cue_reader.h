// The lines of a stage file that make things happen. They are worded as in a script's tests.
#pragma once

#include <optional>

#include "stage/file/cursor.h"
#include "stage/file/meaning.h"
#include "stage/file/syntax.h"
#include "stage/layout.h"

namespace greenroom::stage {

class CueReader {
public:
    /// Keeps both.
    CueReader(const Meaning& meaning, Layout& layout) : meaning_(meaning), layout_(layout) {}

    /// One line under `at 5s:`.
    void read_cue(Cursor& cursor, gr_time at);
    /// What follows `give`. With no time, it is how things start.
    void read_gifts(Cursor& cursor, std::optional<gr_time> at);
    /// What follows `assume`.
    void read_assumption(Cursor& cursor);

private:
    bool accept_direction(Cursor& cursor, std::string_view word) const;
    void read_handling(Cursor& cursor, Cue::Kind kind, gr_time at);
    void read_gate(Cursor& cursor, Cue::Kind kind, gr_time at);
    void read_act_or_removal(Cursor& cursor, gr_time at);
    void read_act(Cursor& cursor, Cue& cue) const;
    void read_gift(Cursor& cursor, Cue& cue) const;
    void read_speaker(Cursor& cursor, Cue& cue) const;
    void read_goal(Cursor& cursor, Cue& cue) const;
    void read_declared(Cursor& cursor, const Call& call, Cue& cue) const;
    void check_is_puppet(Index who, Span span) const;
    void read_preference(Cursor& cursor);
    Assumption& assumption_for(gr_name action);

    const Meaning& meaning_;
    Layout& layout_;
};

}  // namespace greenroom::stage
