// greenroom-fuzz --TARGET [--seeds=FOLDER] [libFuzzer's options, folders or files]
// libFuzzer leaves alone whatever starts with two dashes.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/targets.h"

namespace {

const fuzz::Target* target = nullptr;

void write_seeds(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    int count = 0;
    for (const std::string& seed : target->seeds())
        std::ofstream(folder / ("seed-" + std::to_string(++count)), std::ios::binary) << seed;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer finds these by name.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    const std::vector<std::string> arguments(*words + 1, *words + *count);
    for (const fuzz::Target& each : fuzz::targets()) {
        if (std::ranges::count(arguments, "--" + std::string(each.name)) > 0) target = &each;
    }
    if (!target) {
        std::cerr << "Name one of the targets:";
        for (const fuzz::Target& each : fuzz::targets()) std::cerr << " " << each.name;
        std::cerr << "\n";
        std::exit(2);
    }
    constexpr std::string_view kSeeds = "--seeds=";
    for (const std::string& argument : arguments) {
        if (argument.starts_with(kSeeds)) write_seeds(argument.substr(kSeeds.size()));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    target->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
    gr::Random dice{seed};
    if (dice.below(3) == 0) return LLVMFuzzerMutate(data, size, room);
    std::string input(data, data + size);
    target->mutate(input, dice);
    return input.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
