// The runtime knows nothing of scenes. They are written out as calls on the plans of std.drama's
// Actor, and so are saved, edited and explained as any others are.
#include "compiler/scenes.h"

#include <algorithm>
#include <map>
#include <span>

#include "base/hash.h"
#include "compiler/sugar.h"

namespace gr::compiler {
namespace {

using syntax::Annotation;
using syntax::Block;
using syntax::Expression;
using syntax::Statement;
using Kind = Statement::Kind;
using Written = Expression::Kind;

// Everyone in an exchange listens for their cue from its start, at a cost of a few steps each.
constexpr size_t kLongestExchange = 16;
constexpr Time kTurnLimit = 60 * kSecond;
constexpr Time kNoLimit = kLongestTime / 4;

constexpr std::string_view kEveryone = "everyone";

bool is_everyone(const Expression& who) { return who.name.text == kEveryone; }

/// Whether the next speaker can know the turn's end by hearing it.
bool is_cue(const Statement& turn) {
    return turn.value && turn.meaning.empty() && turn.value->items.size() == 1 &&
           turn.value->items[0].kind == Written::Piece;
}

bool is_solo(const Statement& statement) {
    return statement.kind == Kind::Turn && statement.target.items.size() == 1 &&
           !is_everyone(statement.target.items[0]);
}

bool sets_own_limit(const Statement& step) {
    return step.kind == Kind::Wait || step.kind == Kind::Play ||
           std::ranges::any_of(step.annotations, [](const Annotation& each) {
               return each.kind == Annotation::Kind::Within || each.kind == Annotation::Kind::For;
           });
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, syntax::Plan& owner, Diagnostics& diagnostics)
        : scene_(scene), owner_(owner), diagnostics_(diagnostics) {}

    Block plan() {
        const Sugar sugar{scene_.name.span};
        Block flow;
        std::vector<Expression> mend;
        for (const Statement& statement : scene_.body) {
            if (statement.kind != Kind::OnBroken) {
                flow.push_back(statement);
            } else if (mend.empty()) {
                mend.push_back(mending(statement));
            } else {
                diagnostics_.report(Code::Duplicate, statement.span,
                                    "this scene already has 'on broken'", "join the two");
            }
        }
        const syntax::Name first_actor =
            scene_.parameters.empty() ? syntax::Name{} : scene_.parameters[0].name;
        Expression script =
            part({scene_.name, "script", first_actor, true, sequence(flow), scene_.extent}, sugar);
        const Expression cast = sugar.made(Written::Cast);
        return {
            sugar.let(kEveryone, sugar.call("std_scene_everyone", {cast})),
            sugar.step(sugar.call("std_scene_play",
                                  {itself(sugar), cast, sugar.name(kEveryone), std::move(script),
                                   sugar.made(Written::List, std::move(mend))}))};
    }

private:
    Expression part(syntax::Part written, Sugar sugar) {
        Expression result = sugar.made(Written::Part);
        result.part =
            owner_.parts.emplace_back(std::make_unique<syntax::Part>(std::move(written))).get();
        return result;
    }

    Expression itself(Sugar sugar) const {
        Expression called = sugar.call(scene_.name.text);
        for (const syntax::Parameter& parameter : scene_.parameters)
            called.items.push_back(sugar.name(parameter.name.text));
        return sugar.made(Written::Goal, {std::move(called)});
    }

    Expression mending(const Statement& handler) {
        const Sugar sugar{handler.span};
        is_mending_ = true;
        Block body = sequence(handler.body);
        is_mending_ = false;
        if (handler.name)
            body.insert(body.begin(),
                        sugar.let(handler.name.text, sugar.call("std_scene_trouble")));
        return part({scene_.name, "broken", {}, true, std::move(body), scene_.extent}, sugar);
    }

    // Lines that follow each other make an exchange, in which each is the cue for the next.
    Block sequence(const Block& block) {
        Block result;
        for (auto first = block.begin(); first != block.end();) {
            auto last = first;
            const auto is_repeated = [&](const Statement& turn) {
                return std::any_of(first, last, [&](const Statement& earlier) {
                    return earlier.value->span.text() == turn.value->span.text();
                });
            };
            while (!is_mending_ && last + 1 != block.end() &&
                   last + 1 - first < ptrdiff_t{kLongestExchange} && is_solo(*last) &&
                   is_solo(last[1]) && is_cue(*last) && !is_repeated(*last))
                ++last;
            result.push_back(first == last ? step(*first) : exchange({first, last + 1}));
            first = last + 1;
        }
        return result;
    }

    Block each_of(const Block& block) {
        Block result;
        for (const Statement& statement : block) result.push_back(step(statement));
        return result;
    }

