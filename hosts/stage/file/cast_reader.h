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
    CastReader(const Meaning& meaning, Layout& layout);

    /// `hilltop at (18, 12)`, and any details.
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

    /// A detail that may name a member who is listed further down.
    struct Mention {
        Index who = kNobody;
        const gr_declaration* field = nullptr;  ///< Null for something that it knows.
        Expression expression;
    };

    Member& introduce(const Token& name);
    void read_member(Cursor& cursor);
    void read_details(Cursor& cursor, Member& member, Words given);
    void read_detail(std::string_view detail, Cursor& cursor, Member& member);
    void read_acquaintances(Cursor& cursor, const Member& member);
    bool is_detail_next(const Cursor& cursor) const;
    void check_room(Member& member) const;
    void resolve(const Mention& mention);
    void give_arguments(const Casting& casting);

    const Meaning& meaning_;
    Layout& layout_;
    Words details_;
    std::vector<Casting> castings_;
    std::vector<Mention> mentions_;
};

}  // namespace greenroom::stage
