#include "suites/stories.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "embedded/babi_role.h"
#include "embedded/reader_role.h"
#include "embedded/tomi_role.h"
#include "hosting.h"
#include "suites/names.h"

namespace bench::suites {
namespace {

struct Suite {
    const char* name;
    std::string_view script;
};

constexpr std::array kSuites{Suite{"babi", kBabiRole}, Suite{"tomi", kTomiRole}};

// In game time, and far more than a character's thinking_limit lets it take.
constexpr int kMostSecondsForALine = 600;

struct Line {
    size_t number = 0;  ///< In the file.
    bool starts_story = false;
    std::string sentence;

    bool is_question() const { return sentence.ends_with('?'); }
};

// Whatever follows a tab or a question mark is the expected answer, and goes no further than this.
std::vector<Line> split(const File& file) {
    std::vector<Line> lines;
    const std::string_view text = file.text;
    for (size_t at = 0, end = 0, number = 1; at < text.size(); at = end + 1, ++number) {
        end = std::min(text.find('\n', at), text.size());
        std::string_view line = text.substr(at, end - at);
        if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
        line = line.substr(0, line.find_first_of("\t\r"));
        if (const size_t mark = line.find('?'); mark != std::string_view::npos)
            line = line.substr(0, mark + 1);
        const size_t digits = line.find_first_not_of("0123456789");
        if (digits == 0 || digits == std::string_view::npos || line[digits] != ' ')
            file.refuse(at, "a line must be a number, a space and a sentence");
        lines.push_back({number, line.starts_with("1 "), std::string(line.substr(digits + 1))});
        if (!lines[0].starts_story) file.refuse(at, "a story must start at number 1");
    }
    if (lines.empty()) file.refuse(0, "there is no story here");
    return lines;
}

// Each story has a new reader. The names stay, since finding them is the slow part.
class ReadingRoom {
public:
    explicit ReadingRoom(const Suite& suite)
        : program_(compile({script(suite.name, suite.script), script("reader", kReaderRole)})),
          cast_(greenroom::make_cast(program_.get())),
          narrator_(spawn("Person")) {}

    void start_story() {
        if (reader_.bits != 0) require(cast(), gr_despawn(cast(), reader_));
        reader_ = spawn("StoryReader");
    }

    /// What the reader says to it, which may be empty. Nothing if it is not understood.
    std::optional<std::string> read(const std::string& sentence) {
        if (std::optional<std::string> reply = tell(sentence)) return reply;
        const gr_dialogue dialogue{sizeof dialogue, narrator_, reader_, reader_};
        return introduce_names(cast(), dialogue, sentence) ? tell(sentence) : std::nullopt;
    }

private:
    gr_cast* cast() const { return cast_.get(); }
    gr_name name(const char* text) const { return gr_find_name(program_.get(), text); }

    gr_entity spawn(const char* kind) const {
        gr_entity entity{};
        require(cast(), gr_spawn(cast(), name(kind), nullptr, nullptr, 0, &entity));
        return entity;
    }

    std::optional<std::string> tell(const std::string& sentence) const {
        const std::array parts{greenroom::entity(narrator_), greenroom::text(sentence.c_str())};
        // It is refused if it is not UTF-8.
        if (gr_notify(cast(), reader_, greenroom::term(name("heard"), parts), GR_NOW) != GR_OK)
            return std::nullopt;
        std::string reply;
        bool has_erred = false;
        std::optional<bool> was_understood;
        for (int i = 0; i < kMostSecondsForALine && !was_understood.has_value(); ++i) {
            require(cast(), gr_step(cast(), GR_SECOND, GR_UNLIMITED));
            while (const gr_output* output = gr_next_output(cast())) {
                // One line that the script cannot cope with must not cost all the other answers.
                has_erred |= output->kind == GR_OUTPUT_ERROR;
                if (output->kind != GR_ACTION_START) continue;
                const gr_term& action = output->term;
                if (action.name == name("say")) reply = action.arguments[0].as.text;
                if (action.name == name("finish_line"))
                    was_understood = action.arguments[0].as.boolean;
                require(cast(),
                        gr_report(cast(), reader_, output->ticket, GR_DONE, nullptr, GR_NOW));
            }
        }
        return was_understood.value_or(false) && !has_erred ? std::optional(reply) : std::nullopt;
    }

    greenroom::Program program_;
    greenroom::Cast cast_;
    gr_entity narrator_;
    gr_entity reader_{};
};

}  // namespace

std::vector<std::string> story_suites() {
    std::vector<std::string> names;
    names.reserve(kSuites.size());
    for (const Suite& suite : kSuites) names.emplace_back(suite.name);
    return names;
}

Answers answer_stories(std::string_view suite, const File& stories) {
    const auto found = std::ranges::find(kSuites, suite, &Suite::name);
    if (found == kSuites.end())
        throw std::runtime_error(fmt::format("there is no suite called '{}'", suite));
    const std::vector<Line> lines = split(stories);
    ReadingRoom room(*found);
    Answers answers;
    for (const Line& line : lines) {
        if (line.starts_story) room.start_story();
        const std::optional<std::string> reply = room.read(line.sentence);
        if (!reply) {
            answers.complaints.push_back(fmt::format("{}:{}: '{:.100}' is not understood",
                                                     stories.path, line.number, line.sentence));
        }
        if (line.is_question())
            answers.text += (reply && !reply->empty() ? *reply : "unknown") + "\n";
    }
    return answers;
}

}  // namespace bench::suites