    Statement step(const Statement& statement) {
        if (statement.kind == Kind::Turn) return turns(statement);
        if (statement.kind == Kind::Choice) return choice(statement);
        if (statement.kind == Kind::OnBroken) {
            diagnostics_.report(Code::Misplaced, statement.span,
                                "'on broken' belongs to the whole scene",
                                "move it out to the scene's own level, or use 'try' here");
            return {.span = statement.span};
        }
        Statement result = statement;
        const bool was_endless =
            std::exchange(is_endless_, is_endless_ || statement.kind == Kind::Meanwhile);
        const bool is_list = statement.kind == Kind::Together || statement.kind == Kind::OneOf ||
                             statement.kind == Kind::Compete;
        result.body = is_list ? each_of(statement.body) : sequence(statement.body);
        result.otherwise = sequence(statement.otherwise);
        is_endless_ = was_endless;
        return result;
    }

    Statement exchange(std::span<const Statement> lines) {
        Block all;
        for (size_t i = 0; i < lines.size(); ++i) {
            Statement& turn = all.emplace_back(solo(lines[i], lines[i].target.items[0], i + 1));
            const auto add = [&](std::string_view label, Expression value) {
                value.label = {label, value.span};
                turn.target.items.push_back(std::move(value));
            };
            if (i > 0) {
                add("after", lines[i - 1].target.items[0]);
                add("cue", *lines[i - 1].value);
            }
            if (i + 1 < lines.size()) add("next", lines[i + 1].target.items[0]);
        }
        const Sugar sugar{lines.front().span};
        return with_meaning(sugar.block(Kind::Together, std::move(all)), lines.back(),
                            lines.back().target.items[0]);
    }

    // One for each who is named, all at once.
    Statement turns(const Statement& turn) {
        const Sugar sugar{turn.span};
        Block all;
        for (const Expression& who : turn.target.items) {
            Statement one = solo(turn, who, 1);
            // Whoever is left carries on without those who are not.
            all.push_back(is_mending_ ? sugar.block(Kind::Try, {std::move(one)}) : std::move(one));
        }
        return with_meaning(all.size() == 1 ? all[0] : sugar.block(Kind::Together, std::move(all)),
                            turn, turn.target.items[0]);
    }

    /// `position` is its place in an exchange, all of whose turns are timed from the start.
    Statement solo(const Statement& turn, const Expression& who, size_t position) {
        const Sugar sugar{turn.span};
        Block body = turn.body;
        if (turn.value) {
            body.clear();
            for (const Statement& act : turn.body) add_act(act, body);
            body.push_back({.kind = Kind::Say, .span = turn.span, .value = turn.value});
        }
        // A speech of several lines has the time of a turn for each.
        const auto turns =
            static_cast<double>(position + (turn.value || body.empty() ? 0 : body.size() - 1));
        const bool is_endless =
            is_endless_ || (!turn.value && std::ranges::any_of(turn.body, sets_own_limit));
        Expression limit = sugar.made(Written::Binary,
                                      {turn_limit(sugar), sugar.made(Written::Number, {}, turns)});
        limit.name = {"*", turn.span};
        if (is_endless) limit = sugar.made(Written::Duration, {}, kNoLimit);
        const syntax::Name actor = is_everyone(who) ? syntax::Name{} : who.name;
        Expression goal = part(
            {scene_.name, who.name.text, actor, false, std::move(body), turn.part_extent}, sugar);
        if (is_everyone(who))
            return sugar.step(sugar.call("std_scene_chorus",
                                         {who, std::move(goal), itself(sugar), std::move(limit)}));

        const bool is_plain =
            turn.value && std::ranges::all_of(turn.value->items, [](const Expression& piece) {
                return piece.kind == Written::Piece;
            });
        Statement having = sugar.step(sugar.call(
            "std_scene_turn", {who, std::move(goal), itself(sugar), std::move(limit),
                               is_plain ? *turn.value : sugar.made(Written::Text), act_of(turn)}));
        if (turn.value) having.words = turn.value->span;
        return having;
    }

    // It goes on beside the scene, which does not wait for it or mind if it fails.
    static void add_act(Statement act, Block& body) {
        const Sugar sugar{act.span};
        const auto annotate = [&](Annotation::Kind kind, Expression value,
                                  std::string_view option = {}) {
            if (std::ranges::count(act.annotations, kind, &Annotation::kind) == 0)
                act.annotations.push_back({kind, act.span, std::move(value), option});
        };
        act.kind = Kind::Spawn;
        annotate(Annotation::Kind::Priority, sugar.call("std_scene_rank_of_act"));
        annotate(Annotation::Kind::While,
                 sugar.made(Written::Known, {sugar.call("std_scene_company", {sugar.name("?")})}));
        annotate(Annotation::Kind::OnSuspend, {}, "fail");
        body.push_back({.kind = Kind::Assign,
                        .span = act.span,
                        .name = {"+=", act.span},
                        .target = sugar.name("std_scene_acts"),
                        .value = sugar.made(Written::Number, {}, 1)});
        body.push_back(std::move(act));
    }

