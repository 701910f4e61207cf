// The lines that characters say: their ids, for voices, and their translations. docs/lines.md is
// the manual.
//
// A cast always speaks as its scripts are written, so runs, saves and recordings are the same in
// every language. A game translates what it shows.
#ifndef GREENROOM_LINES_H
#define GREENROOM_LINES_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gr_line_kind {
    GR_LINE_SPOKEN,
    GR_LINE_INSERTED,  ///< It only fills a placeholder of another.
    GR_LINE_JOINED     ///< It is added to other text with `+`, so it cannot be told afterwards.
} gr_line_kind;

typedef struct gr_placeholder {
    const char* name;
    const char* written;  ///< What the script has between the braces.
    bool is_number;
} gr_placeholder;

/// Lasts as long as its program. No string is null.
typedef struct gr_line {
    gr_line_kind kind;
    const char* id;       ///< Empty until it is given one, as by `greenroom lines`.
    const char* text;     ///< Such as "I have {count} left." A plain brace is doubled.
    gr_place place;       ///< Of its opening quote.
    uint32_t end_column;  ///< Just past its closing quote.
    const gr_placeholder* placeholders;
    size_t placeholder_count;
    /// The roles that can say it, or the parts of a scene that any actor may have.
    const char* const* speakers;
    size_t speaker_count;
    const char* context;    ///< Such as "scene bargain" or "Guard: to patrol".
    const char* cue;        ///< In a scene, the line before.
    const char* direction;  ///< What is done `with` it, and any comment beside it.
} gr_line;

/// In the order they are written. Returns null past the last one.
GR_API const gr_line* gr_line_at(const gr_program* program, size_t index);

/// The line that came out as `text`, or null. The `place` of a GR_OUTPUT_LINE tells apart lines
/// that read alike. For text from anywhere else it may be all zero.
GR_API const gr_line* gr_find_line(const gr_program* program, const char* text, gr_place place);

/// It never changes, so any threads may share one, and it outlasts a reload.
typedef struct gr_translation gr_translation;

/// Reads a gettext PO file in UTF-8. Sets `*translation` on GR_OK, and null otherwise.
GR_API gr_status gr_load_translation(gr_bytes po, gr_translation** translation, gr_error* error);
GR_API void gr_destroy_translation(gr_translation* translation);
/// As its header gives it, such as "pt_BR". May be empty.
GR_API const char* gr_translation_language(const gr_translation* translation);

/// Writes a line or a name in that language, or as it is if that cannot be done. `text` and `place`
/// are as for gr_find_line. Returns the full length, as snprintf does.
GR_API size_t gr_translate(const gr_program* program, const gr_translation* translation,
                           const char* text, gr_place place, char* buffer, size_t size);

typedef enum gr_translation_state {
    GR_TRANSLATED,
    GR_TRANSLATION_MISSING,
    GR_TRANSLATION_OUTDATED,  ///< It was made for other words, or is marked fuzzy. It is used.
    GR_TRANSLATION_UNUSABLE   ///< Such as with a placeholder that the line lacks.
} gr_translation_state;

/// `note`, which may be null, says what is amiss. Even one that is translated may have one.
GR_API gr_translation_state gr_check_translation(const gr_translation* translation,
                                                 const gr_line* line, gr_error* note);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
