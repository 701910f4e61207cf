// What a client is to a character: its mind, or its body.
#pragma once

#include <string>
#include <vector>

#include "logon/messages.h"

namespace greenroom::logon {

class Part : public stage::Audience {
public:
    /// What the client may send, and of what types.
    virtual Json repertoire() const = 0;
    /// Those that the client may send by.
    virtual std::vector<std::string> modalities() const = 0;
    /// How things stand, from which a client can make good any message that was lost.
    virtual Json affairs() = 0;

    /// Throws a Mistake if it will not do.
    virtual void take(const Json& message) = 0;
    /// Posts whatever has changed. Call at least once a beat, while the character is there.
    virtual void catch_up() = 0;
    /// Posts an ending for all that is under way.
    virtual void wind_up(const std::string& reason) = 0;
    /// Gives the character back to the stage.
    virtual void hand_back() = 0;

    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}
};

}  // namespace greenroom::logon
