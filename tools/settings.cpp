#include "settings.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "files.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

// In seconds, as in studio/src/stage/settings.ts.
constexpr double kLatestStart = 86400;
constexpr double kLongestWaitInAMove = 60;
constexpr uint64_t kLargestSettings = uint64_t{4} << 20;

class SettingsReader {
public:
    using Field = nlohmann::ordered_json;

    explicit SettingsReader(const std::string& path) : file_(path) {}

    Settings read() const {
        const std::string bytes = file_.read(0, kLargestSettings);
        if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) return {};
        const Field whole = Field::parse(bytes, nullptr, false);
        if (!whole.is_object()) {
            throw Refusal(file_.path(), "this is not a JSON object",
                          "look for a stray comma, quote or bracket");
        }
        Settings settings;
        if (whole.contains("start"))
            settings.start = time_in(whole["start"], "start", kLatestStart);
        if (whole.contains("part")) settings.part = text_in(whole["part"], "part");
        if (whole.contains("go")) settings.go = text_in(whole["go"], "go");
        const Field sentences = whole.value("sentences", Field::array());
        if (!sentences.is_array()) refuse_field("sentences", "a list");
        for (const Field& each : sentences) {
            settings.sentences.push_back(
                text_in(each, fmt::format("sentences[{}]", settings.sentences.size())));
        }
        if (!whole.contains("moves")) return settings;
        if (!whole["moves"].is_object()) refuse_field("moves", "an object");
        for (const auto& move : whole["moves"].items())
            settings.moves.push_back(move_in(move.value(), "moves." + move.key()));
        return settings;
    }

private:
    [[noreturn]] void refuse_field(const std::string& name, const std::string& wanted) const {
        throw Refusal(file_.path(), fmt::format("'{}' must be {}", name, wanted));
    }

    std::string text_in(const Field& field, const std::string& name) const {
        if (!field.is_string()) refuse_field(name, "text");
        return field.get<std::string>();
    }

    gr_time time_in(const Field& field, const std::string& name, double most) const {
        const double seconds = field.is_number() ? field.get<double>() : -1;
        if (seconds < 0 || seconds > most)
            refuse_field(name, fmt::format("a number from 0 to {}", most));
        return std::llround(seconds * GR_SECOND);
    }

    Move move_in(const Field& field, const std::string& name) const {
        if (!field.is_array()) refuse_field(name, "a list");
        Move move;
        for (const Field& step : field) {
            if (step.is_string()) {
                move.emplace_back(step.get<std::string>());
            } else {
                move.emplace_back(
                    time_in(step, fmt::format("{}[{}]", name, move.size()), kLongestWaitInAMove));
            }
        }
        return move;
    }

    InputFile file_;
};

}  // namespace

Settings read_settings(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path file =
        (std::filesystem::is_directory(path, ignored) ? path : path.parent_path()) / kSettingsFile;
    if (!std::filesystem::exists(file, ignored)) return {};
    return SettingsReader(file.string()).read();
}

}  // namespace greenroom::tools
