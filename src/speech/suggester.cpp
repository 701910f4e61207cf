#include "speech/suggester.h"

#include <algorithm>

#include "program/spelling.h"

namespace gr::speech {
namespace {

// The work after which a word is taken to lead nowhere: by one path through the chart, and by all.
constexpr uint32_t kWorkForAPath = 3000;
constexpr uint32_t kWorkForAWord = 6000;
constexpr uint32_t kWorkForAll = 5 * limits::kSpeech;
constexpr uint32_t kGreatestEffort = 16;

bool is_mark(std::string_view shown) {
    return shown.size() == 1 && spelling::final_mark(shown) != 0;
}

// While it lives, a search may do only so much more.
class Allowance {
public:
    Allowance(Dialogue& dialogue, uint32_t work)
        : dialogue_(dialogue),
          outer_(std::exchange(dialogue.work_limit,
                               std::min(dialogue.work_limit, dialogue.work + work))) {}
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;
    ~Allowance() { dialogue_.work_limit = outer_; }

private:
    Dialogue& dialogue_;
    uint64_t outer_;
};

}  // namespace

Suggester::Suggester(Dialogue& dialogue, Chart& chart, Lexicon& lexicon, Generator& generator,
                     Meanings& meanings)
    : dialogue_(dialogue),
      store_(dialogue.store),
      chart_(chart),
      lexicon_(lexicon),
      generator_(generator),
      meanings_(meanings),
      typing_(dialogue),
      result_(dialogue.heap()),
      offers_(dialogue.heap()),
      verdicts_(dialogue.heap()),
      texts_(dialogue.heap()),
      scratch_(dialogue.heap()),
      path_(dialogue.heap()),
      climbed_(dialogue.heap()) {}

auto Suggester::order_of(const Offer& offer) const {
    const std::string_view key = texts_.view().substr(offer.first, offer.key_size);
    return std::tuple(offer.replaces == typing_.words().size(),
                      key.empty() ? texts_.view().substr(offer.first, offer.shown_size) : key,
                      offer.replaces);
}

const Suggestions& Suggester::suggest(std::string_view text, size_t limit) {
    result_.items.clear();
    result_.has_more = result_.is_sentence = false;
    if (text.size() > GR_MAX_SENTENCE_BYTES || !spelling::is_readable(text)) return result_;
    limit_ = std::min<size_t>(limit, UINT32_MAX - 1);
    typing_.take(text);
    dialogue_.list_acquaintance();
    list_nouns();
    const auto finds_some = [&] {
        const std::string_view last = typing_.words().empty() ? "" : typing_.words().back().typed;
        is_in_word_ = !last.empty() && last.data() + last.size() == text.data() + text.size();
        gather();
        return !offers_.empty() || result_.is_sentence;
    };
    if (!finds_some()) typing_.each_without_fillers(text, finds_some);
    if (spelling::final_mark(text) == 0) write_out(text);
    return result_;
}

void Suggester::list_nouns() {
    const grammar::Language& language = dialogue_.language();
    Array<Acquaintance::Noun>& nouns = dialogue_.acquaintance.nouns;
    nouns.clear();
    for (Id word_class = 0; word_class < language.classes.size(); ++word_class) {
        if (!language.classes[word_class].has_words_for_things) continue;
        for (const Acquaintance::Known& known : dialogue_.acquaintance.things) {
            lexicon_.each_entry_for(word_class, known.thing, [&](Id id) {
                const grammar::Entry& entry = language.entries[id];
                const Id peers =
                    entry.entity != 0 ? known.peers : language.kind_peers[entry.cells[0].type().id];
                nouns.push({id, peers == kNone ? kNone : 2 * peers + (entry.entity != 0)});
                return false;
            });
        }
    }
    std::ranges::sort(nouns, {}, [&](const Acquaintance::Noun& each) {
        return std::tuple(
            std::string_view(dialogue_.program.symbols[language.entries[each.entry].lemma]),
            each.entry, each.peers);
    });
    const auto are_one = [](Acquaintance::Noun a, Acquaintance::Noun b) {
        return a.entry == b.entry;
    };
    nouns.truncate(std::unique(nouns.begin(), nouns.end(), are_one) - nouns.begin());
}

std::optional<bool>& Suggester::verdict_on(Id peers) {
    verdicts_.grow_to(peers == kNone ? 1 : peers + 2);
    return peers == kNone ? verdicts_[0] = std::nullopt : verdicts_[peers + 1];
}

bool Suggester::passes_with(Id peers, Next<> test) {
    if (const std::optional<bool> verdict = verdict_on(peers)) return *verdict;
    dialogue_.is_particular = false;
    const bool passes = test();
    if (!dialogue_.is_particular) verdict_on(peers) = passes;
    return passes;
}

void Suggester::gather() {
    offers_.clear();
    texts_.clear();
    dialogue_.is_suggesting = false;
    dialogue_.work_limit = dialogue_.work + limits::kSpeech;
    chart_.parse(typing_.normalised(), 0, true);
    chart_.each_sentence([this](Id meaning, uint32_t /*cost*/) {
        return result_.is_sentence =
                   !typing_.words().empty() && meanings_.to_mind(meaning).is_known();
    });
    dialogue_.is_suggesting = true;
    // The word that was offered last had some way on, so it looks harder before it gives none.
    for (const auto& [takes_any_wording, effort] :
         {std::pair(false, 1U), {true, 1U}, {true, kGreatestEffort}}) {
        if (!offers_.empty() || (result_.is_sentence && effort > 1)) return;
        takes_any_wording_ = takes_any_wording;
        effort_ = effort;
        dialogue_.work_limit = dialogue_.work + kWorkForAll;
        for (const Id edge : chart_.frontier()) consider(chart_.edge(edge));
    }
}

// Written lines, and other ways of putting things, are offered only if the player has begun one.
bool Suggester::is_offered(const Chart::Edge& edge, uint32_t at) const {
    const grammar::Rule& rule = chart_.rule_of(edge);
    return (rule.line == 0 && !rule.is_only_understood) ||
           (takes_any_wording_ && chart_.search(edge.search).at < at);
}

void Suggester::consider(const Chart::Edge& edge) {
    // One that has been typed in part has been begun.
    const bool is_begun = edge.at + 1 < typing_.normalised().size() &&
                          typing_.word_at(edge.at) + is_in_word_ < typing_.words().size();
    if (!is_offered(edge, edge.at + is_begun)) return;
    const Store::Trial trial(store_);
    const Id base = chart_.thaw(edge);
    const Id goal = base + 1 + edge.dot;
    const grammar::Part& part = chart_.rule_of(edge).parts[edge.dot];
    const auto leads_on = [&] {
        const Allowance allowance(dialogue_, effort_ * kWorkForAWord);
        return can_end(edge, base, edge.at + is_begun);
    };
    at_ = edge.at;
    if (part.kind == grammar::Part::Kind::Entry) return consider_entries(part.id, goal, leads_on);
    if (part.kind == grammar::Part::Kind::Aid) return consider_aid(part, goal, leads_on);
    consider_text(dialogue_.program.symbols[part.id], leads_on);
    if (part.mark != 0 && typing_.normalised().substr(at_) == part.words)
        offer({&part.mark, 1}, static_cast<uint32_t>(typing_.normalised().size()), leads_on);
}

// It is offered a word at a time, and a contraction is one word.
void Suggester::consider_text(std::string_view written, Next<> leads_on) {
    for (uint32_t at = at_; !written.empty();) {
        const size_t space = std::min(written.find(' '), written.size());
        const std::string_view chunk =
            written.substr(0, written.substr(0, space).find_last_not_of(".,;:?!") + 1);
        written.remove_prefix(std::min(space + 1, written.size()));
        scratch_.clear();
        spelling::normalise(chunk, [this](std::string_view piece) { scratch_ << piece; });
        if (!typing_.normalised().substr(at).starts_with(scratch_.view()))
            return void(offer(chunk, at, leads_on));
        at += static_cast<uint32_t>(scratch_.view().size());
    }
}

void Suggester::consider_entries(Id word_class, Id goal, Next<> leads_on) {
    const grammar::Language& language = dialogue_.language();
    const grammar::WordClass& words = language.classes[word_class];
    const auto spelt = [&](Id entry, Id form) -> std::string_view {
        return dialogue_.program.symbols[language.entries[entry].forms[form]];
    };
    const std::string_view rest = typing_.normalised().substr(at_);
    const std::string_view stem = rest.substr(0, rest.size() - is_in_word_);
    for (const std::vector<Id>& peers : words.peers) {
        // One is tried for them all.
        std::optional<bool> passes;
        for (const Id id : starting_with<Id>(peers, stem, [&](Id each) -> std::string_view {
                 return words.spellings[each].words;
             })) {
            const grammar::WordClass::Spelling& each = words.spellings[id];
            const auto test = [&] {
                return passes ? *passes
                              : passes.emplace(
                                    lexicon_.take_entry(each.entry, each.form, goal, leads_on));
            };
            if (!offer(spelt(each.entry, each.form), at_, test) || passes == false) break;
        }
    }
    for (Id form = 0; words.has_words_for_things && form < words.forms.size(); ++form) {
        verdicts_.clear();
        for (const Acquaintance::Noun& noun : dialogue_.acquaintance.nouns) {
            if (language.entries[noun.entry].word_class != word_class ||
                verdict_on(noun.peers) == false)
                continue;
            const auto take = [&] { return lexicon_.take_entry(noun.entry, form, goal, leads_on); };
            // Only the first form is sure to be in order.
            if (!offer(spelt(noun.entry, form), at_,
                       [&] { return passes_with(noun.peers, take); }) &&
                form == 0)
                break;
        }
    }
}

void Suggester::consider_names(const grammar::Part& part, Id goal, Next<> leads_on) {
    using Known = Acquaintance::Known;
    const std::string_view rest = typing_.normalised().substr(at_);
    TextBuilder shown(dialogue_.heap());
    verdicts_.clear();
    for (const Known& each :
         starting_with<Known>(dialogue_.acquaintance.things,
                              rest.substr(0, rest.size() - is_in_word_), &Known::words)) {
        const Store::Trial trial(store_);
        if (each.words.empty() || verdict_on(each.peers) == false ||
            !store_.unify(store_.part(goal, 0), each.thing))
            continue;
        lexicon_.write(part, goal, kNone, shown.clear());
        if (!offer(shown.view(), at_, [&] { return passes_with(each.peers, leads_on); })) return;
    }
}

void Suggester::consider_aid(const grammar::Part& part, Id goal, Next<> leads_on) {
    if (part.is(grammar::Aid::Quoted)) return;
    if (part.is(grammar::Aid::Name) || part.is(grammar::Aid::ProperName))
        return consider_names(part, goal, leads_on);
    TextBuilder shown(dialogue_.heap());
    lexicon_.realise(static_cast<grammar::Aid>(part.id), goal, [&] {
        lexicon_.write(part, goal, kNone, shown.clear());
        part.is(grammar::Aid::Words) ? consider_text(shown.view(), leads_on)
                                     : void(offer(shown.view(), at_, leads_on));
        return false;
    });
}

bool Suggester::offer(std::string_view shown, uint32_t at, Next<> passes) {
    const std::string_view rest = typing_.normalised().substr(at);
    scratch_.clear();
    spelling::normalise(shown, [this](std::string_view piece) { scratch_ << piece; });
    const std::string_view key = scratch_.view();
    if ((key == rest && !is_mark(shown)) ||
        !key.starts_with(rest.substr(0, rest.size() - is_in_word_)))
        return true;
    const Offer fresh{static_cast<uint32_t>(texts_.view().size()),
                      static_cast<uint32_t>(key.size()), static_cast<uint32_t>(shown.size()),
                      static_cast<uint32_t>(typing_.word_at(at))};
    const auto order = std::tuple(fresh.replaces == typing_.words().size(),
                                  key.empty() ? shown : key, fresh.replaces);
    const size_t position =
        std::ranges::lower_bound(offers_, order, {},
                                 [this](const Offer& each) { return order_of(each); }) -
        offers_.begin();
    if (position > limit_) return false;
    if ((position < offers_.size() && order_of(offers_[position]) == order) || !passes())
        return true;
    texts_ << key << shown;
    offers_.push(fresh);
    std::rotate(offers_.begin() + position, offers_.end() - 1, offers_.end());
    if (offers_.size() > limit_ + 1) offers_.pop();
    return true;
}

// The whole path is unified before words are chosen for it, so that no choice has to be gone back
// on for something further up. But a rule that cannot be finished by itself is not climbed from.
bool Suggester::can_end(const Chart::Edge& edge, Id base, uint32_t at) {
    const Generator::Remainder own{&chart_.rule_of(edge), base, edge.done | 1U << edge.dot};
    if (edge.search != 0) {
        // What a denial is about may be settled only by the rules below.
        Generator::Remainder alone = own;
        for (uint32_t i = 0; i < own.rule->parts.size(); ++i)
            alone.done |= uint32_t{own.rule->parts[i].is_denied} << i;
        const Allowance allowance(dialogue_, effort_ * kWorkForAPath);
        if (!generator_.can_finish({&alone, 1}, [] { return true; })) return false;
    }
    path_.push(own);
    climbed_.push(&edge);
    bool can = false;
    if (edge.search == 0) {
        const Allowance allowance(dialogue_, effort_ * kWorkForAPath);
        can = generator_.can_finish(
            path_, [&] { return meanings_.to_mind(store_.part(base, 0)).is_known(); });
    }
    // The first to have waited are the plainest, and a list has them last.
    Array<const Chart::Edge*> waiters(dialogue_.heap());
    for (Id id = chart_.search(edge.search).first_waiter; id != kNone && !can;
         id = chart_.edge(id).next) {
        const Chart::Edge& waiter = chart_.edge(id);
        if (is_offered(waiter, at) && std::ranges::count(climbed_, &waiter) == 0)
            waiters.push(&waiter);
    }
    while (!can && !waiters.empty() && dialogue_.spend()) {
        const Chart::Edge& waiter = *waiters.pop();
        const Store::Trial trial(store_);
        const Id above = chart_.thaw(waiter);
        can = store_.unify(above + 1 + waiter.dot, base) && can_end(waiter, above, at);
    }
    climbed_.pop();
    path_.pop();
    return can;
}

void Suggester::write_out(std::string_view text) {
    result_.has_more = offers_.size() > limit_;
    result_.texts.clear();
    const auto put = [this](std::string_view piece) { result_.texts << piece; };
    for (const Offer& each : std::span(offers_).first(offers_.size() - result_.has_more)) {
        const std::string_view shown =
            texts_.view().substr(each.first + each.key_size, each.shown_size);
        const bool is_added = each.replaces == typing_.words().size();
        std::string_view kept =
            is_added ? text
                     : std::string_view(text.data(), typing_.words()[each.replaces].typed.data());
        if (is_added) kept = kept.substr(0, kept.find_last_not_of(" \t") + 1);
        const auto put_word = [&] {
            each.replaces == 0 ? spelling::capitalise(shown, put) : put(shown);
        };
        const auto word = static_cast<uint32_t>(result_.texts.view().size());
        put_word();
        result_.texts.terminate();
        result_.items.push({word, static_cast<uint32_t>(result_.texts.view().size())});
        put(kept);
        if (is_added && spelling::are_spaced(kept, shown)) put(" ");
        put_word();
        if (!is_mark(shown)) put(" ");
        result_.texts.terminate();
    }
}

}  // namespace gr::speech
