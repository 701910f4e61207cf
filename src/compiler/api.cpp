// The part of the C API that compiles.
#include "base/options.h"
#include "compiler/compilation.h"
#include "compiler/condition_builder.h"
#include "compiler/formatter.h"
#include "compiler/mention_tour.h"
#include "compiler/syntax_tour.h"

struct gr_diagnostics {
    std::deque<std::string> texts;
    std::vector<gr_diagnostic> items;
};

namespace {

using namespace gr::compiler;

gr_diagnostics* publish(const std::vector<Diagnostic>& found) {
    auto* result = new gr_diagnostics;
    const auto keep = [&](std::string text) {
        return result->texts.emplace_back(std::move(text)).c_str();
    };
    for (const Diagnostic& diagnostic : found) {
        const Source& source = *diagnostic.span.source;
        const uint32_t at = diagnostic.span.begin;
        result->items.push_back({diagnostic.is_error(),
                                 keep(diagnostic.label()),
                                 {keep(source.path()), source.line_of(at), source.column_of(at)},
                                 keep(diagnostic.message),
                                 keep(diagnostic.help),
                                 keep(diagnostic.render())});
    }
    return result;
}

bool is_valid(const gr_compile_options& options) {
    if (options.source_count > 0 && !options.sources) return false;
    return std::all_of(
        options.sources, options.sources + options.source_count, [](const gr_source& source) {
            return source.module && source.path && (source.bytes || source.size == 0);
        });
}

bool is_valid(const gr_condition_options& options) {
    if (!options.scripts || !options.text || (options.name_count > 0 && !options.names))
        return false;
    return std::string_view(options.text).size() <= GR_MAX_SCRIPT_BYTES &&
           std::all_of(options.names, options.names + options.name_count,
                       [](const gr_named_entity& each) { return each.name != nullptr; });
}

}  // namespace

gr_status gr_compile(const gr_compile_options* options, gr_program** program,
                     gr_diagnostics** diagnostics) {
    if (program) *program = nullptr;
    if (diagnostics) *diagnostics = nullptr;
    gr_compile_options chosen;
    if (!options || !program) return GR_BAD_ARGUMENT;
    std::string_view problem = gr::take_options(*options, chosen);
    if (problem.empty() && !is_valid(chosen))
        problem = "each source needs a module, a path and its bytes";
    if (!problem.empty()) {
        const Source nowhere("", "gr_compile_options", "");
        if (diagnostics) *diagnostics = publish({{Code::Module, {&nowhere}, std::string(problem)}});
        return GR_BAD_ARGUMENT;
    }

    std::deque<Module> modules;
    Diagnostics found;
    auto built = std::make_unique<gr_program>();
    if (load_modules(chosen, modules, found)) Compilation(modules, *built, found).compile();
    const bool failed = found.has_errors();
    if (diagnostics) *diagnostics = publish(found.take());
    if (failed) return GR_SCRIPT_ERROR;
    built->seal();
    *program = built.release();
    return GR_OK;
}

gr_status gr_compile_condition(const gr_condition_options* options, gr_condition** condition,
                               gr_diagnostics** diagnostics) {
    if (condition) *condition = nullptr;
    if (diagnostics) *diagnostics = nullptr;
    gr_condition_options chosen;
    gr_compile_options scripts;
    if (!options || !condition || !gr::take_options(*options, chosen).empty() ||
        !is_valid(chosen) || !gr::take_options(*chosen.scripts, scripts).empty() ||
        !is_valid(scripts))
        return GR_BAD_ARGUMENT;

    std::deque<Module> modules;
    Diagnostics found;
    auto built = std::make_unique<gr_condition>();
    const Source source("", "condition", chosen.text);
    gr_status status = GR_SCRIPT_ERROR;
    if (load_modules(scripts, modules, found)) {
        Compilation compilation(modules, built->program, found);
        compilation.compile();
        if (!found.has_errors()) status = build_condition(compilation, source, chosen, *built);
    }
    if (diagnostics) *diagnostics = publish(found.take());
    if (status == GR_OK) *condition = built.release();
    return status;
}

gr_status gr_for_each_syntax(const gr_compile_options* options, gr_visit_syntax visit, void* user) {
    gr_compile_options chosen;
    if (!options || !visit || !gr::take_options(*options, chosen).empty() || !is_valid(chosen))
        return GR_BAD_ARGUMENT;

    std::deque<Module> modules;
    Diagnostics found;
    if (!load_modules(chosen, modules, found)) return GR_SCRIPT_ERROR;
    const auto built = std::make_unique<gr_program>();
    Compilation compilation(modules, *built, found);
    compilation.compile();
    if (found.has_errors()) return GR_SCRIPT_ERROR;
    tour_syntax(compilation, visit, user);
    return GR_OK;
}

gr_status gr_for_each_mention(const gr_compile_options* options, gr_visit_mention visit,
                              void* user) {
    gr_compile_options chosen;
    if (!options || !visit || !gr::take_options(*options, chosen).empty() || !is_valid(chosen))
        return GR_BAD_ARGUMENT;

    std::deque<Module> modules;
    Diagnostics found;
    Concordance concordance;
    const auto built = std::make_unique<gr_program>();
    Compilation compilation(modules, *built, found);
    compilation.concordance = &concordance;
    if (load_modules(chosen, modules, found)) compilation.compile();
    tour_mentions(modules, concordance, visit, user);
    return found.has_errors() ? GR_SCRIPT_ERROR : GR_OK;
}

gr_status gr_format_script(const gr_source* script, gr_sink sink, gr_diagnostics** diagnostics) {
    if (diagnostics) *diagnostics = nullptr;
    if (!script || !script->path || (!script->bytes && script->size > 0) || !sink.write)
        return GR_BAD_ARGUMENT;
    if (script->size > GR_MAX_SCRIPT_BYTES) return GR_OVER_LIMIT;

    const Source source("", script->path, {script->bytes, script->size});
    Diagnostics found;
    const std::optional<std::string> text = lay_out(source, found);
    if (diagnostics) *diagnostics = publish(found.take());
    if (!text) return GR_SCRIPT_ERROR;
    return sink.write(sink.user, {text->data(), text->size()}) ? GR_OK : GR_WRITE_FAILED;
}

const gr_diagnostic* gr_diagnostic_at(const gr_diagnostics* diagnostics, size_t index) {
    return diagnostics && index < diagnostics->items.size() ? &diagnostics->items[index] : nullptr;
}

void gr_destroy_diagnostics(gr_diagnostics* diagnostics) { delete diagnostics; }
