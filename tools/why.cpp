#include <fmt/core.h>

#include <string>
#include <vector>

#include "commands.h"
#include "jobs/thread_pool.h"
#include "json.h"
#include "narrator.h"
#include "problem.h"
#include "recording/playback.h"
#include "recording/timeline.h"
#include "stage/company.h"
#include "stage/file/typed.h"

namespace greenroom::tools {
namespace {

/// A recording that has been played up to the time in question.
class Inquiry {
public:
    Inquiry(const WhyCommand& command, const Recording& recording, const Timeline& timeline)
        : command_(command),
          point_(timeline.find(command.at)),
          threads_(command.threads),
          playback_(recording, state_with_causes(recording, timeline), threads_.job_system()),
          narrator_(playback_.cast()) {
        while (playback_.step(point_.time, timeline[point_.take].end)) {
        }
    }

    std::string answer() {
        const gr_entity who = find_character();
        if (gr_why(cast(), who, 0) != GR_OK) refuse(gr_last_error(cast()));
        if (command_.goal && is_fact_with_arguments(*command_.goal)) {
            ask_about_fact(who, *command_.goal);
        } else if (command_.goal && !ask(who, *command_.goal)) {
            refuse_goal(who, *command_.goal);
        }

        std::string text;
        size_t count = 0;
        for (; const gr_reason* reason = gr_reason_at(cast(), count); ++count) {
            text += command_.json ? json::reason(command_.who, *reason, narrator_)
                                  : std::string(size_t{2} * reason->depth, ' ') +
                                        on_one_line(with_place(reason->text, reason->place)) + "\n";
        }
        if (command_.json) text += json::totals({{"reasons", count}});
        playback_.check_the_rest();
        return text;
    }

private:
    gr_cast* cast() const { return playback_.cast(); }
    const gr_program* program() const { return gr_program_of(cast()); }

    // A snapshot of a cast that was not tracing holds how things stood, but not how they came to.
    size_t state_with_causes(const Recording& recording, const Timeline& timeline) const {
        const size_t state = timeline.state_before(point_);
        return recording.contents().records[state].traced ? state : timeline[point_.take].first;
    }

    gr_entity find_character() {
        stage::Words characters;
        for (gr_entity each = gr_next_entity(cast(), {}); each.bits != 0;
             each = gr_next_entity(cast(), each)) {
            const std::string& name = narrator_.name_of(each);
            const gr_declaration* kind =
                gr_find_declaration(program(), gr_entity_kind(cast(), each));
            if (kind == nullptr || kind->kind != GR_ROLE) continue;
            if (name == command_.who) return each;
            characters.emplace_back(name);
        }
        refuse(narrator_.names_met().contains(command_.who)
                   ? fmt::format("'{}' has no mind, and so no reasons", command_.who)
                   : fmt::format("nobody is called '{}' at {}", command_.who,
                                 words_for_time(point_.time)),
               suggest_one_of(command_.who, characters));
    }

    bool ask(gr_entity who, const std::string& about) {
        const gr_name name = gr_find_name(program(), about.c_str());
        return name != 0 && gr_why(cast(), who, name) == GR_OK;
    }

    bool is_fact_with_arguments(const std::string& about) const {
        const std::string name = about.substr(0, about.find_first_of("( "));
        const gr_declaration* declared =
            gr_find_declaration(program(), gr_find_name(program(), name.c_str()));
        return name != about && declared != nullptr && declared->kind == GR_FACT;
    }

    // Arguments are read as in a stage file, on a stage of whoever is alive.
    void ask_about_fact(gr_entity who, const std::string& written) {
        stage::Layout layout;
        std::vector<gr_entity> entities;
        for (gr_entity each = gr_next_entity(cast(), {}); each.bits != 0;
             each = gr_next_entity(cast(), each)) {
            layout.members.push_back(
                {.name = narrator_.name_of(each), .kind = gr_entity_kind(cast(), each)});
            entities.push_back(each);
        }
        try {
            const stage::Term fact = stage::read_typed_fact(program(), layout, written);
            if (gr_why_fact(cast(), who, stage::Loan(entities).of(fact)) != GR_OK)
                refuse(gr_last_error(cast()));
        } catch (const stage::Mistake& mistake) {
            refuse(fmt::format("cannot ask about '{}': {}", written, mistake.message),
                   mistake.help);
        }
    }

    [[noreturn]] void refuse_goal(gr_entity who, const std::string& goal) {
        const std::string name = goal.substr(0, goal.find('('));
        if (name != goal && ask(who, name)) {
            refuse("a goal is asked about without its arguments", fmt::format("write '{}'", name));
        }
        stage::Words known;
        const gr_name role = gr_entity_kind(cast(), who);
        for (gr_name each = gr_next_goal(program(), role, 0); each != 0;
             each = gr_next_goal(program(), role, each))
            known.emplace_back(gr_name_text(program(), each));
        for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program(), i); ++i) {
            if (each->kind == GR_ACTION || each->kind == GR_FACT)
                known.emplace_back(gr_name_text(program(), each->name));
        }
        refuse(fmt::format("{} has no goal, action or fact called '{}'", command_.who, goal),
               stage::suggest(name, known, "leave it out to be told what they are doing"));
    }

    [[noreturn]] void refuse(std::string_view message, std::string_view help = "") const {
        throw Refusal(command_.recording, message, help);
    }

    const WhyCommand& command_;
    Point point_;
    jobs::ThreadPool threads_;
    Playback playback_;
    Narrator narrator_;
};

}  // namespace

Exit execute(const WhyCommand& command, Console& console) {
    const std::unique_ptr<Recording> recording = open_recording(command.recording);
    const Timeline timeline(*recording, command.take);
    console.print(Inquiry(command, *recording, timeline).answer());
    return Exit::Fine;
}

}  // namespace greenroom::tools
