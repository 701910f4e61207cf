// greenroom/lines.h.
#include <algorithm>
#include <memory>

#include "base/utf8.h"
#include "lines/translation.h"
#include "program/program.h"

namespace {

// What does not fit is cut between two characters.
size_t copy_out(std::string_view text, char* buffer, size_t size) {
    if (!buffer || size == 0) return text.size();
    size_t length = std::min(text.size(), size - 1);
    while (length > 0 && length < text.size() && gr::is_continuation_byte(text[length])) --length;
    buffer[text.copy(buffer, length)] = '\0';
    return text.size();
}

void tell(gr_error* error, std::string_view message) {
    if (error) copy_out(message, error->message, sizeof error->message);
}

}  // namespace

const gr_line* gr_line_at(const gr_program* program, size_t index) {
    if (!program || index >= program->line_book->descriptions.size()) return nullptr;
    return &program->line_book->descriptions[index];
}

const gr_line* gr_find_line(const gr_program* program, const char* text, gr_place place) {
    return program && text ? gr::lines::find_line(*program->line_book, text, place).line : nullptr;
}

gr_status gr_load_translation(gr_bytes po, gr_translation** translation, gr_error* error) {
    if (translation) *translation = nullptr;
    if (!translation || (!po.data && po.size > 0)) {
        tell(error, "the bytes, or the place for the translation, is null");
        return GR_BAD_ARGUMENT;
    }
    auto loaded = std::make_unique<gr_translation>();
    const std::string problem = loaded->read({static_cast<const char*>(po.data), po.size});
    tell(error, problem);
    if (!problem.empty()) return GR_BAD_DATA;
    *translation = loaded.release();
    return GR_OK;
}

void gr_destroy_translation(gr_translation* translation) { delete translation; }

const char* gr_translation_language(const gr_translation* translation) {
    return translation ? translation->language().c_str() : "";
}

size_t gr_translate(const gr_program* program, const gr_translation* translation, const char* text,
                    gr_place place, char* buffer, size_t size) {
    if (!program || !translation || !text) return copy_out(text ? text : "", buffer, size);
    return copy_out(translation->translate(*program->line_book, text, place), buffer, size);
}

gr_translation_state gr_check_translation(const gr_translation* translation, const gr_line* line,
                                          gr_error* note) {
    const auto verdict = translation && line
                             ? translation->check(*line)
                             : gr::lines::Translation::Verdict{GR_TRANSLATION_MISSING};
    tell(note, verdict.note);
    return verdict.state;
}
