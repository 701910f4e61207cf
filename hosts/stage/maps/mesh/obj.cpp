// Wavefront OBJ. The usual libraries take a number that they cannot read for zero, and do not say
// which line a bad index is on, so the few statements that we need are read here.
#include <fmt/core.h>

#include <map>
#include <set>

#include "stage/maps/mesh/mesh.h"

namespace greenroom::stage::maps {
namespace {

/// Cutting up a concave face can take the cube of this.
constexpr size_t kMostFaceCorners = 512;

/// These say nothing of the shape.
constexpr std::string_view kIgnored[] = {"g", "mg", "o", "s", "vn", "vp", "vt"};
/// Points, lines, curves and curved surfaces, and settings for renderers.
constexpr std::string_view kUnsupported[] = {
    "bevel",  "bmat",      "c_interp", "call",   "con",        "csh",  "cstype", "ctech",
    "curv",   "curv2",     "d_interp", "deg",    "end",        "hole", "l",      "lod",
    "maplib", "p",         "parm",     "scrv",   "shadow_obj", "sp",   "stech",  "step",
    "surf",   "trace_obj", "trim",     "usemap", "vc"};

using StatementVisitor =
    std::function<void(const Place& place, std::string_view word, std::string_view rest)>;

void for_each_statement(const Place& file, std::string_view text, const StatementVisitor& visit) {
    Lines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        const Place place = file.at_line(lines.number());
        std::string statement(line->substr(0, line->find('#')));
        while (statement.ends_with('\\')) {
            statement.back() = ' ';
            const std::string_view more = lines.next().value_or("");
            statement += more.substr(0, more.find('#'));
        }
        std::string_view rest = statement;
        const std::string_view word = take_word(rest);
        if (!word.empty()) visit(place, word, trimmed(rest));
    }
}

class ObjReader {
public:
    explicit ObjReader(Reading& reading) : reading_(reading) {}

    Mesh mesh;

    void read(const Place& place, std::string_view word, std::string_view rest) {
        if (word == "v") {
            read_vertex(place, rest);
        } else if (word == "f") {
            read_face(place, rest);
        } else if (word == "mtllib") {
            read_materials(place, rest);
        } else if (word == "usemtl") {
            const auto found = colours_.find(rest);
            colour_ = found == colours_.end() ? Obstacle().colour : found->second;
        } else if (std::ranges::count(kIgnored, word) == 0) {
            leave_out(place, word);
        }
    }

private:
    void read_vertex(const Place& place, std::string_view rest) {
        const auto coordinate = [&] {
            const std::string_view word = take_word(rest);
            if (word.empty()) place.refuse("a vertex needs three coordinates");
            const std::optional<double> number = number_in(word);
            if (!number) place.refuse(fmt::format("{} is not a finite number", quote(word)));
            return *number * reading_.options.scale;
        };
        const Vec written{coordinate(), coordinate(), coordinate()};
        check_reach(place, written);
        vertices_.push_back({written.x, -written.z, written.y});
    }

    void read_face(const Place& place, std::string_view rest) {
        std::vector<Vec> corners;
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            const auto count = static_cast<double>(vertices_.size());
            const double index = number_in(word.substr(0, word.find('/'))).value_or(0);
            if (index == 0 || index != std::floor(index) || std::abs(index) > count) {
                place.refuse(
                    fmt::format("there is no vertex {}; there are {} so far, numbered from 1",
                                quote(word), vertices_.size()));
            }
            corners.push_back(
                vertices_[static_cast<size_t>(index < 0 ? count + index : index - 1)]);
            if (corners.size() > kMostFaceCorners) break;
        }
        if (corners.size() < 3 || corners.size() > kMostFaceCorners) {
            place.refuse(fmt::format("a face needs from 3 to {} corners", kMostFaceCorners));
        }
        add_face(mesh, std::move(corners), colour_);
        if (mesh.size() > kMostObstacles) {
            place.refuse(fmt::format("the mesh has more than {} triangles", kMostObstacles));
        }
    }

    void read_materials(const Place& place, std::string_view name) {
        const std::string path = beside(reading_.path, name);
        const std::optional<std::string> text = reading_.load(path);
        if (!text) {
            return reading_.warn(
                place, fmt::format("{} cannot be read, so its colours are left out", quote(path)));
        }
        std::string material;
        for_each_statement(Place(path), *text, [&](const Place&, auto word, auto rest) {
            if (word == "newmtl") material = rest;
            if (word != "Kd") return;
            uint32_t colour = 0;
            double level = 0.5;  // One number alone is a grey.
            for (int channel = 0; channel < 3; ++channel) {
                level = std::clamp(number_in(take_word(rest)).value_or(level), 0.0, 1.0);
                colour = colour << 8 | static_cast<uint32_t>(std::lround(level * 255));
            }
            colours_[material] = colour;
        });
    }

    void leave_out(const Place& place, std::string_view word) {
        // A damaged vertex that was passed over would put every later index out by one.
        if (std::ranges::count(kUnsupported, word) == 0) {
            place.refuse(fmt::format("{} is not a statement of OBJ", quote(word)));
        }
        if (!left_out_.emplace(word).second) return;
        reading_.warn(place, fmt::format("{} is not supported, and is left out", quote(word)));
    }

    Reading& reading_;
    std::vector<Vec> vertices_;
    std::map<std::string, uint32_t, std::less<>> colours_;
    uint32_t colour_ = Obstacle().colour;
    std::set<std::string> left_out_;
};

}  // namespace

Mesh parse_obj(Reading& reading, std::string_view text) {
    ObjReader reader(reading);
    for_each_statement(reading.file(), text, [&](const Place& place, auto word, auto rest) {
        reader.read(place, word, rest);
    });
    if (reader.mesh.empty()) reading.file().refuse("the mesh has no faces with any area");
    return std::move(reader.mesh);
}

}  // namespace greenroom::stage::maps
