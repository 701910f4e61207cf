#include "fuzz/targets.h"

#include <array>
#include <cstdlib>
#include <iostream>

namespace fuzz {

std::span<const Target> targets() {
    static constexpr std::array kTargets{
        Target{"compiler", run_compiler, compiler_seeds, mutate_script},
        Target{"program", run_program, program_seeds, mutate_fields},
        Target{"save", run_save, save_seeds, mutate_fields},
        Target{"sentence", run_sentences, sentence_seeds, mutate_sentences},
    };
    return kTargets;
}

void insist(bool holds, std::string_view promise, std::string_view detail) {
    if (holds) return;
    std::cerr << "It should be that " << promise << ". " << detail << "\n";
    std::abort();
}

}  // namespace fuzz
