// The stage's section of a save. docs/stage.md gives the layout.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "stage/fields.h"
#include "stage/stage.h"

namespace greenroom::stage {
namespace {

constexpr std::string_view kSignature = "stage";
/// Raised by any change to a fields() list. Each earlier version must still be read.
constexpr uint64_t kVersion = 1;

constexpr const char* kDamaged = "the save is damaged: its stage makes no sense";

struct SavedOptions {
    uint64_t seed = 0;
    uint64_t budget = GR_UNLIMITED;
    gr_time lead = kNever;

    auto fields() const { return std::tie(seed, budget, lead); }
};

struct Section {
    gr_time time = 0;
    SavedOptions options;
    gr::ByteReader rest;
};

Section open_section(std::string_view save) {
    gr_save_info info{};
    gr_error error{};
    if (gr_inspect_save(bytes(save), &info, &error) != GR_OK) throw BadSave(error.message);
    if (info.is_one_mind) throw BadSave("this is a save of one character, not of a whole stage");

    Section section{info.time, {}, gr::ByteReader(gr::view_of(info.world))};
    if (section.rest.raw(kSignature.size()) != kSignature) {
        throw BadSave("this save has no stage in it: it was made by some other game");
    }
    const uint64_t version = section.rest.unsigned_integer();
    if (version > kVersion) {
        throw BadSave(
            fmt::format("the save is from a later release of Greenroom: its stage's "
                        "format is {}, and this release reads up to {}",
                        version, kVersion));
    }
    read_state(section.rest, section.options);
    if (version == 0 || section.rest.failed() || !is_sound_time(section.options.lead)) {
        throw BadSave(kDamaged);
    }
    return section;
}

}  // namespace

Options options_of(std::string_view save) {
    const SavedOptions saved = open_section(save).options;
    return {saved.seed, saved.budget,
            saved.lead == kNever ? std::nullopt : std::optional(saved.lead)};
}

std::string Stage::save() const {
    gr::Heap heap;
    gr::ByteWriter out(heap);
    out.raw(kSignature);
    out.unsigned_integer(kVersion);
    write_state(out, SavedOptions{options_.seed, options_.budget, options_.lead.value_or(kNever)});
    write_state(out, roster());
    write_state(out, *this);
    if (!lent_.empty()) write_state(out, lent_);
    std::string result = greenroom::save(company_.cast(), out.view());
    if (result.empty()) throw std::runtime_error(gr_last_error(company_.cast()));
    return result;
}

void Stage::load(std::string_view save) {
    Section section = open_section(save);
    Roster saved;
    read_state(section.rest, saved);
    read_state(section.rest, *this);
    has_lost_borrowers_ = !section.rest.finished();
    if (has_lost_borrowers_) read_state(section.rest, lent_);
    if (!section.rest.finished() || section.time != world_.now() || !is_sound(saved)) {
        throw BadSave(kDamaged);
    }

    gr_cast* cast = company_.cast();
    if (gr_load(cast, bytes(save)) != GR_OK) throw BadSave(gr_last_error(cast));
    const std::set<uint64_t> listed(saved.entities.begin(), saved.entities.end());
    for (gr_entity who = gr_next_entity(cast, {}); who.bits != 0; who = gr_next_entity(cast, who)) {
        if (!listed.contains(who.bits)) throw BadSave(kDamaged);
    }
    fit(company_.program(), std::move(saved));
}

// Enough that playing on can neither go out of bounds nor stand still.
bool Stage::is_sound(const Roster& roster) const {
    const size_t count = roster.members.size();
    const auto has_sound_arguments = [count](const Member& member) {
        return std::ranges::all_of(member.arguments, [count](const Argument& argument) {
            return argument.value.is_sound(count);
        });
    };
    const auto is_member = [count](Index who) { return who < count; };
    const auto is_sound_deed = [&](const Deed& deed) {
        const std::vector<Value>& arguments = deed.action.arguments;
        const size_t wanted = deed.business == Business::Offer ? 3 : 2;
        const bool is_aimed =
            deed.business == Business::Offer || deed.business == Business::Address;
        const bool is_whole =
            !is_aimed || (arguments.size() == wanted && is_member(arguments[0].who));
        return is_whole && deed.action.is_sound(count) && is_sound_time(deed.begins) &&
               std::ranges::all_of(deed.witnesses, is_member);
    };
    if (deeds_.size() != count) return false;
    if (lent_.empty() == has_lost_borrowers_ || !std::ranges::all_of(lent_, is_member))
        return false;
    for (Index who = 0; who < count; ++who) {
        for (const Deed& deed : deeds_[who]) {
            if (deed.who != who || !is_sound_deed(deed)) return false;
        }
    }
    const auto is_sound_occupant = [&](const Occupant& occupant) {
        return is_member(occupant.who) && is_member(occupant.region);
    };
    const auto is_sound_avatar = [&](const Avatar& avatar) {
        return is_member(avatar.who) && avatar.command.is_sound(count);
    };
    return roster.entities.size() == count && std::ranges::all_of(avatars_, is_sound_avatar) &&
           std::ranges::all_of(roster.members, has_sound_arguments) &&
           std::ranges::all_of(occupants_, is_sound_occupant) && world_.is_sound(count) &&
           senses_.is_sound(count) && appearances_.is_sound(count) && stand_ins_.is_sound(count) &&
           clock_ >= world_.now() && clock_ - world_.now() < kTick && (has_opened_ || clock_ == 0);
}

}  // namespace greenroom::stage
