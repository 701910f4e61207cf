#pragma once

#include "speech/roster.h"

namespace gr::speech {

/// What a mind has met, arranged for making suggestions. Things that a grammar cannot tell apart
/// are peers, and one can be tried for them all.
struct Acquaintance {
    struct Known {
        /// Its name, as a grammar matches it.
        std::string_view words;
        Value thing;
        /// kNone if it has a place in the conversation, and so no peers.
        Id peers = kNone;
    };
    struct Noun {
        Id entry = kNone;
        Id peers = kNone;
    };

    /// In order of name.
    Array<Known> things;
    /// A few of each set of peers.
    Array<Value> examples;
    /// The entries for them all, in order of lemma.
    Array<Noun> nouns;

    explicit Acquaintance(Heap& heap) : things(heap), examples(heap), nouns(heap) {}
};

}  // namespace gr::speech
