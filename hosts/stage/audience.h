#pragma once

#include <string_view>

#include "greenroom/greenroom.h"
#include "stage/happening.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// Hears everything that happens, in order of time.
class Audience {
public:
    Audience() = default;
    Audience(const Audience&) = delete;
    Audience& operator=(const Audience&) = delete;
    virtual ~Audience() = default;

    /// The cast has been stepped, and its outputs come next.
    virtual void on_step() {}
    /// From a mind, trace included.
    virtual void on_output(const gr_output& output) = 0;
    /// What a mind would have given, about an act that came from a cue or from perform().
    virtual void on_direct_output(const gr_output& output) { on_output(output); }
    /// For each timed cue that is not an act or a happening, and for what an edit to the layout
    /// brings about.
    virtual void on_cue(const Cue& cue) = 0;
    /// At the world's present time, whether or not anyone is near enough to notice.
    virtual void on_happening(const Happening& /*happening*/) {}
    /// For each event that the stage itself gives a mind, about what someone has done.
    virtual void on_notice(Index /*mind*/, const Term& /*event*/) {}
    /// About a declaration that the stage cannot honour. Each is mentioned once.
    virtual void on_warning(gr_place place, std::string_view message, std::string_view help) = 0;
};

/// A stage's own audience, and one that has come in since.
class Auditorium {
public:
    /// Keeps it.
    explicit Auditorium(Audience& first) : first_(first) {}

    /// Keeps it, in place of any other guest. It may be null.
    void admit(Audience* guest) { guest_ = guest; }

    void on_step() { tell(&Audience::on_step); }
    void on_output(const gr_output& output) { tell(&Audience::on_output, output); }
    void on_direct_output(const gr_output& output) { tell(&Audience::on_direct_output, output); }
    void on_cue(const Cue& cue) { tell(&Audience::on_cue, cue); }
    void on_happening(const Happening& happening) { tell(&Audience::on_happening, happening); }
    void on_notice(Index mind, const Term& event) { tell(&Audience::on_notice, mind, event); }
    void on_warning(gr_place place, std::string_view message, std::string_view help) {
        tell(&Audience::on_warning, place, message, help);
    }

private:
    void tell(auto hear, const auto&... news) {
        (first_.*hear)(news...);
        if (guest_ != nullptr) (guest_->*hear)(news...);
    }

    Audience& first_;
    Audience* guest_ = nullptr;
};

}  // namespace greenroom::stage
