// A game with no tracing, whose bodies take a second over anything.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "greenroom/greenroom.hpp"

namespace debug_test {

class Game {
public:
    static constexpr gr_time kFrame = 20 * GR_MILLISECOND;

    explicit Game(std::string_view script) : cast_(greenroom::make_cast(compile(script).get())) {}

    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const std::string& text) const {
        return gr_find_name(gr_program_of(cast()), text.c_str());
    }
    void check(gr_status status) const {
        if (status != GR_OK) throw std::runtime_error(gr_last_error(cast()));
    }

    void spawn(const std::string& kind, const std::string& called) const {
        gr_entity made{};
        check(gr_spawn(cast(), name(kind), called.c_str(), nullptr, 0, &made));
    }
    void reload(std::string_view script) const { check(gr_reload(cast(), compile(script).get())); }

    /// A step comes last, so that no call is left out of the record that follows it.
    void play(gr_time length) const {
        for (; length > 0; length -= kFrame) {
            while (const gr_output* output = gr_next_output(cast())) {
                if (output->kind != GR_ACTION_START) continue;
                gr_report(cast(), output->who, output->ticket, GR_DONE, nullptr,
                          output->time + GR_SECOND);
            }
            check(gr_step(cast(), kFrame, GR_UNLIMITED));
        }
    }

private:
    static greenroom::Program compile(std::string_view script) {
        const gr_source source{"game", "scripts/game.role", script.data(), script.size()};
        greenroom::Compiled compiled = greenroom::compile({&source, 1});
        if (compiled.program) return std::move(compiled.program);
        throw std::runtime_error(gr_diagnostic_at(compiled.diagnostics.get(), 0)->rendered);
    }

    greenroom::Cast cast_;
};

}  // namespace debug_test
