// A performance in which a player goes about and talks.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "examples/performance.h"

namespace greenroom::examples {

class Visit : public Performance {
public:
    struct Line {
        gr_time time = 0;
        std::string who;
        /// Empty if it was to nobody in particular.
        std::string to;
        std::string text;
    };

    /// The player is the member called Robin.
    using Performance::Performance;

    /// Goes up to `who` and says it. Gives what they say back, joined by spaces.
    std::string say(const std::string& who, const std::string& text);
    /// Has the player pursue a goal until it ends.
    void command(const std::string& goal, const std::vector<std::string>& members = {});

    /// Plays until `who` has said something with `words` in it, and gives when; or -1 after
    /// `limit`.
    gr_time play_until(const std::string& who, const std::string& words, gr_time limit);
    /// An empty `who` is anyone.
    std::vector<Line> lines_with(const std::string& who, const std::string& words) const;

    /// The arguments are members of the cast, or else of an enumeration.
    gr_value belief(const std::string& who, const std::string& fact,
                    const std::vector<std::string>& arguments) const;
    bool believes(const std::string& who, const std::string& fact,
                  const std::vector<std::string>& arguments) const;
    double stock(const std::string& who, const std::string& good) const {
        return belief(who, "stock", {who, good}).as.number;
    }
    double variable(const std::string& who, const std::string& name,
                    const std::vector<std::string>& arguments) const;

protected:
    void on_named(const std::string& who, const std::string& what,
                  const gr_output& output) override;

private:
    std::vector<gr_value> values_of(const std::vector<std::string>& names) const;

    std::vector<Line> lines_;
    std::map<std::string, std::string> addressees_;
};

}  // namespace greenroom::examples
