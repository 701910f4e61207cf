#include "engine/improviser.h"

#include <vector>

#include "base/random.h"

namespace engine_test {
namespace {

// The first letters of an action's name are its channels.
constexpr const char* kVocabulary = R"(use std.goals
kind Thing
channel a, b
action a_(n: Number) uses a
action b_(n: Number) uses b
action ab_(n: Number) uses a, b
action _free(n: Number)
committed action a_fixed(n: Number) uses a
committed action b_ask(n: Number) -> Number uses b
action _touch(what: Thing)
sensor level(n: Number) -> Number
sensor range(what: Thing) -> Number
fact flag(n: Number)
fact link(from: Number, to: Number)
fact seen(what: Thing)
fact path(from: Number, to: Number)
fact calm(n: Number)
fact fans(n: Number) -> Number
rule path(?a, ?c) if link(?a, ?c) or path(?a, ?b) and link(?b, ?c)
rule fans(?n) = count(?a where path(?a, ?n)) if flag(?n)
event ping(n: Number)
event pong(n: Number)
fact peer(who: Entity)
claim turn(n: Number)
function high(n: Number) = level(n) > 1
role Actor:
    var x = 0 in 0..3
    shown var y = 1 in 0..3
    var heat = 0 in 0..3 drifts to 0 by 1.3/s
    var glow = 3 drifts to 0 halving every 700ms
    var debt(n: Number) = 0 drifts to 0 by 1/s
    timer egg = 900ms
    rule calm(?n) if ?n in 0..3 and ?n >= x and not path(?n, ?n)
    rule not calm(?n) if pursuing g1(?n) or flag(?n) and seen(?what) and ?what is Thing
    to fetch(what: Thing):
        _touch(what) until range(what) == 0
        finally: say "fetched {what}"
)";

constexpr const char* kChoosersVocabulary = R"(    var tide = 0 in 0..3 drifts to 1 by 1/s
    var ache(n: Number) = 0 drifts to 0 halving every 300ms * (abs(n) + 1)
    to ebb():
        tide drifts to 0 by 2/s
        wait 500ms
    to achieve flag(n) utility x: a_(n)
    to achieve flag(n) if link(n, ?to) utility ?to: b_(n)
)";

constexpr int kGoals = 6;

// Each template's $ marks are replaced from left to right, so every compiler draws in one order.
class Improviser {
public:
    explicit Improviser(uint64_t seed) : dice_{gr::scramble(seed)}, chooses_(seed % 4 < 2) {}

    std::string script() {
        std::string text = std::string(kVocabulary) + kChoosersVocabulary;
        for (goal_ = 0; goal_ < kGoals; ++goal_) {
            for (uint32_t plans = 1 + dice_.below(2); plans > 0; --plans) {
                names_ = {"n"};
                text += fill("    to g" + std::to_string(goal_) + "(n: Number)$H:\n$B", 1);
            }
        }
        for (const char* policy : {"rule0", "rule1"}) {
            goal_ = kGoals - 3;
            names_ = {"n"};
            text += fill(std::string("    policy ") + policy + "(n: Number) " +
                             pick({"when", "whenever"}) + " $W$R:\n        wait $t\n$B",
                         1);
        }
        goal_ = -1;
        names_ = {};
        for (int i = 0; i < 3; ++i) {
            text += fill("    goal $G($d) priority $d persistent\n    conflict $K, $K\n", 1);
            text += fill("    whenever $W$R:\n        wait $t\n$B", 1);
            names_ = {};
        }
        return text;
    }

private:
    std::string pick(const std::vector<std::string>& options) {
        return options[dice_.below(static_cast<uint32_t>(options.size()))];
    }

    std::string fill(const std::string& pattern, int depth) {
        std::string text;
        for (size_t i = 0; i < pattern.size(); ++i)
            text += pattern[i] == '$' ? expand(pattern[++i], depth) : std::string(1, pattern[i]);
        return text;
    }

    std::string one_of(const std::vector<std::string>& patterns, int depth) {
        return fill(pick(patterns), depth);
    }

