#include "studio/playbill.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "problem.h"
#include "studio/files/workspace.h"

namespace greenroom::studio {

void Playbill::watch(gr_cast* cast, Names known) {
    cast_ = cast;
    narrator_.emplace(cast, translation.get());
    names_ = std::move(known);
    entities_.clear();
    for (const auto& [bits, name] : names_) entities_[name] = {bits};
    meet_everyone();
}

Playbill::Names Playbill::names_of_the_living() const {
    Names living = names_;
    std::erase_if(living,
                  [this](const auto& it) { return gr_entity_kind(cast_, {it.first}) == 0; });
    return living;
}

void Playbill::meet_everyone() {
    for (gr_entity each = gr_next_entity(cast_, {}); each.bits != 0;
         each = gr_next_entity(cast_, each))
        name_of(each);
}

const std::string& Playbill::name_of(gr_entity entity) {
    const auto [entry, is_new] = names_.try_emplace(entity.bits);
    std::string& name = entry->second;
    if (!is_new) return name;
    name = narrator_->name_of(entity);
    const auto namesake = entities_.find(name);
    if (name.empty() ||
        (namesake != entities_.end() && gr_entity_kind(cast_, namesake->second) != 0))
        name += fmt::format("#{}", gr_entity_index(entity));
    entities_[name] = entity;
    return name;
}

gr_entity Playbill::find(const std::string& name) {
    const auto living = [&] {
        const auto found = entities_.find(name);
        return found != entities_.end() && gr_entity_kind(cast_, found->second) != 0 ? found->second
                                                                                     : gr_entity{};
    };
    if (living().bits == 0) meet_everyone();
    return living();
}

gr_entity Playbill::character(const std::string& name) {
    const gr_entity found = find(name);
    if (has_mind(found)) return found;
    if (found.bits != 0) throw Rejection(fmt::format("'{}' has no mind", name));
    stage::Words characters;
    for (const auto& [each, entity] : entities_) {
        if (has_mind(entity)) characters.emplace_back(each);
    }
    throw Rejection(
        fmt::format("nobody is called '{}' at {}", name, tools::words_for_time(gr_now(cast_))),
        tools::suggest_one_of(name, characters), Rejection::Status::NotFound);
}

bool Playbill::has_mind(gr_entity entity) const {
    const gr_declaration* kind = gr_find_declaration(program(), gr_entity_kind(cast_, entity));
    return kind != nullptr && kind->kind == GR_DECLARES_ROLE;
}

Json Playbill::place_of(gr_place place) const {
    if (place.line == 0) return nullptr;
    return {
        {"file", workspace_.name_of(place.path)}, {"line", place.line}, {"column", place.column}};
}

}  // namespace greenroom::studio
