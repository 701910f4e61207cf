#include "remote/exchange.h"

#include <fmt/core.h>

#include <cstdio>

#include "interruption.h"

namespace greenroom::tools {
namespace {

const char* text_or_null(const std::optional<std::string>& text) {
    return text ? text->c_str() : nullptr;
}

}  // namespace

// A note is most wanted while the main thread is waiting, so each is printed by whichever thread
// has it, straight to standard error.
gr_nats_options nats_options_for(const Broking& broking) {
    return {.size = sizeof(gr_nats_options),
            .url = text_or_null(broking.url),
            .world = text_or_null(broking.world),
            .credentials = text_or_null(broking.credentials),
            .ca = text_or_null(broking.ca),
            .certificate = text_or_null(broking.certificate),
            .key = text_or_null(broking.key),
            .note = [](void* /*user*/, const char* text) { print_note(text); },
            .should_stop = [](void* /*user*/) { return is_interrupted(); }};
}

void print_note(std::string_view text) {
    std::fputs(fmt::format("greenroom: note: {}\n", text).c_str(), stderr);
}

}  // namespace greenroom::tools
