#include "remote/game.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <utility>

namespace greenroom::testing {
namespace {

constexpr gr_time kFrame = 50 * GR_MILLISECOND;

constexpr std::string_view kWalkers = R"(
channel legs
sense ear holds 8
claim bench holds 2
action walk(to: Number) uses legs
action sit()
sensor weight -> Number
event noise(n: Number) by ear
event shout(words: Text)
fact heard(n: Number)

role Walker:
    var laps = 0
    goal wander()

    when noise(?n): believe heard(?n)
    when shout(?words): say ?words

    to wander():
        repeat:
            walk(random(0, 100) + weight)
            laps = laps + 1
            claim bench: sit()
            else: wait 100ms..300ms
            say "{laps} laps at {weight}, edition )";

}  // namespace

Program compile_walkers(int edition) {
    const std::string script = std::string(kWalkers) + std::to_string(edition) + "\"\n";
    const gr_source source{"walkers", "walkers.role", script.data(), script.size()};
    Compiled compiled = compile({&source, 1});
    if (compiled.program) return std::move(compiled.program);
    throw std::runtime_error(gr_diagnostic_at(compiled.diagnostics.get(), 0)->rendered);
}

Game::Game(int minds) : walkers_(minds) {
    gr_cast_options options = gr_default_cast_options();
    options.user = this;
    options.read_sensor = [](void* user, gr_entity who, gr_term, gr_value* value) {
        Game& game = *static_cast<Game*>(user);
        if (game.on_next_reading) std::exchange(game.on_next_reading, nullptr)();
        *value = number(game.frame_ * 7.0 + gr_entity_index(who));
        return true;
    };
    cast_ = make_cast(compile_walkers().get(), options);
    for (gr_entity& walker : walkers_)
        EXPECT_EQ(gr_spawn(cast(), name("Walker"), nullptr, nullptr, 0, &walker), GR_OK);
}

gr_status Game::step() {
    ++frame_;
    const gr_value loudness = number(frame_ % 50);
    gr_notify(cast(), walkers_[frame_ % walkers_.size()], {name("noise"), 1, &loudness}, GR_NOW);
    const gr_status status = gr_step(cast(), kFrame, GR_UNLIMITED);
    outputs_.clear();
    while (const gr_output* output = gr_next_output(cast())) take(*output);
    return status;
}

void Game::shout(const std::string& words) {
    const gr_value value = text(words.c_str());
    for (const gr_entity walker : walkers_)
        EXPECT_EQ(gr_notify(cast(), walker, {name("shout"), 1, &value}, GR_NOW), GR_OK);
}

void Game::take(const gr_output& output) {
    EXPECT_NE(output.kind, GR_OUTPUT_ERROR) << output.text;
    outputs_ += std::to_string(output.time) + ' ' + std::to_string(output.who.bits) + ' ' +
                std::to_string(output.kind) + ' ' + std::to_string(output.ticket) + ' ' +
                gr_name_text(gr_program_of(cast()), output.term.name) + output.text;
    for (const gr_value& argument : arguments(output.term))
        outputs_ += ' ' + format(cast(), argument);
    outputs_ += '\n';
    if (output.kind != GR_ACTION_START) return;
    EXPECT_TRUE(started_.emplace(output.who.bits, output.ticket).second) << "It started twice.";
    gr_report(cast(), output.who, output.ticket, GR_DONE, nullptr, output.time + 3 * kFrame);
}

}  // namespace greenroom::testing
