// Typed sentences, for a game's text box. docs/talk.md is the manual.
//
// A character hears a sentence through the events `addressed` and `heard`, and needs none of this.
// These calls let a game show what a sentence will be taken to mean, and offer the words that can
// come next. They change nothing that a cast does, saves or records. The text may be any bytes.
#ifndef GREENROOM_TALK_H
#define GREENROOM_TALK_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A longer sentence is refused, so a game need not pass on more than one byte beyond this.
#define GR_MAX_SENTENCE_BYTES ((size_t)500)

typedef struct gr_dialogue {
    size_t size;
    gr_entity speaker;  ///< Who "I" is.
    gr_entity hearer;   ///< Who "you" is. May be nobody.
    /// The character whose language, acquaintance and memory of the conversation are used. Nobody
    /// for the speaker.
    gr_entity mind;
} gr_dialogue;

typedef enum gr_verdict {
    GR_VERDICT_UNDERSTOOD,      ///< It has one reading.
    GR_VERDICT_AMBIGUOUS,       ///< It has several.
    GR_VERDICT_UNKNOWN_WORD,    ///< `word` is the first.
    GR_VERDICT_NOT_A_SENTENCE,  ///< `word` is the first that cannot follow. Empty if cut short.
    GR_VERDICT_NOTHING_SAID,
    GR_VERDICT_UNREADABLE,  ///< It is not UTF-8.
    GR_VERDICT_TOO_LONG,
    GR_VERDICT_TOO_TANGLED  ///< There are too many ways to read it.
} gr_verdict;

typedef struct gr_reading {
    const char* meaning;   ///< The goal that it gives its hearer, as a script would write it.
    const char* sentence;  ///< How the speaker would best put that. Empty if there is no way.
} gr_reading;

typedef struct gr_understanding {
    gr_verdict verdict;
    const gr_reading* readings;
    size_t reading_count;
    /// The text with its slips of typing put right, if that was needed. Otherwise empty.
    const char* corrected;
    /// As it was typed. With a correction, it is the first word that was not known.
    const char* word;
    const char* const* near_words;  ///< Known words that are spelt like an unknown one.
    size_t near_word_count;
} gr_understanding;

/// Returns GR_UNKNOWN_NAME if the scripts have no `words` for the character's language. What it
/// gives lasts until the next call of this function or of gr_suggest.
GR_API gr_status gr_understand(gr_cast* cast, const gr_dialogue* dialogue, gr_bytes text,
                               const gr_understanding** understanding);

typedef struct gr_suggestion {
    const char* word;  ///< A word, a whole name, or the mark that ends the sentence.
    const char* text;  ///< What was typed, with that put on. It ends in a space if more may follow.
} gr_suggestion;

typedef struct gr_suggestions {
    /// Any that finish the last word come first. Apart from that they are in order of spelling.
    const gr_suggestion* items;
    size_t count;
    bool has_more;     ///< Whether the limit has left some out.
    bool is_sentence;  ///< Whether the text is a whole sentence as it stands.
} gr_suggestions;

/// At most `limit` of the words that can come next. Each leads on to a whole sentence, and names
/// only what the character has `met`. It fails, and lasts, as gr_understand does.
GR_API gr_status gr_suggest(gr_cast* cast, const gr_dialogue* dialogue, gr_bytes text, size_t limit,
                            const gr_suggestions** suggestions);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
