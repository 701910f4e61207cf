#include "speech/generator.h"

#include <algorithm>

#include "program/spelling.h"

namespace gr::speech {
namespace {

using grammar::Part;

// Each is a few frames of the stack.
constexpr uint32_t kMostTasks = 400;
// In phrases. A sentence that went much deeper might be too tangled to understand.
constexpr uint32_t kDeepestSuggested = 32;

}  // namespace

bool Generator::each_sentence(Id meaning, Next<std::string_view, Symbol> next) {
    const Store::Trial trial(store_);
    const Part sentence{Part::Kind::Phrase};
    const Id root = tasks_.size() + 1;
    Page page{TextBuilder(dialogue_.heap()), TextBuilder(dialogue_.heap())};
    return run(sentence, store_.compound(dialogue_.make_text("sentence"), {&meaning, 1}), [&] {
        page.text.clear();
        page.condition = kNone;
        page.is_spoilt = false;
        write(root, page);
        const Symbol line = dialogue_.language().rules[tasks_[root].choice].line;
        page.piece.clear();
        spelling::capitalise(page.text.view(),
                             [&](std::string_view piece) { page.piece << piece; });
        return !page.is_spoilt && next((line == 0 ? page.piece : page.text).view(), line);
    });
}

bool Generator::can_finish(std::span<const Remainder> remainders, Next<> next) {
    if (remainders.size() > kDeepestSuggested + 1) return false;
    const Id head = tasks_.size();
    tasks_.push({});
    for (size_t i = remainders.size(); i-- > 0;)
        add_parts(remainders[i], kNone, head, static_cast<uint32_t>(remainders.size() - i));
    const bool is_over = solve(head, next);
    tasks_.truncate(head);
    return is_over;
}

bool Generator::run(const Part& part, Id goal, Next<> next) {
    const Id head = tasks_.size();
    tasks_.push({.next = head + 1});
    tasks_.push({.part = &part, .goal = goal, .is_silent = part.is_guard});
    const bool is_over = solve(head, next);
    tasks_.truncate(head);
    return is_over;
}

void Generator::add_parts(const Remainder& remainder, Id parent, Id before, uint32_t depth) {
    const bool is_silent = parent != kNone && tasks_[parent].is_silent;
    const Id after = tasks_[before].next;
    for (Id i = 0; i < remainder.rule->parts.size(); ++i) {
        const Part& part = remainder.rule->parts[i];
        tasks_.push({.part = &part,
                     .goal = remainder.base + 1 + i,
                     .parent = parent,
                     .depth = depth,
                     .is_silent = is_silent || part.is_guard});
        if (part.kind == Part::Kind::Text || (remainder.done >> i & 1) != 0) continue;
        before = tasks_[before].next = tasks_.size() - 1;
    }
    tasks_[before].next = after;
}

bool Generator::solve(Id head, Next<> done) {
    if (tasks_[head].next == kNone) return done();
    if (!dialogue_.spend() || tasks_.size() > kMostTasks) return false;
    const Id before = choose(head);
    const Id id = tasks_[before].next;
    const Task task = tasks_[id];
    const Part& part = *task.part;
    const auto go_on = [&] { return solve(head, done); };
    tasks_[before].next = task.next;
    const bool is_over =
        part.kind == Part::Kind::Phrase && !part.is_denied ? expand(id, before, go_on)
        : part.is_guard ? test(part, task.goal, [&](uint32_t /*cost*/) { return go_on(); })
        : part.kind == Part::Kind::Entry
            ? inflect(id, before, go_on)
            : lexicon_.realise(static_cast<grammar::Aid>(part.id), task.goal, go_on);
    tasks_[id] = task;
    tasks_[before].next = id;
    return is_over;
}

Id Generator::choose(Id head) const {
    Id best = head;
    uint32_t best_rank = 0;
    for (Id before = head; tasks_[before].next != kNone; before = tasks_[before].next) {
        const uint32_t rank = definiteness(tasks_[tasks_[before].next]);
        if (rank == UINT32_MAX) return before;
        if (rank > best_rank) std::tie(best, best_rank) = std::pair(before, rank);
    }
    return best;
}

// What could fail at once goes first. When nothing is ready, it is a word that narrows things most.
uint32_t Generator::definiteness(const Task& task) const {
    constexpr uint32_t kReadyPhrase = 1000;
    constexpr uint32_t kAnyWord = 500;
    const Part& part = *task.part;
    if (part.kind == Part::Kind::Entry && task.choice != kNone)
        return store_.is_open(store_.part(task.goal, grammar::Trait::Form)) ? 2 : UINT32_MAX;
    if (part.kind == Part::Kind::Entry && !part.is_denied) {
        return lexicon_.has_meaning(task.goal) ? UINT32_MAX : kAnyWord + is_ready(part, task.goal);
    }
    const bool is_phrase = part.kind == Part::Kind::Phrase;
    if (is_ready(part, task.goal) || part.is(grammar::Aid::Unlikely))
        return is_phrase && !part.is_guard ? kReadyPhrase : UINT32_MAX;
    if (dialogue_.is_suggesting && !part.is_denied && part.kind == Part::Kind::Aid) {
        // What has been begun is finished first, or its failure would undo all that came between.
        if (!part.is_guard) return kAnyWord - 1;
        if (part.is(grammar::Aid::The) || part.is(grammar::Aid::Recent) ||
            part.is(grammar::Aid::Character))
            return kAnyWord - 2;
    }
    if (part.is_guard) return 1;
    uint32_t rank = 3;
    for (Id i = 0; i < store_[task.goal].count; ++i)
        rank += store_.is_open(store_.part(task.goal, i)) ? 1 : 5;
    return std::min(rank, kAnyWord - 3);
}

bool Generator::is_worth_trying(Id rule, Id task) const {
    const grammar::Rule& tried = dialogue_.language().rules[rule];
    const Task& own = tasks_[task];
    if ((tried.is_only_understood && !own.is_silent) || !store_.may_unify(own.goal, tried.cells))
        return false;
    if (is_ready(*own.part, own.goal)) return true;
    // With nothing in particular to say, a rule inside itself would only say more.
    for (Id above = own.parent; above != kNone; above = tasks_[above].parent) {
        if (tasks_[above].choice == rule) return false;
    }
    return tried.line == 0;
}

bool Generator::expand(Id task, Id before, Next<> next) {
    if (dialogue_.is_suggesting && tasks_[task].depth > kDeepestSuggested) return false;
    const Id after = tasks_[before].next;
    const Id first_part = tasks_.size();
    for (const Id id : dialogue_.language().rules_by_phrase[tasks_[task].part->id]) {
        if (!is_worth_trying(id, task)) continue;
        if (!dialogue_.spend()) return false;
        const grammar::Rule& rule = dialogue_.language().rules[id];
        const Store::Trial trial(store_);
        const Id base = store_.thaw(rule.cells);
        if (!store_.unify(tasks_[task].goal, base)) continue;
        tasks_[task].choice = id;
        tasks_[task].first_part = first_part;
        add_parts({&rule, base}, task, before, tasks_[task].depth + 1);
        const bool is_over = next();
        tasks_.truncate(first_part);
        tasks_[before].next = after;
        if (is_over) return true;
    }
    return false;
}

// The word is chosen first, and its form only when all that it must agree with is known.
bool Generator::inflect(Id task, Id before, Next<> next) {
    const Id word_class = tasks_[task].part->id;
    const Id goal = tasks_[task].goal;
    if (tasks_[task].choice == kNone) {
        if (!dialogue_.is_suggesting && !is_ready(*tasks_[task].part, goal)) return false;
        tasks_[before].next = task;
        return lexicon_.each_entry(word_class, goal, [&](Id entry) {
            tasks_[task].choice = entry;
            return (dialogue_.is_suggesting ||
                    !dialogue_.language().entries[entry].is_only_understood) &&
                   next();
        });
    }
    for (Id form = 0; form < dialogue_.language().classes[word_class].forms.size(); ++form) {
        const Store::Trial trial(store_);
        if (lexicon_.take_form(word_class, form, goal) && next()) return true;
    }
    return false;
}

void Generator::write(Id task, Page& page) {
    const Task own = tasks_[task];
    if (own.part->is(grammar::Aid::Before)) page.condition = task;
    if (own.is_silent) return;
    if (own.part->kind == Part::Kind::Phrase) {
        for (Id i = 0; i < dialogue_.language().rules[own.choice].parts.size(); ++i)
            write(own.first_part + i, page);
        return;
    }
    lexicon_.write(*own.part, own.goal, own.choice, page.piece.clear());
    const std::string_view piece = page.piece.view();
    if (piece.empty()) return;
    if (const Id condition = std::exchange(page.condition, kNone); condition != kNone) {
        std::array<char, 4> bytes{};
        const std::string_view letters =
            dialogue_.text_of(store_.value(store_.part(tasks_[condition].goal, 0)));
        const bool is_one =
            letters.find(spelling::encoded(spelling::lower(spelling::first_letter(piece).code),
                                           bytes)) != std::string_view::npos;
        page.is_spoilt |= is_one == tasks_[condition].part->is_denied;
    }
    page.text << (spelling::are_spaced(page.text.view(), piece) ? " " : "") << piece;
}

}  // namespace gr::speech
