#include <fmt/core.h>

#include <string>

#include "asking.h"
#include "commands.h"
#include "jobs/thread_pool.h"
#include "json.h"
#include "narrator.h"
#include "problem.h"
#include "recording/playback.h"
#include "recording/timeline.h"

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
        try {
            ask_why(cast(), who, command_.goal.value_or(""), narrator_);
        } catch (const stage::Mistake& mistake) {
            refuse(mistake.message, mistake.help);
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
            if (kind == nullptr || kind->kind != GR_DECLARES_ROLE) continue;
            if (name == command_.who) return each;
            characters.emplace_back(name);
        }
        refuse(narrator_.names_met().contains(command_.who)
                   ? fmt::format("'{}' has no mind, and so no reasons", command_.who)
                   : fmt::format("nobody is called '{}' at {}", command_.who,
                                 words_for_time(point_.time)),
               suggest_one_of(command_.who, characters));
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
