// A room in which everyone hears everything, for tests of conversation.
#pragma once

#include "engine/play.h"
#include "greenroom/talk.h"

namespace engine_test {

class Parlour : public Play {
public:
    struct Suggested {
        Lines words;
        Lines texts;
        bool has_more = false;
        bool is_sentence = false;
    };

    using Play::Play;

    gr_entity operator[](const std::string& called) const {
        return gr_find_entity(cast(), called.c_str());
    }
    /// A word for a value is a number or an entity's name. With no value the fact is true.
    void give(const std::string& who, const char* fact, const Lines& key,
              const std::string& value = "");

    /// Says a line, and gives all that is said in the next few seconds, such as "smith: I see.".
    Lines say(const std::string& by, const std::string& to, const std::string& line);
    Lines wait(gr_time time);

    const gr_understanding& understand(const std::string& by, const std::string& to,
                                       const std::string& text);
    /// Those of each reading.
    Lines meanings(const std::string& by, const std::string& to, const std::string& text);
    Suggested suggest(const std::string& by, const std::string& to, const std::string& text,
                      size_t limit = 1000);

    /// The ids of the written lines that have been said.
    Lines line_ids;

private:
    void tell_everyone(const char* event, gr_entity by, gr_value what);
};

/// A small world with words of every kind. Magni is the player, and has met all but the crown.
Parlour village(const std::string& more = "");
extern const char* const kVillage;
void people_village(Parlour& parlour);

}  // namespace engine_test
