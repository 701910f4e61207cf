// The innate words of std.talk.
#include <algorithm>

#include "mind/logician.h"

namespace gr {
namespace {

// For as_heard, in the order of gr_verdict.
constexpr std::array<std::string_view, GR_VERDICT_TOO_TANGLED + 1> kVerdicts{
    "understood",   "ambiguous",  "unknown word", "not a sentence",
    "nothing said", "unreadable", "too long",     "too tangled"};

// The one thing that each reading has and some other lacks. Empty unless each has exactly one.
Value differences(Formulas& formulas, Value readings) {
    Array<Value> found = formulas.new_array();
    Array<Value> things = formulas.new_array();
    Array<Value> others = formulas.new_array();
    const uint32_t count = formulas.length(readings);
    for (uint32_t i = 0; i < count; ++i) {
        things.clear();
        others.clear();
        speech::list_things(formulas.terms(), formulas.item(readings, i), things);
        speech::list_things(formulas.terms(), formulas.item(readings, (i + 1) % count), others);
        things.erase_if([&](Value thing) {
            return std::ranges::count(others, thing) + std::ranges::count(found, thing) > 0;
        });
        if (things.size() != 1) return formulas.list({});
        found.push(things[0]);
    }
    return formulas.list(found);
}

// Whether a statement is a question with values in place of its variables.
bool is_instance(const Formulas& formulas, Value statement, Value question) {
    if (statement == question || formulas.op(question) == Logic::Variable) return true;
    if (formulas.op(question) == Logic::None || formulas.op(question) != formulas.op(statement) ||
        formulas.count(question) != formulas.count(statement))
        return false;
    for (uint32_t i = 0; i < formulas.count(question); ++i) {
        if (!is_instance(formulas, formulas.part(statement, i), formulas.part(question, i)))
            return false;
    }
    return true;
}

void list_answers(Formulas& formulas, Value question, Value statement, Array<Value>& answers) {
    if (formulas.op(question) == Logic::Known)
        question = formulas.unquoted(formulas.part(question, 0));
    const bool is_open = formulas.op(question) == Logic::Any;
    const bool is_answer = is_open ? is_instance(formulas, statement, formulas.part(question, 0))
                                   : statement == question ||
                                         statement == formulas.negation(question) ||
                                         (formulas.op(statement) == Logic::Equal &&
                                          formulas.part(statement, 0) == question);
    if (is_answer) return void(answers.push(statement));
    for (uint32_t i = 0; formulas.op(statement) == Logic::And && i < formulas.count(statement); ++i)
        list_answers(formulas, question, formulas.part(statement, i), answers);
}

// A denial of something does not give it away.
bool rests_on(const Formulas& formulas, Value whole, Value part) {
    if (whole == part) return true;
    for (uint32_t i = 0; formulas.op(whole) != Logic::Not && i < formulas.length(whole); ++i) {
        if (rests_on(formulas, formulas.item(whole, i), part)) return true;
    }
    return false;
}

// Only a deed that says what it needs or makes is remembered.
bool would_recall(Judge& judge, Value statement) {
    const Formulas& formulas = judge.formulas();
    const auto is_to_come = [&](Value part) {
        const Value time =
            formulas.op(part) == Logic::At ? judge.value_of(formulas.part(part, 1)) : Value();
        return (time.is_time() && time.as_time() > judge.subject().now) ||
               (formulas.op(part) == Logic::Greater &&
                formulas.op(formulas.part(part, 1)) == Logic::Now);
    };
    Value deed = statement;
    for (Logic op = formulas.op(deed);
         op == Logic::Any || op == Logic::At || (op == Logic::And && deed != statement);
         op = formulas.op(deed))
        deed = formulas.part(deed, 0);
    return formulas.op(deed) == Logic::Does && formulas.part(deed, 1) == judge.subject().self &&
           judge.subject().role->find_lore(Lore::Kind::Schema, formulas.part(deed, 0).id()) &&
           !formulas.has(statement, is_to_come);
}

void list_alternatives(Formulas& formulas, Value statement, Array<Value>& alternatives) {
    const Value denied = formulas.op(statement) == Logic::Not
                             ? formulas.unquoted(formulas.part(statement, 0))
                             : Value();
    if (formulas.op(statement) == Logic::Or) alternatives.append(formulas.parts(statement));
    for (uint32_t i = 0; formulas.op(denied) == Logic::And && i < formulas.count(denied); ++i)
        alternatives.push(formulas.negation(formulas.part(denied, i)));
}

}  // namespace

speech::Speech* Thinker::attend_speech(Value speaker, Value hearer) {
    Judge& own = attend_judge();
    speech::Speech& speech = logician_->speech.need(
        parts_.heap(), own, static_cast<Situation&>(*this), setting_.entities);
    return speech.attend(speaker, hearer) ? &speech : nullptr;
}

void Thinker::talk(NodeId id, Innate word) {
    if (word == Innate::GroundsFor) return end_innate_action(id, grounds_for(arguments_of(id)[0]));
    speech::Speech* speech = attend_speech(arguments_of(id)[1], arguments_of(id)[2]);
    if (!speech) {
        const Value language = attend_judge().innate(Innate::Language);
        language.is_known() ? complaint() << "no 'words' block is for the language '"
                                          << text_of(program_, terms(), language) << "'"
                            : complaint() << "there are no words to talk in; add 'use std.english'";
        return end_step(id, Outcome::Failed, report(step_of(id).place));
    }
    Value result;
    if (word == Innate::Understand) {
        result = understand(id, *speech);
    } else {
        const speech::Sentence sentence = speech->put_into_words(arguments_of(id)[0]);
        if (sentence.line != 0) reach(Profile::WrittenLine, sentence.line);
        const std::array both{
            make_text(program_, terms(), sentence.text),
            make_text(program_, terms(),
                      sentence.line == 0 ? "" : std::string_view(program_.symbols[sentence.line]))};
        result = terms().make(TermKind::List, std::span(both).first(sentence.text.empty() ? 0 : 2));
    }
    spend(id, Profile::Speech, speech->work());
    // However hard one sentence is, it is no endless loop; but a loop of them soon is.
    work_at_rest_ +=
        speech->work() - std::min<uint64_t>(speech->work(), limits::kRestlessWork / 1000);
    end_innate_action(id, result);
}

Value Thinker::understand(NodeId id, speech::Speech& speech) {
    // Making a term may move the text.
    const Value given = arguments_of(id)[0];
    TextBuilder line(parts_.heap());
    line << text_of(program_, terms(), given).substr(0, GR_MAX_SENTENCE_BYTES + 1);
    const speech::Understanding& heard = speech.understand(line.view());

    Formulas& formulas = attend_judge().formulas();
    // A sentence may be meant for another role than the one that it is said to.
    Array<Value> kept = formulas.new_array();
    kept.append(heard.readings);
    if (arguments_of(id)[2] == evaluator_.subject.self)
        kept.erase_if([this](Value goal) { return plain_step_for(goal) == kNone; });
    const std::string_view verdict =
        kept.empty() && !heard.readings.empty() ? "not for me" : kVerdicts[heard.verdict];

    const uint32_t opened = formulas.open_list();
    for (const std::string_view text : {verdict, heard.corrected.view(), heard.word})
        formulas.add(make_text(program_, terms(), text));
    for (const std::string_view text : heard.near_words)
        formulas.add(make_text(program_, terms(), text));
    const Value account = formulas.close_list(opened);
    const Value readings = formulas.list(kept);
    store_fact(program_.innate(Innate::AsHeard), {}, account, kNone, Value::index(node(id).step));
    return readings;
}

Value Thinker::look_into_talk(Innate word, std::span<const Value> arguments) {
    if (word == Innate::Undertakings) return undertakings();
    Formulas& formulas = attend_judge().formulas();
    const Value first = arguments[0];
    Array<Value> found = formulas.new_array();
    switch (word) {
        case Innate::WouldRecall: return Value::boolean(would_recall(attend_judge(), first));
        case Innate::ThingsIn: speech::list_things(terms(), first, found); break;
        case Innate::Differences: return differences(formulas, first);
        case Innate::AnswersIn:
            if (!arguments[2].is_true()) {
                list_answers(formulas, first, arguments[1], found);
            } else if (rests_on(formulas, arguments[1], first)) {
                found.push(first);
            }
            break;
        case Innate::AllOf:
            found.append(terms().items(first));
            return formulas.join(Logic::And, found);
        case Innate::AlternativesIn: list_alternatives(formulas, first, found); break;
        case Innate::Informant: return informant_of(first, arguments[1].is_true());
        default: {
            const uint32_t opened = formulas.open(Logic::Does);
            formulas.add(formulas.item(first, 0));
            formulas.add(evaluator_.subject.self);
            for (uint32_t i = 1; i < formulas.length(first); ++i)
                formulas.add(formulas.quoted(formulas.item(first, i)));
            const Value deed = formulas.close(opened);
            return formulas.make(Logic::At, {deed, formulas.make(Logic::Now, {})});
        }
    }
    return formulas.list(found);
}

// Each is a line of work from its tip up to its root, and the most critical comes first. Of equals,
// one that is acting comes before one that is waiting.
Value Thinker::undertakings() {
    const auto rank_of_tip = [this](NodeId id) {
        return std::pair(node(id).priority, node(id).phase == Phase::Acting);
    };
    Array<NodeId> tips(parts_.heap());
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        const Node& each = mind_->nodes[index];
        if (!each.is_live() || each.first_child != kNoNode || each.kind == StepKind::Reaction)
            continue;
        // One who has only stopped walking, to be spoken to, is still on their way.
        if (each.has(Node::Frozen) && (each.kind != StepKind::Action || each.parent == kNoNode ||
                                       node(each.parent).has(Node::Frozen)))
            continue;
        tips.push(static_cast<NodeId>(index));
        for (uint32_t i = tips.size() - 1; i > 0 && rank_of_tip(tips[i - 1]) < rank_of_tip(tips[i]);
             --i)
            std::swap(tips[i - 1], tips[i]);
    }
    Formulas& formulas = attend_judge().formulas();
    const uint32_t all = formulas.open_list();
    for (const NodeId tip : tips) {
        const uint32_t line = formulas.open_list();
        for (NodeId id = tip; id != kNoNode; id = node(id).parent) {
            const bool is_deed =
                node(id).kind == StepKind::Goal || node(id).kind == StepKind::Action;
            if (is_deed && node(id).own_frame != kNoSlot &&
                node(id).has(Node::Begun | Node::FixedArguments))
                formulas.add(goal_value_of(id));
        }
        formulas.add(formulas.close_list(line));
    }
    return formulas.close_list(all);
}

}  // namespace gr
