#include "soccer/pitch_recording.h"

#include <zlib.h>

#include <cstdlib>
#include <string_view>

#include "soccer/game/expression.h"
#include "soccer/pitch/cycle.h"

namespace greenroom::soccer::simulator {
namespace {

// Keeps to the names that `set` has, from a list of pairs.
template <typename Set>
void read_pairs(Reader& reader, Set& set) {
    while (reader.open()) {
        const std::string_view name = reader.word();
        for (const Parameter<Set>& each : parameters_of(set)) {
            if (each.name == name) set.*each.member = reader.number().value();
        }
        reader.rest_of_list();
    }
}

void read_truth(const std::vector<std::string>& row, Frame& frame) {
    const auto number = [&](size_t column) { return std::stod(row.at(column)); };
    const Disc disc{{number(6), number(7)}, {number(8), number(9)}, {}};
    if (row[5] == "ball") {
        frame.cycle = static_cast<uint32_t>(number(1));
        frame.mode = mode_named(row[2]).value();
        frame.ball = disc;
        return;
    }
    const size_t index = (row[5][0] == 'l' ? 0 : kTeamSize) + std::stoul(row[5].substr(1)) - 1;
    Footballer& player = frame.players.at(index);
    static_cast<Disc&>(player) = disc;
    player.client = index;
    player.body = number(10);
    player.neck = number(11);
    player.stamina = number(15);
    player.effort = number(16);
    player.recovery = number(17);
    player.capacity = number(18);
    player.type = std::stoul(row.at(19));
    frame.deeds[index] = static_cast<uint32_t>(std::stoul(row.at(20), nullptr, 16));
}

std::vector<Frame> read_frames() {
    std::vector<Frame> frames;
    for (const std::vector<std::string>& row : read_table("capture/truth.csv.gz", ',')) {
        frames.resize(std::stoul(row[0]) + 1);
        read_truth(row, frames.back());
    }
    const std::array<std::string, 3> names{"left_1_goalie", "left_10", "right_10"};
    for (size_t i = 0; i < names.size(); ++i) {
        for (const auto& row : read_table("capture/" + names[i] + ".tsv.gz", '\t')) {
            Frame& frame = frames.at(std::stoul(row.at(2)));
            (row.at(3) == "send" ? frame.sent : frame.received)
                .push_back({kRecordedPlayers[i], without_nul(as_datagram(row.at(6)))});
        }
    }
    return frames;
}

}  // namespace

Table read_table(const std::string& name, char separator) {
    const char* data = std::getenv("GREENROOM_TEST_DATA");
    const std::string folder = data ? data : GREENROOM_ROOT "/../shared/data";
    gzFile file = gzopen((folder + "/robocup/" + name).c_str(), "rb");
    if (!file) return {};
    Table table;
    std::array<char, 16384> line{};
    gzgets(file, line.data(), line.size());
    while (gzgets(file, line.data(), line.size())) {
        std::vector<std::string>& row = table.emplace_back(1);
        for (const char each : std::string_view(line.data())) {
            if (each == separator) {
                row.emplace_back();
            } else if (each != '\n' && each != '\r') {
                row.back() += each;
            }
        }
    }
    gzclose(file);
    return table;
}

std::string as_datagram(std::string payload) {
    if (payload.ends_with("\\0")) payload.replace(payload.size() - 2, 2, 1, '\0');
    return payload;
}

const std::vector<Frame>& recorded_frames() {
    static const std::vector<Frame> kFrames = read_frames();
    return kFrames;
}

Ground recorded_ground() {
    Ground ground = lay_out({}, 1);
    ground.names = {"Alpha", "Bravo"};
    for (const Frame& frame : recorded_frames()) {
        for (const Passage& passage : frame.received) {
            Reader reader(passage.text);
            reader.open();
            const std::string_view verb = reader.word();
            if (verb == "server_param") read_pairs(reader, ground.rules);
            if (verb != "player_type") continue;
            reader.open();
            reader.word();
            const auto id = static_cast<size_t>(reader.number().value());
            reader.close();
            read_pairs(reader, ground.types.at(id));
        }
    }
    return ground;
}

void pose(Ground& ground, const Frame& frame) {
    ground.ball = frame.ball;
    for (Footballer& player : ground.players) {
        const Footballer& truth = frame.players[player.index];
        const uint32_t deeds = frame.deeds[player.index];
        static_cast<Disc&>(player) = truth;
        player.client = truth.client;
        player.is_enrolled = truth.is_present();
        player.is_keeper = (deeds & kKeeps) != 0;
        player.type = truth.type;
        player.body = truth.body;
        player.neck = truth.neck;
        player.stamina = truth.stamina;
        player.effort = truth.effort;
        player.recovery = truth.recovery;
        player.capacity = truth.capacity;
        player.bumps = {(deeds & kHitBall) != 0, (deeds & kHitPlayer) != 0,
                        (deeds & kHitPost) != 0};
    }
}

}  // namespace greenroom::soccer::simulator
