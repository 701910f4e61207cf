#include "engine/parlour.h"

#include <stdexcept>

namespace engine_test {

void Parlour::give(const std::string& who, const char* fact, const Lines& key,
                   const std::string& value) {
    const auto read = [this](const std::string& word) {
        return (*this)[word].bits != 0 ? greenroom::entity((*this)[word])
                                       : greenroom::number(std::stod(word));
    };
    std::vector<gr_value> parts;
    for (const std::string& word : key) parts.push_back(read(word));
    const gr_value given = value.empty() ? greenroom::boolean(true) : read(value);
    if (gr_believe(cast(), (*this)[who], term(fact, parts), &given, GR_NOW) != GR_OK)
        throw std::runtime_error(error());
}

void Parlour::tell_everyone(const char* event, gr_entity by, gr_value what) {
    const std::vector<gr_value> parts{greenroom::entity(by), what};
    for (gr_entity each{}; (each = gr_next_entity(cast(), each)).bits != 0;) {
        if (gr_is_kind_of(gr_program_of(cast()), gr_entity_kind(cast(), each), name("Talker")) &&
            gr_notify(cast(), each, greenroom::term(name(event), parts), GR_NOW) != GR_OK)
            throw std::runtime_error(error());
    }
}

Lines Parlour::say(const std::string& by, const std::string& to, const std::string& line) {
    if (!to.empty()) tell_everyone("addressed", (*this)[by], greenroom::entity((*this)[to]));
    tell_everyone("heard", (*this)[by], greenroom::text(line.c_str()));
    return wait(3 * GR_SECOND);
}

Lines Parlour::wait(gr_time time) {
    Lines said;
    for (const gr_time end = gr_now(cast()) + time; gr_now(cast()) < end;) {
        if (gr_step(cast(), std::max(100 * kMs, time / 100), GR_UNLIMITED) != GR_OK)
            throw std::runtime_error(error());
        while (const gr_output* output = gr_next_output(cast())) {
            const std::string who = gr_entity_name(cast(), output->who);
            if (output->kind == GR_OUTPUT_ERROR)
                said.push_back(describe(*output) + " at line " +
                               std::to_string(output->place.line));
            if (output->kind != GR_ACTION_START) continue;
            const auto given = greenroom::arguments(output->term);
            if (output->term.name == name("address")) {
                if (*given[1].as.text) line_ids.emplace_back(given[1].as.text);
                tell_everyone("addressed", output->who, given[0]);
            } else if (output->term.name == name("say")) {
                said.push_back(who + ": " + given[0].as.text);
                tell_everyone("heard", output->who, given[0]);
            }
            gr_report(cast(), output->who, output->ticket, GR_DONE, nullptr, GR_NOW);
        }
    }
    return said;
}

const gr_understanding& Parlour::understand(const std::string& by, const std::string& to,
                                            const std::string& text) {
    const gr_dialogue dialogue{sizeof dialogue, (*this)[by], (*this)[to]};
    const gr_understanding* found = nullptr;
    if (gr_understand(cast(), &dialogue, {text.data(), text.size()}, &found) != GR_OK)
        throw std::runtime_error(error());
    return *found;
}

Lines Parlour::meanings(const std::string& by, const std::string& to, const std::string& text) {
    const gr_understanding& found = understand(by, to, text);
    Lines all;
    for (size_t i = 0; i < found.reading_count; ++i) all.emplace_back(found.readings[i].meaning);
    return all;
}

Parlour::Suggested Parlour::suggest(const std::string& by, const std::string& to,
                                    const std::string& text, size_t limit) {
    const gr_dialogue dialogue{sizeof dialogue, (*this)[by], (*this)[to]};
    const gr_suggestions* found = nullptr;
    if (gr_suggest(cast(), &dialogue, {text.data(), text.size()}, limit, &found) != GR_OK)
        throw std::runtime_error(error());
    Suggested result{.has_more = found->has_more, .is_sentence = found->is_sentence};
    for (size_t i = 0; i < found->count; ++i) {
        result.words.emplace_back(found->items[i].word);
        result.texts.emplace_back(found->items[i].text);
    }
    return result;
}

const char* const kVillage = R"(
use std.expressive
kind Person
kind Item
kind Axe is Item
kind Place
enum Colour: red, green

fact owner(what: Item) -> Person changed only by actions
fact price(what: Item) -> Number
fact gold(who: Person) -> Number
fact location(who: Person) -> Place
fact colour(what: Item) -> Colour
fact hungry(who: Person)
fact likes(who: Person, whom: Person)
fact wealthy(who: Person)
fact has_visited(who: Person)

rule wealthy(?who) if gold(?who) >= 100

action sell(what: Item, to: Person) by seller:
    needs owner(what) == seller and gold(to) >= price(what)
    makes owner(what) = to, gold(to) -= price(what), gold(seller) += price(what)

role Villager extends Expressive plays Person:
    to go(place: Place):
        makes location(self) = place
        wait 20s

    to visit(whom: Person):
        needs location(self) == location(whom)
        makes has_visited(whom)
        succeed

role Guest extends Player plays Person:
    believe goes_by_he(self)

words english:
    noun axe
    noun person
    noun owner means owner(?what)
    noun price means price(?what)
    noun gold means gold(?who)
    adjective hungry means hungry(?who)
    adjective wealthy means wealthy(?who)
    adjective expensive means price(?what)
    verb own: "{who} own {what}" means owner(what) == who
    verb own: "{who} own {amount} gold" means gold(who) == amount
    verb be: "{what} be {amount} gold" means price(what) == amount
    verb be: "{who} be at {place}" means location(who) == place
    verb be: "{what} be {hue}" means colour(what) == hue
    verb like: "{who} like {whom}" means likes(who, whom)
    verb sell: "{who} sell {what} to {buyer}" means who does sell(what, buyer)
    verb buy: "{who} buy {what} from {seller}" means seller does sell(what, who)
    verb go: "{who} go to {place}" means who does go(place)
    verb visit: "{who} visit {whom}" means who does visit(whom)
)";

void people_village(Parlour& parlour) {
    parlour.spawn("Guest", "magni");
    parlour.spawn("Villager", "smith");
    parlour.spawn("Villager", "jack");
    parlour.spawn("Person", "greta");
    parlour.spawn("Axe", "old_axe");
    parlour.spawn("Axe", "new_axe");
    for (const char* item : {"pick", "hat", "crown"}) parlour.spawn("Item", item);
    for (const char* place : {"town_square", "mill"}) parlour.spawn("Place", place);
    for (const char* thing :
         {"smith", "jack", "greta", "old_axe", "new_axe", "pick", "hat", "town_square", "mill"})
        parlour.give("magni", "met", {thing});
    parlour.give("smith", "owner", {"pick"}, "smith");
    parlour.give("smith", "price", {"pick"}, "5");
    parlour.give("smith", "price", {"hat"}, "2");
    parlour.wait(GR_SECOND);
}

Parlour village(const std::string& more) {
    Parlour parlour(kVillage + more);
    people_village(parlour);
    return parlour;
}

}  // namespace engine_test
