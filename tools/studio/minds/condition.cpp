#include "studio/minds/condition.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "studio/files/workspace.h"

namespace greenroom::studio {
namespace {

std::set<std::string> words_in(const std::string& text) {
    const auto is_letter = [](unsigned char it) {
        return it >= 0x80 || it == '_' || std::isalnum(it) != 0;
    };
    std::set<std::string> words;
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), is_letter);
        end = std::find_if_not(start, text.end(), is_letter);
        if (start != end) words.emplace(start, end);
    }
    return words;
}

Rejection rejection_for(const gr_diagnostics* diagnostics) {
    for (size_t i = 0; const gr_diagnostic* each = gr_diagnostic_at(diagnostics, i); ++i) {
        if (each->is_error) return Rejection(each->message, each->help);
    }
    return Rejection("that is not a condition", "write one as in a plan's 'if'");
}

}  // namespace

Condition::Condition(Playbill& playbill, std::string text, const std::optional<std::string>& who)
    : text_(std::move(text)) {
    if (who) {
        role_ =
            playbill.narrator().name_of(gr_entity_kind(playbill.cast(), playbill.character(*who)));
    }
    compile(playbill);
}

void Condition::compile(Playbill& playbill) {
    if (!playbill.workspace().path())
        throw Rejection("a condition needs the scripts", "start the Studio with --scripts PATH");
    tools::Production production = playbill.workspace().open();
    if (production.program() == nullptr)
        throw Rejection("the scripts have errors, which must be mended first");

    const std::set<std::string> words = words_in(text_);
    std::vector<Mention> mentions;
    std::vector<gr_named_entity> names;
    for (const std::string& word : words) {
        const gr_entity entity = playbill.find(word);
        if (entity.bits == 0) continue;
        mentions.push_back({word, entity});
        names.push_back({word.c_str(), gr_entity_kind(playbill.cast(), entity), entity});
    }
    const gr_compile_options scripts = production.compile_options();
    const gr_condition_options options{
        sizeof options, &scripts,    text_.c_str(), gr_find_name(playbill.program(), role_.c_str()),
        names.data(),   names.size()};
    gr_condition* condition = nullptr;
    gr_diagnostics* found = nullptr;
    gr_compile_condition(&options, &condition, &found);
    const Diagnostics diagnostics(found);
    if (condition == nullptr) throw rejection_for(diagnostics.get());
    std::shared_ptr<const gr_condition> compiled(condition, gr_destroy_condition);
    if (!gr_condition_fits(condition, playbill.program())) {
        throw Rejection("the scripts have changed since this moment was played",
                        "a condition can be set only where they are as on disk");
    }
    compiled_ = std::move(compiled);
    mentions_ = std::move(mentions);
}

bool Condition::is_current(Playbill& playbill) const {
    return gr_condition_fits(compiled_.get(), playbill.program()) &&
           std::ranges::all_of(mentions_, [&](const Mention& mention) {
               return playbill.find(mention.name).bits == mention.entity.bits;
           });
}

bool Condition::holds_for(Playbill& playbill, gr_entity who) {
    if (!is_current(playbill)) {
        if (hopeless_ == playbill.program()) return false;
        try {
            compile(playbill);
            hopeless_ = nullptr;
        } catch (const Rejection&) {
            hopeless_ = playbill.program();
            return false;
        }
    }
    bool holds = false;
    return gr_test_condition(playbill.cast(), who, compiled_.get(), &holds) == GR_OK && holds;
}

}  // namespace greenroom::studio