    /// What a human would be seen to do in this turn, or nothing if it is more than one act.
    static Expression act_of(const Statement& turn) {
        const Sugar sugar{turn.span};
        if (turn.value) return sugar.name("say");
        if (turn.body.size() != 1 || turn.body[0].kind != Kind::Call)
            return sugar.made(Written::Text);
        const Expression& called = turn.body[0].target;
        if (called.name.text != "animate" || called.items.empty() ||
            called.items[0].kind != Written::Text)
            return Sugar{called.name.span}.made(Written::Piece);
        Expression gesture = called.items[0];
        gesture.label = {};
        return gesture;
    }

    // It stays the same through edits to anything but the option's words, or others with the same.
    Expression mark_of(const Statement& option) {
        const uint64_t words =
            combine(hash_text(scene_.name.text), hash_text(option.value->span.text()));
        return Sugar{option.span}.made(
            Written::Number, {}, static_cast<double>(combine(words, options_seen_[words]++) >> 16));
    }

    Expression turn_limit(Sugar sugar) const {
        return scene_.turn_limit.value_or(sugar.made(Written::Duration, {}, kTurnLimit));
    }

    Statement with_meaning(Statement said, const Statement& line, const Expression& speaker) {
        if (line.meaning.empty()) return said;
        return Sugar{line.span}.block(Kind::InOrder, {std::move(said), telling(line, speaker)});
    }

    Statement telling(const Statement& line, const Expression& speaker) {
        const Sugar sugar{line.span};
        Block beliefs = line.meaning;
        for (Statement& belief : beliefs) belief.speaker = speaker;
        Expression goal =
            part({scene_.name, "means", {}, true, std::move(beliefs), line.part_extent}, sugar);
        return sugar.step(
            sugar.call("std_scene_tell", {sugar.name(kEveryone), speaker, std::move(goal)}));
    }

    // The options are worked out once, as a list with `unknown` for each that is not open. The
    // answer is a position in it.
    Statement choice(const Statement& written) {
        const Sugar sugar{written.span};
        const Expression& who = written.target;
        std::optional<Expression> limit;
        for (const Annotation& annotation : written.annotations) {
            if (annotation.kind != Annotation::Kind::Within || limit) {
                diagnostics_.report(Code::Misplaced, annotation.span,
                                    "a choice takes only one 'within'",
                                    "an option takes 'if' and 'once'");
            } else {
                limit = annotation.value;
            }
        }
        if (written.body.empty())
            diagnostics_.report(Code::Syntax, written.span, "this choice has no options",
                                "write each as \"words\": and its steps");

        Expression options = sugar.made(Written::List);
        Expression marks = options;
        Block branches;
        for (const Statement& option : written.body) {
            const Sugar own{option.span};
            Expression line = *option.value;
            const auto only_if = [&](Expression condition) {
                line =
                    own.made(Written::If, {std::move(condition), line, own.made(Written::Unknown)});
            };
            const Expression mark = marks.items.emplace_back(mark_of(option));
            if (option.once)
                only_if(own.made(Written::Not, {own.call("std_scene_spent", {who, mark})}));
            if (option.target.kind != Written::Error) only_if(option.target);
            options.items.push_back(std::move(line));

            Block body = sequence(option.body);
            if (!option.meaning.empty()) body.insert(body.begin(), telling(option, who));
            const auto position = static_cast<double>(options.items.size());
            branches.push_back(own.branch(own.equal(own.call("std_scene_answer", {who}),
                                                    own.made(Written::Number, {}, position)),
                                          std::move(body)));
            branches.back().words = option.value->span;
        }
        Block rest = sequence(written.otherwise);
        for (; !branches.empty(); branches.pop_back()) {
            branches.back().otherwise = std::move(rest);
            rest = {std::move(branches.back())};
        }
        // With no time of its own and no `else`, an answer is part of the script.
        const bool is_needed = !limit && written.otherwise.empty();
        Expression needed = sugar.made(Written::Boolean, {}, is_needed);
        rest.insert(rest.begin(),
                    sugar.step(sugar.call("std_scene_choice",
                                          {who, std::move(options), std::move(marks), itself(sugar),
                                           sugar.name(kEveryone), limit.value_or(turn_limit(sugar)),
                                           turn_limit(sugar), std::move(needed)})));
        return sugar.block(Kind::InOrder, std::move(rest));
    }

    const Scene& scene_;
    syntax::Plan& owner_;
    Diagnostics& diagnostics_;
    std::map<uint64_t, uint32_t> options_seen_;
    bool is_mending_ = false;
    /// Whether what is being written goes on for as long as something else does.
    bool is_endless_ = false;
};

}  // namespace

syntax::Plan write_out(Scene scene, Diagnostics& diagnostics) {
    syntax::Plan plan;
    plan.form = Goal::Form::Scene;
    plan.extent = scene.heading;
    if (scene.parameters.empty()) {
        diagnostics.report(Code::Arguments, scene.name.span, "a scene needs a cast",
                           "name its parts, as in 'scene vigil(guide: Actor, visitor: Entity)'");
    } else {
        plan.body = SceneWriter(scene, plan, diagnostics).plan();
    }
    static_cast<syntax::Heading&>(plan) = std::move(scene);
    return plan;
}

}  // namespace gr::compiler
