#include "cast/saves/writer.h"

#include <cmath>

#include "perceive/surroundings.h"

namespace gr::save {
namespace {

using Writer = Visitor<Writing>;

void write_character(Writer& writer, Character character) {
    writer.use(character.mind.terms());
    writer(character);
    if (writer.presence(character.history != nullptr)) writer(*character.history);
    if (writer.presence(character.perceiver != nullptr)) writer(*character.perceiver->get());
}

void write_backlog_and_world(Writer& writer, Backlog& waiting, Cast& cast) {
    writer.use(&waiting.terms);
    writer(waiting);
    if (writer.presence(cast.surroundings() != nullptr)) {
        World& truth = cast.surroundings()->world;
        writer.use(&truth.notices.terms());
        writer(truth, *truth.notices.published.get());
    }
}

// Its priority and importance are in its node, so such a goal has no more need of its `spawn`.
bool has_only_ranks(const Annotations& annotations) {
    return annotations.until == kNone && annotations.context == kNone &&
           annotations.within == kNone && annotations.duration == kNone &&
           annotations.cooldown == kNone && !annotations.persists_on_success &&
           !annotations.persists_on_failure && annotations.on_suspend == OnSuspend::Resume;
}

}  // namespace

Writing::Writing(ByteWriter& out, Heap& heap, const Cast& cast, bool is_one_mind)
    : out_(&out),
      program_(cast.program()),
      entities_(cast.entities()),
      is_one_mind_(is_one_mind),
      numbers_(heap),
      term_numbers_(heap) {}

void Writing::use(const Terms* terms) {
    terms_ = terms;
    term_numbers_.clear();
}

void Writing::value(Value item) {
    if (item.is_number()) {
        const double number = item.as_number();
        const bool is_whole = std::fabs(number) < 0x1p31 && number == std::floor(number);
        tag(is_whole ? Tag::Whole : Tag::Number);
        is_whole ? integer(static_cast<int32_t>(number)) : out_->word(item.bits());
    } else if (item.is_time()) {
        tag(Tag::Time);
        integer(item.as_time());
    } else if (item.is_boolean()) {
        tag(item.is_true() ? Tag::True : Tag::False);
    } else if (item.is_symbol()) {
        tag(Tag::Symbol);
        mention(Shelf::Text, item.id());
    } else if (item.is_entity()) {
        tag(Tag::Entity);
        is_one_mind_ ? mention(Shelf::Entity, item) : integer(item.handle());
    } else if (item.is_term()) {
        term(item);
    } else if (item == Value::index(item.id())) {
        tag(Tag::Index);
        integer(item.id());
    } else {
        tag(Tag::Unknown);
    }
}

void Writing::term(Value item) {
    if (const Id row = term_numbers_.find(0, item); row != kNone) {
        tag(Tag::EarlierTerm);
        return integer(term_numbers_[row].payload);
    }
    const TermKind kind = terms_->kind(item);
    if (kind == TermKind::Text) {
        tag(Tag::Text);
        text(terms_->text(item));
    } else {
        tag(tag_for(kind));
        integer(terms_->items(item).size());
        for (const Value part : terms_->items(item)) value(part);
    }
    const Id number = term_numbers_.size();
    term_numbers_[term_numbers_.find_or_add(0, item)].payload = number;
}

void Writing::reference(Reference item) {
    if (item.table == Referent::Place) return integer(item.id + 1);
    mention(shelf_of(item.table), item.id);
}

void Writing::mention(Shelf shelf, Value which) {
    if (!which.is_known()) return integer(kNothing);
    const auto table = static_cast<Id>(shelf);
    if (const Id row = numbers_.find(table, which); row != kNone)
        return integer(kFirstNumber + numbers_[row].payload);
    integer(kDefinition);
    define(shelf, which);
    numbers_[numbers_.find_or_add(table, which)].payload = counts_[table]++;
}

void Writing::define(Shelf shelf, Value which) {
    const Id id = which.id();
    switch (shelf) {
        case Shelf::Kind: return text(program_.symbols[program_.kinds[id].name]);
        case Shelf::Role: return define_role(id);
        case Shelf::Relation:
            integer(static_cast<uint8_t>(program_.relations[id].form));
            return define_signature(program_.relations[id]);
        case Shelf::Variable: return define_signature(program_.variables[id]);
        case Shelf::Goal: return define_signature(program_.goals[id]);
        case Shelf::Step: return define_step(id);
        case Shelf::Plan: {
            const Plan& plan = program_.plans[id];
            mention(Shelf::Passage, plan.passage);
            const bool is_written =
                id != kVacant && program_.passages[plan.passage].kind == Passage::Kind::Plan;
            return mention_cleanup(is_written ? plan.body : Body{});
        }
        case Shelf::Action:
            integer(program_.actions[id].committed);
            return define_signature(program_.actions[id]);
        case Shelf::Passage: return define_passage(program_.passages[id]);
        case Shelf::Text: return text(program_.symbols[id]);
        case Shelf::Entity:
            integer(which.handle());
            if (!presence(entities_.exists(which))) return;
            text(entities_.name_of(which));
            return mention(Shelf::Kind, entities_.kind_of(which));
    }
}

void Writing::define_signature(const Signature& signature) {
    text(program_.symbols[signature.name]);
    integer(signature.arity());
}

void Writing::define_role(Id id) {
    const Role& role = program_.roles[id];
    text(program_.symbols[role.name]);
    integer(role.initialisers.size());
    for (const Role::Initialiser& initialiser : role.initialisers) {
        const Variable& variable = program_.variables[initialiser.variable];
        mention(Shelf::Variable, initialiser.variable);
        integer(variable.cell);
        integer(variable.bounded);
        integer(static_cast<uint8_t>(variable.drift));
        integer(variable.settings_print);
    }
    // Those that have ended too, so that they are not taken for new and started again.
    integer(role.first_steps.size());
    for (const Id step : role.first_steps) mention(Shelf::Passage, program_.steps[step].passage);
}

void Writing::define_passage(const Passage& passage) {
    integer(static_cast<uint8_t>(passage.kind));
    mention(Shelf::Goal, passage.goal);
    mention(Shelf::Passage, passage.outer);
    integer(passage.outer == kNone
                ? 0
                : passage.first_step - program_.passages[passage.outer].first_step);
    integer(passage.step_count);
    for (const uint64_t print : passage.prints) out_->word(print);
}

void Writing::define_step(Id id) {
    const Step& step = program_.steps[id];
    integer(static_cast<uint8_t>(step.kind));
    mention(Shelf::Passage, step.passage);
    integer(step.passage == kNone ? 0 : id - program_.passages[step.passage].first_step);
    if (step.kind == StepKind::Block) mention_cleanup(program_.bodies[step.target]);
    if (step.kind > StepKind::Action) return;
    mention(step.kind == StepKind::Goal ? Shelf::Goal : Shelf::Action, step.target);
    integer(has_only_ranks(program_.annotations[step.annotations]));
}

void Writing::mention_cleanup(const Body& body) {
    mention(Shelf::Plan, body.finally == kNone
                             ? kNone
                             : program_.passages[program_.steps[body.finally].passage].plan);
}

void write_cast(Cast& cast, uint32_t first_unread, std::string_view world, Heap& heap,
                ByteWriter& out) {
    Writer writer(out, heap, cast, false);
    writer(Heading{cast.program().fingerprint, false, cast.now(), world}, cast);

    Backlog waiting(heap);
    for (const Output& output : std::span(cast.outbox().outputs).subspan(first_unread))
        waiting.add(output, cast.outbox(), cast.terms_of(output));
    const Backlog& backlog = cast.backlog();
    waiting.unread = waiting.outbox.outputs.size() + backlog.unread;
    for (const Output& output : backlog.outbox.outputs)
        waiting.add(output, backlog.outbox, &backlog.terms);
    write_backlog_and_world(writer, waiting, cast);

    for (Id index = 0; index < cast.entities().index_limit(); ++index) {
        const Value who = cast.entities().at(index);
        if (writer.presence(cast.role_of(who) != kNone)) {
            write_character(writer, cast.character(who));
        } else {
            writer(cast.mind_of(who).last_ticket);
        }
    }
}

void write_empty_cast(Cast& cast, Heap& heap, ByteWriter& out) {
    Writer writer(out, heap, cast, false);
    writer(Heading{cast.program().fingerprint, false, cast.now(), {}}, cast);
    Backlog nothing(heap);
    write_backlog_and_world(writer, nothing, cast);
    for (Id index = 0; index < cast.entities().index_limit(); ++index) {
        writer.presence(false);
        writer(Ticket{0});
    }
}

void write_minds(Cast& cast, std::span<const Id> indices, Heap& heap, ByteWriter& out) {
    Writer writer(out, heap, cast, false);
    writer(Heading{cast.program().fingerprint, true, cast.now(), {}});
    for (const Id index : indices) {
        writer(cast.entities().at(index));
        write_character(writer, cast.character(cast.entities().at(index)));
    }
}

void write_mind(Cast& cast, Value who, std::string_view world, Heap& heap, ByteWriter& out) {
    Writer writer(out, heap, cast, true);
    writer(Heading{cast.program().fingerprint, true, cast.now(), world}, who.handle());
    write_character(writer, cast.character(who));
}

}  // namespace gr::save
