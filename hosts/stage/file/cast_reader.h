// The lines of a stage file that say who and what is there.
#pragma once

#include <vector>

#include "stage/file/cursor.h"
#include "stage/file/meaning.h"
#include "stage/file/syntax.h"
#include "stage/layout.h"

namespace greenroom::stage {

class CastReader {
public:
    /// Keeps both.
    CastReader(const Meaning& meaning, Layout& layout) : meaning_(meaning), layout_(layout) {}

    /// `hilltop at (18, 12)`
    void read_place(Cursor& cursor);
    /// `mound at (8, 8) radius 3`, or `road from (0, 0) to (20, 2)`
    void read_region(Cursor& cursor);
    /// `wolf: Wolf(rival: bear) at (3, 4) facing 90 colour red`, or several with commas between.
    void read_members(Cursor& cursor);
    /// Does what needs the whole cast to be known: role arguments, and room for the unplaced.
    void finish(Mistakes& mistakes);

private:
    struct Casting {
        Index who = kNobody;
        Call call;
        const gr_declaration* declaration = nullptr;
    };

    Member& introduce(const Token& name);
    void read_member(Cursor& cursor);
    void read_details(Cursor& cursor, Member& member);
    Vec read_spot(Cursor& cursor) const;
    void give_arguments(const Casting& casting);

    const Meaning& meaning_;
    Layout& layout_;
    std::vector<Casting> castings_;
};

}  // namespace greenroom::stage