    std::string expand(char mark, int depth) {
        switch (mark) {
            case 'd': return std::to_string(dice_.below(4));
            case 't': return pick({"50ms", "130ms", "300ms", "700ms", "1100ms"});
            case 'v': return one_of({"$d", "x", "y", names_.empty() ? "1" : pick(names_)}, depth);
            case 'p': return last_pattern_ = "?p" + std::to_string(++patterns_);
            case 'q': return last_pattern_;
            case '+': names_.push_back(last_pattern_); return "";
            case 'l': return last_let_ = "l" + std::to_string(++patterns_);
            case '=': names_.push_back(last_let_); return "";
            case 'L': return last_let_;
            case '_': return std::string(static_cast<size_t>(depth) * 4, ' ');
            case 'G':
                return goal_ + 1 < kGoals
                           ? "g" + std::to_string(goal_ + 1 + dice_.below(kGoals - goal_ - 1))
                           : expand('X', depth);
            case 'X': return pick({"a_", "b_", "ab_", "_free", "a_fixed", "a_fixed"});
            case 'K': return one_of({"g$d", "g$d", "g4", "g5", "$X", "a"}, depth);
            case 'C':
                return one_of(
                    {"$c", "$c", "$c and $c", "$c or $c", "not $c", "($c or $c) and not $c"},
                    depth);
            case 'c':
                if (chooses_ && dice_.below(6) == 0) {
                    return one_of({"tide > 1.5", "ache($v) > 0.5", "recalls ping($v) since pong",
                                   "recalls pong followed by ping 2 times in a row",
                                   "recalls failed in the last $t"},
                                  depth);
                }
                return one_of({"x > $v",
                               "y != $v",
                               "$v < $v",
                               "flag($v)",
                               "link($v, ?)",
                               "path($v, ?)",
                               "calm($v)",
                               "fans($v) > 1",
                               "contradicted calm(?)",
                               "level($v) >= $d",
                               "high($v)",
                               "heat > 1",
                               "glow < $d",
                               "debt($v) > 0.5",
                               "now > 1$d00ms",
                               "pursuing g$d",
                               "suspended g$d",
                               "doing a_fixed",
                               "egg",
                               "egg.running",
                               "adopted rule0($v)",
                               "count($p where pursuing $q) > $d",
                               "not (flag($p) and not link($q, $v))",
                               "not (seen($p) and range($q) < 2)",
                               "count($p where link($q, ?) or flag($q)) > $d",
                               "sum(level($p) where flag($q)) > $d",
                               "max($p where link(?, $q)) == $v",
                               "all(high($p) where flag($q))",
                               "$v in [$p + 1 where flag($q)]"},
                              depth);
            case 'U':
                return one_of({"$C", "$C", "$C", "($C for $t)", "ping($v)", "$c or pong(?)",
                               "$c and ($c for $t)", "ping($v) and high($v)"},
                              depth);
            case 'W':
                return one_of(
                    {"$U", "$U", "flag($p)$+", "ping($p)$+", "pong($p)$+ and level($q) > 0",
                     "flag($p)$+ and high($q) for $t", "debt($p) > 1$+", "path($p, $q)$+"},
                    depth);
            case 'R':
                return one_of({"", " priority $d", " on overlap drop",
                               " priority $d on overlap restart", " cooldown $t", " pausing egg"},
                              depth);
            case 'T':
                return one_of(
                    {"$c", "$c", "level($v) / 3", "level($d) / 3 and not $c", "y / 3 or $c"},
                    depth);
            case 'O':
                return one_of(
                    {" worth $v", " worth level($d) when losing $X($d)", " while $T worth 1 + $d",
                     " worth 1 + $d boring after $t", " worth 2 once", " worth $v cooldown $t",
                     " while $T activation $d..9 rise 40/s fall 1$d/s", " worth 1 + $d until $C",
                     " worth 3 importance 1 on suspend restart"},
                    depth);
            case 'o': return competitor(depth + 1);
            case 'H':
                if (chooses_ && dice_.below(4) == 0)
                    return one_of({" utility $v", " if flag($p)$+ utility level($q)"}, depth);
                return one_of({"", "", " if $C", " while not ($U)", " if flag($p)$+ specificity 1",
                               " if $c while $C", " cooldown $t"},
                              depth);
            case 'A':
                return one_of(
                    {"", "", "", " until $U", " while $C", " within $t", " for $t", " priority $d",
                     " priority $d until $U", " cooldown $t", " persistent on failure",
                     " persistent on success until $C", " on suspend restart", " on suspend fail"},
                    depth);
            case 'B': return block(depth + 1, true);
            case 'b': return block(depth + 1, false);
            default: return step(depth);
        }
    }

    std::string block(int depth, bool in_order) {
        const std::vector<std::string> outer = names_;
        std::string text;
        if (in_order && dice_.below(4) == 0) text += fill("$_finally: $S", depth + 10).substr(40);
        if (in_order && dice_.below(5) == 0) text += fill("$_on resume: $S", depth + 10).substr(40);
        if (dice_.below(5) == 0)
            text +=
                one_of({"$_meanwhile $G($v)$A\n", "$_whenever $W$R:\n$_    wait $t\n$B"}, depth);
        names_ = outer;
        if (in_order && dice_.below(6) == 0)
            text += fill("$_whenever $W$R interrupting:\n$_    wait $t\n$B", depth);
        for (uint32_t count = 1 + dice_.below(3); count > 0; --count) {
            if (!in_order || text.find("whenever") != std::string::npos) names_ = outer;
            text += fill("$_$S", depth);
        }
        names_ = outer;
        return text;
    }

