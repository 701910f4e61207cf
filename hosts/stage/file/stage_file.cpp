#include "stage/file/stage_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "stage/company.h"
#include "stage/file/cast_reader.h"
#include "stage/file/cue_reader.h"
#include "stage/file/map_reader.h"
#include "stage/file/obstacle_reader.h"
#include "stage/file/outline.h"
#include "stage/file/scenery_reader.h"
#include "stage/file/source.h"

namespace greenroom::stage {
namespace {

// Past this many, the file is probably not a stage file at all.
constexpr size_t kMostMistakes = 20;
/// Raised only if a line must change its meaning. A file that gives none is of version 1.
constexpr int kFileVersion = 1;

void read_version(Cursor& line) {
    const Token& first = line.peek();
    const double version = line.number("the version", 1, 1e6);
    if (version == kFileVersion) return;
    if (version != std::floor(version))
        throw Mistake{first.span, "a version is a whole number", "write 'version 1'"};
    throw Mistake{first.span,
                  fmt::format("this stage file is of version {}, and this release reads version {}",
                              version, kFileVersion),
                  "use a later release of Greenroom"};
}

// Statements are read a kind at a time, so that their order in the file does not matter.
class Reader {
public:
    Reader(const gr_program* program, std::string_view text, Mistakes& mistakes)
        : mistakes_(mistakes), statements_(outline(text, mistakes)), meaning_(program, layout_) {}

    Layout read(const FileSource& files, Mistakes& warnings) && {
        std::vector<Obstacle> of_the_map;
        const size_t earlier_mistakes = mistakes_.size();
        read_once("version", read_version);
        // Nothing that this release could say of the rest would be to the point.
        if (mistakes_.size() > earlier_mistakes) return {};

        read_once("map", [&](Cursor& line) {
            of_the_map = read_map_line(line, files, layout_, warnings);
        });
        // Without its map, every position in the file would seem to be at fault.
        if (mistakes_.size() > earlier_mistakes) return {};

        for (const std::string_view word : setting_words()) {
            read_once(word, [&](Cursor& line) { read_setting(word, line, layout_); });
        }
        read_blocks("terrain", [&](Cursor& line) { read_landform(line, layout_); });

        ObstacleReader obstacles(layout_, std::move(of_the_map));
        read_blocks("obstacles", [&](Cursor& line) { obstacles.read(line); });
        layout_.scenery = std::move(obstacles).finish();

        CastReader cast(meaning_, layout_);
        read_blocks("places", [&](Cursor& line) { cast.read_place(line); });
        read_blocks("regions", [&](Cursor& line) { cast.read_region(line); });
        read_blocks("cast", [&](Cursor& line) { cast.read_members(line); });
        cast.finish(mistakes_);

        CueReader cues(meaning_, layout_);
        read_lines("assume", [&](Cursor& line) { cues.read_assumption(line); });
        read_lines("give", [&](Cursor& line) { cues.read_gifts(line, std::nullopt); });
        read_each("at", [&](Cursor& heading, const Statement& statement) {
            const gr_time at = heading.time("the time of a cue", 0);
            heading.expect(":");
            read_block(heading, statement, [&](Cursor& line) { cues.read_cue(line, at); });
        });
        std::ranges::stable_sort(layout_.cues, {}, &Cue::at);

        refuse_the_rest();
        return std::move(layout_);
    }

private:
    using ReadLine = std::function<void(Cursor&)>;

    void attempt(Cursor cursor, const ReadLine& read) {
        if (mistakes_.size() > kMostMistakes) return;
        try {
            read(cursor);
        } catch (const Mistake& mistake) {
            mistakes_.push_back(mistake);
        }
    }

    void read_each(std::string_view word,
                   const std::function<void(Cursor&, const Statement&)>& read) {
        first_words_.push_back(word);
        for (const Statement& statement : statements_) {
            Cursor cursor(statement.line);
            if (cursor.accept(word)) attempt(cursor, [&](Cursor& rest) { read(rest, statement); });
        }
    }

    static void read_alone(Cursor& cursor, const Statement& statement, const ReadLine& read) {
        read(cursor);
        cursor.expect_end();
        if (statement.block.empty()) return;
        throw Mistake{statement.block[0][0].span, "this line is indented, but is not in a block",
                      "move it to the margin"};
    }

    // As in a script, a block of one line may follow its heading.
    void read_block(Cursor& heading, const Statement& statement, const ReadLine& read) {
        if (!heading.at_end()) {
            read_alone(heading, statement, read);
        } else if (statement.block.empty()) {
            throw Mistake{heading.span_from(statement.line[0]), "this block is empty",
                          "indent the lines that belong to it"};
        } else {
            for (const Line& line : statement.block) {
                attempt(Cursor(line), [&](Cursor& cursor) { read_alone(cursor, {}, read); });
            }
        }
    }

