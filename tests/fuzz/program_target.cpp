// Any bytes, as the content of a compiled program whose checksum is right. What loads must run.
#include "base/envelope.h"
#include "fuzz/exercise.h"
#include "fuzz/scripts.h"
#include "fuzz/targets.h"

namespace fuzz {
namespace {

// A larger one only slows each try, and most of a change to it lands in steps that never run.
constexpr size_t kLargestSeed = 32'000;

}  // namespace

bool run_program(std::string_view input) {
    gr::Heap heap;
    gr::ByteWriter file(heap);
    gr::seal_envelope(gr::kProgramFormat, {input}, file);
    gr_error error{};
    const greenroom::Program program = greenroom::load_program(file.view(), &error);
    insist(!program == (error.message[0] != '\0'), "a refusal has a reason");
    if (!program) return false;

    const uint64_t seed = gr::hash_text(input);
    const greenroom::Cast cast = populated_cast(program.get(), seed);
    exercise(cast.get(), seed);
    if (gr_load(cast.get(), greenroom::bytes(greenroom::save(cast.get()))) == GR_OK)
        exercise(cast.get(), ~seed);
    return true;
}

std::vector<std::string> program_seeds() {
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    std::vector<std::string> seeds;
    for (const Script& script : project_scripts(4)) {
        const std::string file = saved(compile(script.text).program.get());
        if (file.size() <= kLargestSeed)
            seeds.emplace_back(gr::open_envelope(gr::kProgramFormat, file, problem).content);
    }
    return seeds;
}

}  // namespace fuzz