    std::string competitor(int depth) {
        const std::vector<std::string> outer = names_;
        std::string text =
            one_of({"$_$G($v)$O\n", "$_$X($v)$O\n", "$_maintain flag($d)$O\n", "$_in order$O:\n$B",
                    "$_fetch(?it) for seen(?it) worth 4 - range(?it)\n",
                    "$_$G($p) for flag($q)$+$O\n", "$_$X($p) for link($q, ?)$+$O\n"},
                   depth);
        names_ = outer;
        return text;
    }

    std::string choice(int depth) {
        const std::vector<std::string> outer = names_;
        // NOLINTBEGIN(bugprone-suspicious-missing-comma): the long ones are wrapped.
        std::string text =
            one_of({"compete inhibition 1.5$A:\n$o$o", "compete inhibition 2:\n$o$o$o",
                    "states$A:\n$_    up:\n$_        tide drifts to $v by 1/s\n$_        on "
                    "ping(?): go to down\n"
                    "$_        $G($v)\n$_    down:\n$_        on $C for $t: go to up\n$_        "
                    "$X($v)\n$_        finally: $X(1)\n",
                    "in order:\n$_    tide drifts to y halving every $t\n$B",
                    "in order:\n$_    blend $l in 0..3:\n$_        level($L) / 3 at least 0.5\n$_  "
                    "      $T\n$_    $X($L)\n",
                    "achieve flag($v)$A\n", "spawn maintain flag($d) importance 2 for $t\n",
                    "ache($d) += 2\n", "ebb() importance 1$A\n"},
                   depth);
        // NOLINTEND(bugprone-suspicious-missing-comma)
        names_ = outer;
        return text;
    }

    std::string step(int depth) {
        if (chooses_ && depth < 4 && dice_.below(5) == 0) return choice(depth);
        if (depth < 4 && dice_.below(4) == 0) {
            const std::vector<std::string> outer = names_;
            std::string text = one_of(
                {"together$A:\n$b", "together:\n$b", "in order$A:\n$B", "if $C:\n$B$_else:\n$B",
                 "one of shuffled:\n$b", "repeat$A:\n$_    wait $t\n$B", "repeat 2 times:\n$B",
                 "claim turn($v):\n$B", "claim turn(0):\n$B$_else:\n$B",
                 "one of:\n$_    if $C: $X($v)\n$_    if flag($p): say \"{$q}\"\n$_else:\n$B",
                 "for each $p where flag($q)$+:\n$B", "for some $p where link($q, ?)$+:\n$B",
                 "try:\n$B$_else $p: say $q\n"},
                depth);
            names_ = outer;
            return text;
        }
        // Past the deepest block it is a handler's only step, and its names would not last.
        if (depth < 10 && dice_.below(12) == 0)
            return one_of({"let $l = b_ask($v)$=\n", "let $l = $v + 1$=\n"}, depth);
        return one_of({"$G($v)$A\n",
                       "$G($v)$A\n",
                       "try $G($v)$A\n",
                       "$X($v)$A\n",
                       "$X($v)$A\n",
                       "$X($v)\n",
                       "$X(round(random(0, 3)))\n",
                       "wait $t\n",
                       "wait until $U\n",
                       "x = $v\n",
                       "y = (y + 1) % 4\n",
                       "heat += 2\n",
                       "glow = $v\n",
                       "debt($d) += 2\n",
                       "believe flag($d)\n",
                       "forget flag($v)\n",
                       "believe link($d, $d)\n",
                       "forget link(?, $v)\n",
                       "believe path($d, $d) from self\n",
                       "forget path($v, ?)\n",
                       "raise pong($d)\n",
                       "for each $p where peer($q): send pong($d) to $q\n",
                       "adopt rule0($d)\n",
                       "adopt rule1($d)\n",
                       "drop rule0($v)\n",
                       "drop g$d(?)\n",
                       "start egg for $t\n",
                       "pause egg\n",
                       "resume egg\n",
                       "say \"{$v} {level($v)}\"\n",
                       "spawn $G($d) priority $d\n",
                       "spawn $G($d) replacing within $t\n",
                       "for some $p where seen($q): try fetch($q)\n",
                       "if $c: fail\n",
                       "if $c: succeed\n",
                       "say \"{1 / x}\"\n"},
                      depth);
    }

    gr::Random dice_;
    /// Whether it has contests, states and the like.
    bool chooses_;
    int goal_ = 0;
    int patterns_ = 0;
    std::string last_pattern_;
    std::string last_let_;
    std::vector<std::string> names_;
};

}  // namespace

std::string improvise_script(uint64_t seed) { return Improviser(seed).script(); }

}  // namespace engine_test
