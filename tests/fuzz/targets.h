// What is fuzzed. To add a target, write its two functions and list it in targets.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace fuzz {

struct Target {
    std::string_view name;
    /// Aborts if the input shows up a fault. Returns whether it was accepted, and not refused.
    bool (*run)(std::string_view input);
    /// Good inputs to start from.
    std::vector<std::string> (*seeds)();
    /// Makes a small change that has a fair chance of being accepted.
    void (*mutate)(std::string& input, gr::Random& dice);
};

std::span<const Target> targets();

/// Aborts, saying what was promised, unless it `holds`.
void insist(bool holds, std::string_view promise, std::string_view detail = {});

bool run_compiler(std::string_view input);
std::vector<std::string> compiler_seeds();
bool run_program(std::string_view input);
std::vector<std::string> program_seeds();
bool run_save(std::string_view input);
std::vector<std::string> save_seeds();
bool run_sentences(std::string_view input);
std::vector<std::string> sentence_seeds();
void mutate_sentences(std::string& input, gr::Random& dice);

// mutations.cpp
void mutate_script(std::string& input, gr::Random& dice);
/// Keeps the length, and so mostly the layout.
void mutate_fields(std::string& input, gr::Random& dice);

}  // namespace fuzz
