// Writing words, names, numbers and times.
#include <algorithm>
#include <cmath>

#include "program/spelling.h"
#include "speech/lexicon.h"

namespace gr::speech {
namespace {

Time start_of_day(Time time) { return time - (time % kDay + kDay) % kDay; }

void write_name(std::string_view name, bool is_proper, TextBuilder& out) {
    std::array<char, 4> bytes{};
    for (bool starts_word = true; !name.empty();) {
        const spelling::Letter letter = spelling::first_letter(name);
        const bool is_space = letter.code == '_' || letter.code == ' ';
        out << (is_space ? " "
                         : spelling::encoded(is_proper && starts_word ? spelling::upper(letter.code)
                                                                      : letter.code,
                                             bytes));
        starts_word = is_space;
        name.remove_prefix(letter.size);
    }
}

}  // namespace

Time Lexicon::today() const { return start_of_day(dialogue_.judge.subject().now); }

bool Lexicon::realise(grammar::Aid aid, Id goal, Next<> next) {
    using enum grammar::Aid;
    const Id subject = store_.part(goal, 0);
    if (store_.is_open(subject)) return dialogue_.is_suggesting && make_up(aid, subject, next);
    const Value value = store_.value(subject);
    switch (aid) {
        case Name:
        case ProperName: return !dialogue_.roster.words_for(value).empty() && next();
        case Member:
            return value.is_symbol() &&
                   std::ranges::count(dialogue_.language().members, value.id(),
                                      &grammar::Language::Member::name) > 0 &&
                   next();
        case Digits: return value.is_number() && next();
        case Clock:
            return value.is_time() &&
                   giving(store_.part(goal, 1),
                          Value::number(
                              static_cast<double>(start_of_day(value.as_time()) - today()) / kDay),
                          next);
        default: return !dialogue_.text_of(value).empty() && next();
    }
}

bool Lexicon::make_up(grammar::Aid aid, Id term, Next<> next) {
    const Type type = store_[term].type();
    switch (aid) {
        case grammar::Aid::Name:
        case grammar::Aid::ProperName:
            return std::ranges::any_of(dialogue_.acquaintance(), [&](Value thing) {
                return !dialogue_.roster.words_for(thing).empty() && giving(term, thing, next);
            });
        case grammar::Aid::Member:
            return type.is(Type::Base::Enumeration) &&
                   std::ranges::any_of(
                       dialogue_.program.enumerations[type.id].members,
                       [&](Symbol member) { return giving(term, Value::symbol(member), next); });
        case grammar::Aid::Digits:
            return giving(term, Value::number(1), next) || giving(term, Value::number(2), next);
        case grammar::Aid::Clock:
            return giving(term, Value::time(dialogue_.judge.subject().now), next);
        default: return false;
    }
}

void Lexicon::write(const grammar::Part& part, Id goal, Id entry, TextBuilder& out) {
    const Symbols& symbols = dialogue_.program.symbols;
    if (part.kind == grammar::Part::Kind::Text) return void(out << symbols[part.id]);
    if (part.kind == grammar::Part::Kind::Entry) {
        const std::vector<Symbol>& forms = dialogue_.language().classes[part.id].forms;
        const auto form =
            std::ranges::find(forms, store_[store_.part(goal, grammar::Trait::Form)].value.id());
        return void(
            out << symbols[dialogue_.language().entries[entry].forms[form - forms.begin()]]);
    }
    const Value value = store_.value(store_.part(goal, 0));
    switch (static_cast<grammar::Aid>(part.id)) {
        case grammar::Aid::Name:
        case grammar::Aid::ProperName:
            return write_name(dialogue_.entities.name_of(value), part.is(grammar::Aid::ProperName),
                              out);
        case grammar::Aid::Member: return write_name(dialogue_.text_of(value), false, out);
        case grammar::Aid::Digits: {
            const std::string_view digits = (scratch_.clear() << value.as_number()).view();
            const size_t point = digits.find('.');
            out << digits.substr(0, point);
            if (point != std::string_view::npos)
                out << dialogue_.text_of(store_.value(store_.part(goal, 1)))
                    << digits.substr(point + 1);
            return;
        }
        case grammar::Aid::Clock: {
            const Time minutes = (value.as_time() - start_of_day(value.as_time())) / kMinute;
            return void(out << minutes / 60 << (minutes % 60 < 10 ? ":0" : ":") << minutes % 60);
        }
        case grammar::Aid::Quoted: return void(out << "\"" << dialogue_.text_of(value) << "\"");
        default: out << dialogue_.text_of(value);
    }
}

}  // namespace gr::speech
