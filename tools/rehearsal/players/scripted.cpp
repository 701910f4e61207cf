// A stand-in who follows a file of commands.
#include <sstream>

#include "playing/player.h"
#include "rehearsal/players/stand_in.h"

namespace greenroom::rehearsal {
namespace {

std::string without_a_byte_order_mark(const std::string& text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

class ScriptedPlayer final : public StandIn {
public:
    ScriptedPlayer(const Casting& casting, const std::string& script)
        : script_(without_a_byte_order_mark(script)),
          transcript_(telling_, tools::Detail::Story, console_),
          viewpoint_(*casting.programme.part, casting.stage, transcript_, console_, false),
          player_(casting.stage, viewpoint_, console_, &script_) {
        transcript_.watch(casting.stage.company().cast());
    }

    void act() override { player_.take_commands({}); }
    bool has_quit() const override { return player_.has_quit(); }
    std::vector<std::string> refusals() const override { return player_.refusals(); }

private:
    std::istringstream script_;
    tools::Console console_ = tools::Console::muted();
    tools::Telling telling_;
    tools::Transcript transcript_;
    tools::Viewpoint viewpoint_;
    tools::Player player_;
};

}  // namespace

std::unique_ptr<StandIn> cast_scripted(const Casting& casting, const std::string& script) {
    return std::make_unique<ScriptedPlayer>(casting, script);
}

}  // namespace greenroom::rehearsal
