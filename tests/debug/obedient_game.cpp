// A game for the Studio's tests to attach to. It does as each line of its input says, and answers
// with one line.
#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "debug/game.h"
#include "greenroom/debug.h"

namespace debug_test {
namespace {

std::string contents_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

class ObedientGame {
public:
    explicit ObedientGame(const std::string& script) : game_(contents_of(script)) {}
    ObedientGame(const ObedientGame&) = delete;
    ObedientGame& operator=(const ObedientGame&) = delete;
    ~ObedientGame() { gr_stop_debugging(debugger_); }

    std::string obey(const std::string& line) {
        words_ = std::istringstream(line);
        const std::string verb = word();
        if (verb == "listen") return listen();
        if (verb == "play") return play(std::llround(number() * GR_SECOND));
        if (verb == "spawn") {
            const std::string kind = word();
            for (std::string name; words_ >> name;) game_.spawn(kind, name);
        } else if (verb == "despawn") {
            game_.check(gr_despawn(game_.cast(), entity()));
        } else if (verb == "notify") {
            const gr_entity who = entity();
            game_.check(gr_notify(game_.cast(), who, {game_.name(word())}, GR_NOW));
        } else if (verb == "place") {
            place();
        } else if (verb == "build") {
            build();
        } else if (verb == "save") {
            save_ = greenroom::save(game_.cast());
        } else if (verb == "load") {
            game_.check(gr_load(game_.cast(), greenroom::bytes(save_)));
        } else if (verb == "reload") {
            game_.reload(contents_of(word()));
        } else {
            throw std::runtime_error("there is no command '" + verb + "'");
        }
        return "done";
    }

private:
    std::string word() {
        std::string next;
        words_ >> next;
        return next;
    }
    double number() { return std::stod(word()); }
    gr_entity entity() { return gr_find_entity(game_.cast(), word().c_str()); }

    // listen MEMORY [FILE]
    std::string listen() {
        gr_debug_options options{.size = sizeof options, .memory = std::stoul(word())};
        if (const std::string path = word(); !path.empty()) {
            file_.open(path, std::ios::binary);
            const auto append = [](void* file, gr_bytes record) {
                auto& stream = *static_cast<std::ofstream*>(file);
                return (stream << greenroom::view(record)).flush().good();
            };
            options.copy = {append, &file_};
        }
        gr_error error{};
        if (gr_start_debugging(game_.cast(), &options, &debugger_, &error) != GR_OK)
            throw std::runtime_error(error.message);
        return gr_attach_command(debugger_);
    }

    // Says what that cost this thread, in milliseconds: the mean frame, and the worst.
    std::string play(gr_time length) const {
        double total = 0;
        double worst = 0;
        double frames = 0;
        for (; length > 0; length -= Game::kFrame, ++frames) {
            const double began = thread_milliseconds();
            game_.play(Game::kFrame);
            const double taken = thread_milliseconds() - began;
            total += taken;
            worst = std::max(worst, taken);
        }
        return std::to_string(total / frames) + " " + std::to_string(worst);
    }

    // place NAME X Y
    void place() {
        const gr_appearance appearance{.entity = entity(),
                                       .position = {number(), number(), 0},
                                       .size = {1, 1, 2},
                                       .colour = 0x3366cc};
        game_.check(gr_set_appearances(game_.cast(), &appearance, 1));
    }

    // build X Y: a field of 20 by 10 metres with its corner there, and a box in it.
    void build() {
        const gr_vector origin{number(), number(), 0};
        const std::array corners{gr_vector{origin.x + 1, origin.y + 1, 0},
                                 gr_vector{origin.x + 2, origin.y + 3, 2}};
        const gr_obstacle box{GR_BOX, GR_SOLID | GR_OPAQUE, 0xaa5500, 2, corners.data(), 0};
        const gr_scenery scenery{sizeof scenery, origin, 1, 20, 10, nullptr, &box, 1};
        game_.check(gr_set_scenery(game_.cast(), &scenery));
    }

    Game game_;
    std::istringstream words_;
    std::ofstream file_;
    std::string save_;
    gr_debugger* debugger_ = nullptr;
};

}  // namespace
}  // namespace debug_test

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("usage: obedient_game SCRIPT");
    debug_test::ObedientGame game(argv[1]);
    for (std::string line; std::getline(std::cin, line);) std::cout << game.obey(line) << std::endl;
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
