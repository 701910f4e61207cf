#include <fstream>
#include <iostream>
#include <sstream>

#include "kitchen.hpp"

using namespace std::chrono_literals;

namespace {

struct Kitchen final : kitchen::Game {
    using Game::Game;

    void stir(greenroom::Act<double> act, gr_entity pot, kitchen::Heat heat,
              greenroom::Time how_long, gr_vector towards,
              const std::vector<std::string>& spices) override {
        std::cout << "stir " << gr_entity_name(cast(), pot)
                  << (heat == kitchen::Heat::high ? " high " : " other ") << how_long / 1.0s << ' '
                  << towards.x << ',' << towards.y << ',' << towards.z << ' ' << spices.at(0) << ','
                  << spices.at(1) << '\n';
        act.done(0.5);
    }
    void say(greenroom::Act<> act, const std::string& line) override {
        std::cout << "say " << line << '\n';
        act.done();
    }
    void switch_(greenroom::Act<> /*act*/, bool is_new,
                 const std::optional<std::string>& note) override {
        std::cout << "switch " << std::boolalpha << is_new << ' ' << note.value_or("none") << '\n';
    }
    void cancel(gr_entity /*who*/, gr_ticket /*ticket*/) override { std::cout << "cancel\n"; }
    std::optional<bool> boiling(gr_entity /*self*/, gr_entity /*pot*/) override {
        return is_boiling;
    }
    std::optional<std::vector<kitchen::Heat>> menu(gr_entity /*self*/) override {
        return std::vector{kitchen::Heat::low, kitchen::Heat::default_};
    }

    bool is_boiling = false;
};

}  // namespace

int main(int /*argc*/, char** argv) {
    std::ostringstream bytes;
    bytes << std::ifstream(argv[1], std::ios::binary).rdbuf();
    Kitchen kitchen(greenroom::load_program(bytes.str()).get());
    if (kitchen.cast() == nullptr) {
        std::cerr << kitchen.error() << '\n';
        return 1;
    }
    const gr_entity cook = kitchen.spawn_Cook("cook", kitchen.spawn_Pot("pot"));
    kitchen.believe_price(cook, "soup", 4);
    kitchen.notify_ordered(cook, "soup", 1500ms);
    for (int frame = 0; frame < 10; ++frame) {
        kitchen.is_boiling = frame >= 6;
        kitchen.step(100ms);
    }
    std::cout << std::hex << gr_hash(kitchen.cast()) << '\n';
}
