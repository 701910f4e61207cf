// Senses, the fields of percepts, and innate words.
#include <algorithm>
#include <bit>

#include "program/innates.h"
#include "program/validator.h"

namespace gr {

void Validator::check_senses() {
    check_each("sense", program_.senses, &Validator::check_sense);
    check_each("relation", program_.relations, &Validator::check_percept);
    noun_ = {};
    if (!require(program_.senses.size() <= kMostSenses, "it has too many senses")) return;
    require(missing_innate(program_) == Innate::None, "it has only some of the innate words");
}

void Validator::check_sense(Id /*id*/, const Sense& sense) {
    declare(sense.name, &program_.senses);
    check_place(sense.place);
    require((sense.range == -1 || (sense.range >= 0 && sense.range <= kLongestRange)) &&
                sense.angle >= 0 && sense.angle <= kWidestAngle && sense.every <= kLongestTime,
            "has a range, angle or interval that there cannot be");
    require(sense.columns <= kLargestImage && sense.rows <= kLargestImage &&
                sense.is_rendered() == (sense.rows > 0) &&
                (sense.needs_sight || !sense.is_rendered()),
            "has an image that there cannot be");
}

void Validator::check_percept(Id /*id*/, const Relation& field) {
    if (field.carriers == 0) return;
    require(static_cast<size_t>(std::bit_width(field.carriers)) <= program_.senses.size(),
            "is carried by a sense that is not there");
    const std::string_view name = program_.symbols[field.name];
    require(seen_ && field.form == Relation::Form::Fact && field.arity() == 1 &&
                field.parameters[0].type == seen_->parameters[0].type &&
                can_be_published(field.result) && name.starts_with(kSeenPrefix),
            "is not of the form of a percept's field");
    if (!failed_) check_name(program_.symbols.find(name.substr(kSeenPrefix.size())));
}

}  // namespace gr
