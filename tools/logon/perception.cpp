#include "logon/perception.h"

#include <algorithm>
#include <utility>

#include "logon/repertoire.h"
#include "studio/minds/visiting.h"

namespace greenroom::logon {
namespace {

// That of the stage. Senses take in nothing between two.
constexpr gr_time kBetweenLooks = 100 * GR_MILLISECOND;
// Even what has not changed is told this often, in case it was lost.
constexpr gr_time kLooksBetweenReminders = 10;

Json percept_of(const std::string& name, const gr_memory& memory, bool is_only_heard) {
    const gr_appearance& thing = memory.appearance;
    Json percept{{"name", name}};
    if (!is_only_heard && (memory.is_placed || memory.has_vanished)) {
        percept["position"] = {thing.position.x, thing.position.y, thing.position.z};
        percept["heading"] = thing.heading;
        percept["size"] = {thing.size.x, thing.size.y, thing.size.z};
    }
    percept["direction"] = memory.direction;
    if (!is_only_heard && memory.has_vanished) percept["vanished"] = true;
    return percept;
}

}  // namespace

void Perception::show(const stage::Happening& happening) {
    using Kind = stage::Happening::Kind;
    const stage::Stage& stage = link_.stage();
    const Index me = link_.me();
    if (me == stage::kNobody) return;
    const auto post_if = [&](bool is_perceived, const char* modality) {
        if (is_perceived)
            link_.outbox().post(modality, tools::json::happening_record(happening, stage));
    };
    switch (happening.kind) {
        case Kind::Speaks:
            listen_for({stage.company().member(happening.who).name, happening.text, true});
            break;
        case Kind::Acts: show_act(happening); break;
        case Kind::Offers:
        case Kind::Lapses: post_if(happening.offer.to == me, "speech"); break;
        case Kind::Enters:
        case Kind::Leaves: post_if(happening.who == me, "events"); break;
        case Kind::IsPut:
        case Kind::ComesOn:
        case Kind::GoesOff: post_if(stage.can_see(me, happening.who), "vision"); break;
        case Kind::Light:
        case Kind::Curtain: post_if(true, "events"); break;
        default: break;
    }
}

void Perception::show(const gr_output& output) {
    if (output.kind == GR_OUTPUT_LINE && output.ticket == 0) {  // There is no action `say`.
        show({stage::Happening::Kind::Speaks, link_.stage().company().index_of(output.who),
              stage::kNobody, output.text});
    } else if (output.kind == GR_EVENT_RAISED && link_.me() != stage::kNobody) {
        // One that is sent is the sender's output, and its text is whom it goes to.
        const stage::Company& company = link_.stage().company();
        if (*output.text == 0 ? link_.is_mine(output)
                              : company.member(link_.me()).name == output.text)
            show(link_.me(), company.keep(output.term));
    }
}

void Perception::show(Index mind, const stage::Term& event) {
    if (mind != link_.me() || mind == stage::kNobody) return;
    link_.outbox().post(modality_of(link_.program(), event.name),
                        link_.record_of(GR_EVENT_RAISED, event));
}

void Perception::show_act(const stage::Happening& happening) {
    const stage::Stage& stage = link_.stage();
    const std::string& who = stage.company().member(happening.who).name;
    const stage::BodyAction* known = stage::body_action_for(link_.program(), happening.action.name);
    if (known != nullptr && stage::is_direction(known->business)) return;
    if (known != nullptr && known->business == stage::Business::PlaySound) {
        listen_for({who, happening.action.arguments[0].text});
    } else if (happening.who != link_.me() && stage.can_see(link_.me(), happening.who)) {
        link_.outbox().post("vision",
                            tools::json::heading(stage.world().now(), who, "act", happening.text));
    }
}

void Perception::listen_for(const tools::Sound& sound) {
    if (ear_.listen_for(link_.me(), sound)) tell_of(sound);
}

void Perception::tell_of(const tools::Sound& sound) {
    Json record = tools::json::heading(link_.stage().world().now(), sound.from,
                                       sound.is_speech ? "say" : "sound", sound.words);
    if (sound.is_speech) record["text"] = sound.words;
    link_.outbox().post(sound.is_speech ? "speech" : "hearing", record);
}

void Perception::catch_up() {
    for (const tools::Sound& sound : ear_.catch_up(link_.me())) tell_of(sound);
    const gr_time beat = link_.stage().world().now() / kBetweenLooks;
    // What it takes in while the broker is away would be stale by the time that it arrived.
    if (!link_.outbox().is_connected() || std::exchange(last_beat_, beat) == beat) return;
    link_.send_pose();
    const std::optional<Scene> scene =
        link_.stage().has_senses(link_.me()) ? scene_by_the_senses() : scene_by_the_stage();
    if (!scene) return;
    Scene before = std::exchange(told_, *scene);
    for (const auto& [modality, things] : *scene) {
        if (beat % kLooksBetweenReminders == 0 || before[modality] != things)
            post(modality, things);
        before.erase(modality);
    }
    for (const auto& [modality, things] : before) post(modality, Json::array());
}

Perception::Scene Perception::scene_by_the_stage() const {
    const stage::Stage& stage = link_.stage();
    const stage::Vec here = stage.world()[link_.me()].pose.position;
    std::vector<tools::Sighting> sightings = impressions_.sightings_of(link_.me());
    std::ranges::stable_sort(sightings, {}, [here](const tools::Sighting& each) {
        return distance(here, each.position);
    });
    Json things = Json::array();
    for (const tools::Sighting& each : sightings) {
        if (each.who == link_.me()) continue;
        const stage::Figure& figure = stage.world()[each.who];
        Json percept{{"name", stage.company().member(each.who).name},
                     {"position", vector_of(figure.pose.position)},
                     {"heading", figure.pose.heading},
                     {"size", vector_of(figure.build.size)},
                     {"direction", gr::space::bearing(here, 0, figure.pose.position)}};
        if (!figure.mask.empty()) percept["mask"] = figure.mask;
        things.push_back(std::move(percept));
    }
    return {{"vision", std::move(things)}};
}

// Nothing, if the mind is elsewhere and cannot be looked into just now.
std::optional<Perception::Scene> Perception::scene_by_the_senses() {
    constexpr std::string_view kOfAPercept = "seen.";
    const stage::Company& company = link_.stage().company();
    const gr_entity me = company.entity(link_.me());
    std::map<Index, Json> fields;
    size_t remembered = 0;
    const auto note_field = [&](const gr_belief& belief) {
        const std::string_view name = gr_name_text(link_.program(), belief.fact.name);
        if (belief.fact.count != 1 || belief.fact.arguments[0].type != GR_ENTITY) return;
        const Index what = company.index_of(belief.fact.arguments[0].as.entity);
        if (name == "seen" && what != stage::kNobody && what != link_.me()) ++remembered;
        if (name.starts_with(kOfAPercept))
            fields[what][std::string(name.substr(kOfAPercept.size()))] =
                link_.value_of(belief.value);
    };
    if (studio::visit_each(gr_for_each_belief, company.cast(), me, note_field) != GR_OK)
        return std::nullopt;
    std::vector<tools::Impressions::Memory> memories = impressions_.recall(link_.me());
    if (memories.empty() && remembered > 0) return std::nullopt;
    const stage::Vec here = link_.stage().world()[link_.me()].pose.position;
    std::ranges::stable_sort(memories, {}, [here](const tools::Impressions::Memory& each) {
        const gr_vector there = each.details.appearance.position;
        return distance(here, {there.x, there.y});
    });

    const stage::Words senses = names_declared(link_.program(), GR_DECLARES_SENSE);
    Scene scene{{"memory", Json::array()}};
    for (const std::string_view sense : senses) scene.emplace(sense, Json::array());
    for (const tools::Impressions::Memory& memory : memories) {
        const auto add_to = [&](const std::string& modality) {
            Json percept =
                percept_of(company.member(memory.what).name, memory.details, modality == "hearing");
            if (fields.contains(memory.what)) percept["fields"] = fields[memory.what];
            scene[modality].push_back(std::move(percept));
        };
        for (const std::string_view each : senses) {
            const std::string sense(each);
            if (gr_is_sensing(company.cast(), me, company.entity(memory.what),
                              gr_find_name(link_.program(), sense.c_str()))) {
                add_to(sense);
            }
        }
        if (!link_.stage().can_see(link_.me(), memory.what)) add_to("memory");
    }
    return scene;
}

// The nearest are first, and so are kept if there is not room for all.
void Perception::post(const std::string& modality, Json things) {
    const size_t count = things.size();
    Json record = link_.heading("percepts", modality);
    record["things"] = std::move(things);
    while (!record["things"].empty() && bytes_of(record).size() > link_.outbox().room()) {
        const size_t kept = record["things"].size() * 3 / 4;
        record["things"].get_ref<Json::array_t&>().resize(kept);
        record["left_out"] = count - kept;
    }
    link_.outbox().post(modality, record);
}

}  // namespace greenroom::logon