    void read_lines(std::string_view word, const ReadLine& read) {
        read_each(word, [&](Cursor& rest, const Statement& it) { read_alone(rest, it, read); });
    }

    void read_blocks(std::string_view word, const ReadLine& read) {
        read_each(word, [&](Cursor& heading, const Statement& statement) {
            // `cast bear: Bear` is how a test says it, so the colon is needed only before a block.
            if (!heading.accept(":") && heading.at_end())
                mistakes_.push_back(heading.unexpected("':'"));
            read_block(heading, statement, read);
        });
    }

    void read_once(std::string_view word, const ReadLine& read) {
        bool is_set = false;
        read_each(word, [&](Cursor& rest, const Statement& statement) {
            if (std::exchange(is_set, true)) {
                throw Mistake{statement.line[0].span, "this has already been set", "keep just one"};
            }
            read_alone(rest, statement, read);
        });
    }

    void refuse_the_rest() {
        for (const Statement& statement : statements_) {
            const Token& first = statement.line[0];
            if (std::ranges::find(first_words_, first.spelling) != first_words_.end()) continue;
            attempt(Cursor(statement.line), [&](Cursor& cursor) {
                cursor.take();
                throw Mistake{first.span,
                              fmt::format("a line cannot begin with '{}'", first.spelling),
                              where_it_belongs(statement.line)};
            });
        }
    }

    std::string where_it_belongs(const Line& line) const {
        const Token& first = line[0];
        if (first.is("hill") || first.is("pit") || first.is("pedestal") || first.is("plateau")) {
            return "indent it under 'terrain:'";
        }
        if (first.is("box") || first.is("wall") || first.is("fence") || first.is("polygon")) {
            return "indent it under 'obstacles:'";
        }
        const Words directions{"remove", "put", "take", "bring", "open", "close"};
        if (std::ranges::count(directions, first.spelling) > 0 ||
            layout_.find(first.spelling) != kNobody) {
            return "a cue begins with its time, as in 'at 5s:'";
        }
        return suggest(first.spelling, first_words_, "use " + any_one_of(first_words_));
    }

    Mistakes& mistakes_;
    std::vector<Statement> statements_;
    Layout layout_;
    Meaning meaning_;
    Words first_words_;
};

bool mentions(const Value& value, Index who) {
    return value.who == who || std::ranges::any_of(value.items, [who](const Value& item) {
               return mentions(item, who);
           });
}

bool mentions(const Cue& cue, Index who) {
    const auto names_them = [who](const Value& value) { return mentions(value, who); };
    return cue.who == who || names_them(cue.value) ||
           std::ranges::any_of(cue.term.arguments, names_them);
}

// Only the engine knows the types of goals and variables, and whether a role can be set up. So
// everything is offered to a cast that is never stepped.
void rehearse(const gr_program* program, const Layout& layout, Mistakes& mistakes) {
    Company company(program, layout, gr_default_cast_options());
    for (const Company::Refusal& refusal : company.spawn_newcomers()) {
        mistakes.push_back({layout.members[refusal.who].span, refusal.reason});
    }
    if (!mistakes.empty()) return;

    std::vector<Index> removed;
    for (const Cue& cue : layout.cues) {
        const auto gone =
            std::ranges::find_if(removed, [&](Index who) { return mentions(cue, who); });
        if (gone != removed.end()) {
            const std::string& name = layout.members[*gone].name;
            mistakes.push_back({cue.span, fmt::format("'{}' has been removed by this time", name)});
            continue;
        }
        // A run gives cues one at a time, so a queue that fills up here is no fault of the file.
        const gr_status status = company.deliver(cue);
        if (status != GR_OK && status != GR_OVER_LIMIT) {
            mistakes.push_back({cue.span, gr_last_error(company.cast())});
        }
        if (cue.kind == Cue::Kind::Remove) removed.push_back(cue.who);
    }
}

}  // namespace

StageFile read_stage_file(const gr_program* program, std::string_view path, std::string_view bytes,
                          const FileSource& files) {
    const Source source(bytes);
    if (source.refusal()) return {std::nullopt, {source.explain(path, *source.refusal())}};

    Mistakes mistakes;
    Mistakes warnings;
    Layout layout = Reader(program, source.text(), mistakes).read(files, warnings);
    if (mistakes.empty()) rehearse(program, layout, mistakes);

    StageFile file;
    if (mistakes.empty()) file.layout = std::move(layout);
    for (const Mistake& warning : warnings) {
        file.warnings.push_back(source.explain(path, warning, "warning"));
    }
    std::ranges::stable_sort(mistakes, {},
                             [](const Mistake& mistake) { return mistake.span.offset; });
    mistakes.resize(std::min(mistakes.size(), kMostMistakes));
    for (const Mistake& mistake : mistakes) file.errors.push_back(source.explain(path, mistake));
    return file;
}

}  // namespace greenroom::stage
