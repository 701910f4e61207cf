// What one mind may use. docs/limits.md states these for authors.
#pragma once

#include <cstdint>

namespace gr::limits {

/// Work done without a moment's rest, after which a loop is taken to be endless.
inline constexpr uint32_t kRestlessWork = 1'000'000;
/// Functions calling functions.
inline constexpr uint32_t kCallDepth = 1000;
/// Steps within steps. Ending a goal recurses over this on the machine's stack.
inline constexpr uint32_t kTreeDepth = 250;
/// Steps in progress. Several operations scan them all.
inline constexpr uint32_t kNodes = 4096;
/// Variables and the named values of running plans, which nodes address with 16 bits. Half of
/// that is kept back, for the arguments of committed actions that outlive their plans.
inline constexpr uint32_t kCells = 32'000;
inline constexpr uint32_t kFacts = 1'000'000;
/// What one rule may do about one batch of changes: its work, and if it follows from itself and
/// makes up new values, its conclusions.
inline constexpr uint32_t kRuleWork = 30'000'000;
inline constexpr uint32_t kInventions = 100'000;
inline constexpr uint32_t kSensors = 4096;
/// Competitors in one contest, counting each match of a `for`. Weighing them is quadratic.
inline constexpr uint32_t kEntrants = 500;
/// Raised events not yet delivered, and separately, reactions' runs not yet begun.
inline constexpr uint32_t kQueued = 10'000;
/// The bytes of a text, or the items of a list counting those of the lists inside it.
inline constexpr uint32_t kTermSize = 100'000;
inline constexpr uint32_t kTermDepth = 32;
/// All the text, vectors and lists that a mind holds, in values of eight bytes.
inline constexpr uint32_t kTermCells = 8'000'000;
/// Minds within minds, at most, and unless a character says.
inline constexpr uint32_t kBeliefDepth = 6;
inline constexpr uint32_t kUsualBeliefDepth = 3;
/// The changes remembered of one fact, and the deeds and other statements remembered in all.
inline constexpr uint32_t kChronicle = 32;
inline constexpr uint32_t kReports = 256;
/// The work of one proof or plan, at most and unless a character says, and that of one second.
inline constexpr uint64_t kThought = 1'000'000'000;
inline constexpr uint64_t kUsualThought = 2'000'000;
inline constexpr uint64_t kUsualThinkingSpeed = 200'000;
inline constexpr uint32_t kThoughtBytes = 256U << 20;
/// Proofs and plans that are left for a later beat.
inline constexpr uint32_t kThoughts = 16;
/// The steps that are kept of a proof.
inline constexpr uint32_t kProof = 150;
/// The work of understanding one sentence, of saying one, or of suggesting words.
inline constexpr uint32_t kSpeech = 100'000;
/// The answers to one question.
inline constexpr uint32_t kAnswers = 256;
/// Priority and importance are kept as whole thousandths in 32 bits.
inline constexpr double kRank = 1'000'000;

}  // namespace gr::limits
