// Any bytes, as the content of a save whose checksum is right. The first byte picks the program
// that it is loaded under, so a change there is an edit. What loads must run, and save again.
#include <algorithm>

#include "base/envelope.h"
#include "fuzz/exercise.h"
#include "fuzz/scripts.h"
#include "fuzz/targets.h"

namespace fuzz {
namespace {

constexpr size_t kLargestSeed = 12'000;

const std::vector<greenroom::Program>& programs() {
    static const std::vector<greenroom::Program> kCompiled = [] {
        std::vector<greenroom::Program> all;
        for (const Script& script : project_scripts(24)) {
            if (all.size() < 256) all.push_back(compile(script.text).program);
        }
        return all;
    }();
    return kCompiled;
}

gr_entity first_character(gr_cast* cast) {
    gr_entity who = gr_next_entity(cast, {});
    while (who.bits != 0 && gr_why(cast, who, 0) != GR_OK) who = gr_next_entity(cast, who);
    return who;
}

void ask_why(gr_cast* cast) {
    const gr_program* program = gr_program_of(cast);
    const gr_entity who = first_character(cast);
    const auto read_answer = [&] {
        for (size_t i = 0; const gr_reason* reason = gr_reason_at(cast, i); ++i)
            insist(reason->text[0] != '\0', "a reason is a sentence");
    };
    read_answer();
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == GR_DECLARES_ACTION && gr_why(cast, who, each->name) == GR_OK)
            read_answer();
    }
}

}  // namespace

bool run_save(std::string_view input) {
    if (input.empty()) return false;
    const gr_program* program =
        programs()[static_cast<uint8_t>(input[0]) % programs().size()].get();
    gr::Heap heap;
    gr::ByteWriter file(heap);
    gr::seal_envelope(gr::kSaveFormat, {input.substr(1)}, file);
    const gr_bytes save = greenroom::bytes(file.view());

    const uint64_t seed = gr::hash_text(input);
    const greenroom::Cast owner = populated_cast(program, seed);
    gr_cast* cast = owner.get();
    gr_save_info info;
    gr_inspect_save(save, &info, nullptr);
    const gr_entity who = first_character(cast);
    if (info.is_one_mind) {
        gr_unload_mind(cast, who);
        gr_step(cast, std::clamp(info.time, gr_time{0}, 60 * GR_SECOND), 1);
    }
    const uint64_t hash = gr_hash(cast);
    if ((info.is_one_mind ? gr_load_mind(cast, who, save, nullptr) : gr_load(cast, save)) !=
        GR_OK) {
        insist(gr_hash(cast) == hash, "a refused save changes nothing");
        return false;
    }

    for (size_t i = 0; const gr_change* change = gr_change_at(cast, i); ++i)
        insist(change->text[0] != '\0', "a change is described");
    ask_why(cast);
    exercise(cast, seed);
    ask_why(cast);
    gr_load(cast, greenroom::bytes(greenroom::save(cast)));
    return true;
}

std::vector<std::string> save_seeds() {
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    std::vector<std::string> seeds;
    for (size_t i = 0; i < programs().size(); ++i) {
        const greenroom::Cast cast = populated_cast(programs()[i].get(), i);
        exercise(cast.get(), i);
        const auto keep = [&](const std::string& file) {
            const std::string seed =
                static_cast<char>(i) +
                std::string(gr::open_envelope(gr::kSaveFormat, file, problem).content);
            // A mind can be put only into an entity of its own role, which is a matter of luck.
            gr_save_info info;
            gr_inspect_save(greenroom::bytes(file), &info, nullptr);
            if (file.size() <= kLargestSeed && (!info.is_one_mind || run_save(seed)))
                seeds.push_back(seed);
        };
        keep(greenroom::save(cast.get()));
        std::string mind;
        if (gr_save_mind(cast.get(), first_character(cast.get()), {}, greenroom::sink(mind)) ==
            GR_OK)
            keep(mind);
    }
    return seeds;
}

}  // namespace fuzz
