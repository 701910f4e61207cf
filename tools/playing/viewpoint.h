// Tells a play as one body in it hears and sees it, with nothing of what goes on in any mind.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "console.h"
#include "playing/ear.h"
#include "playing/impressions.h"
#include "stage/stage.h"
#include "transcript.h"

namespace greenroom::tools {

class Viewpoint {
public:
    /// Keeps all but `name`. If `is_json`, standard output is taken, and only replies are told.
    Viewpoint(std::string name, const stage::Stage& stage, Transcript& transcript, Console& console,
              bool is_json)
        : name_(std::move(name)),
          stage_(stage),
          transcript_(transcript),
          console_(console),
          is_json_(is_json),
          impressions_(stage),
          ear_(stage) {}

    /// Nobody, if the body has left.
    stage::Index me() const;
    void become(std::string name);

    void show(const stage::Happening& happening);
    void show(const gr_output& output);
    /// For an output that no mind gave.
    void show_own_act(const gr_output& output);
    void show(const stage::Cue& cue);
    void show(const stage::Offer& offer);
    /// With its options in the language that they are shown in.
    stage::Offer as_shown(stage::Offer offer) const;
    /// A command that was not typed where it could be seen.
    void echo(std::string_view command) { tell("> " + std::string(command)); }
    /// Where the body is, what is in sight, and any choice that is open.
    void look();
    void draw();
    /// Tells what a character's own senses have brought it. Call at least once a beat.
    void catch_up();
    void reply(std::string_view line);

private:
    void listen_for(const Sound& sound);
    void tell_of(const Sound& sound);
    void tell(std::string_view line);
    void tell_direction(std::string_view sentence);
    void show_act(const stage::Happening& happening);
    std::string words_for_act(const stage::Happening& happening) const;
    std::string words_for_walk(stage::Index who, stage::Vec to) const;
    std::string words_for_sight(stage::Index what) const;
    /// "you walk", or "ann walks".
    std::string doing(stage::Index who, std::string_view mine, std::string_view theirs) const;
    std::string name_of(stage::Index who) const;
    std::vector<std::string> lines_for(const stage::Offer& offer) const;

    std::string name_;
    const stage::Stage& stage_;
    Transcript& transcript_;
    Console& console_;
    bool is_json_;
    Impressions impressions_;
    Ear ear_;
    std::map<std::string, gr_time> movements_;  ///< When each was last seen, by its words.
};

}  // namespace greenroom::tools
