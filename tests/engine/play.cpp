#include "engine/play.h"

#include <array>
#include <stdexcept>
#include <thread>

namespace engine_test {

greenroom::Compiled compile(const std::vector<Script>& scripts) {
    std::vector<std::string> paths;
    std::vector<gr_source> sources;
    paths.reserve(scripts.size());
    for (const Script& script : scripts) {
        paths.push_back(script.module + ".role");
        sources.push_back(
            {script.module.c_str(), paths.back().c_str(), script.text.data(), script.text.size()});
    }
    return greenroom::compile(sources);
}

greenroom::Compiled compile(const std::string& text) {
    return compile(std::vector{Script{"main", text}});
}

std::string rendered(const greenroom::Compiled& compiled) {
    std::string result;
    for (size_t i = 0; const gr_diagnostic* next = gr_diagnostic_at(compiled.diagnostics.get(), i);
         ++i) {
        result += next->rendered;
    }
    return result;
}

std::string failures(const gr_program* program, uint64_t seed) {
    std::string result;
    const gr_test_options options{sizeof options, seed, nullptr,
                                  [](void* user, gr_place place, const char* message) {
                                      *static_cast<std::string*>(user) +=
                                          std::to_string(place.line) + ": " + message + "\n";
                                  },
                                  &result};
    for (size_t i = 0; gr_test_at(program, i); ++i) {
        const size_t before = result.size();
        if (gr_run_test(program, i, &options) != (result.size() == before))
            result += "the verdict disagrees\n";
    }
    return result;
}

gr_job_system on_threads(uint32_t threads) {
    const auto run = [](void* /*user*/, uint32_t count, void (*job)(void*, uint32_t),
                        void* context) {
        std::vector<std::thread> started;
        for (uint32_t i = 0; i < count; ++i) started.emplace_back(job, context, i);
        for (std::thread& thread : started) thread.join();
    };
    return {run, nullptr, threads};
}

Play::Play(const std::vector<Script>& scripts, gr_cast_options options)
    : compiled_(compile(scripts)) {
    if (!compiled_.program) throw std::runtime_error(rendered(compiled_));
    cast_ = greenroom::make_cast(compiled_.program.get(), options);
}

gr_term Play::term(const char* text, std::vector<gr_value> arguments) {
    return greenroom::term(name(text), arguments_.emplace_back(std::move(arguments)));
}

gr_entity Play::spawn(const char* kind, const char* called) {
    gr_entity entity{};
    if (gr_spawn(cast(), name(kind), called, nullptr, 0, &entity) != GR_OK)
        throw std::runtime_error(error());
    return entity;
}

Lines Play::step(gr_time elapsed, uint64_t budget) {
    if (gr_step(cast(), elapsed, budget) != GR_OK) throw std::runtime_error(error());
    Lines lines;
    while (const gr_output* output = gr_next_output(cast())) {
        if (output->kind == GR_ACTION_START || output->kind == GR_ACTION_ANNOUNCE)
            last_ticket = output->ticket;
        last_time = output->time;
        lines.push_back(describe(*output));
    }
    return lines;
}

void Play::reload(const std::string& script) {
    const greenroom::Compiled edited = compile(script);
    if (!edited.program) throw std::runtime_error(rendered(edited));
    if (gr_reload(cast(), edited.program.get()) != GR_OK) throw std::runtime_error(error());
}

Lines Play::changes() const {
    Lines lines;
    while (const gr_change* change = gr_change_at(cast(), lines.size()))
        lines.push_back(std::string(change->who_name) + ": " + change->text);
    return lines;
}

std::string Play::why(gr_entity who, const char* about) const {
    if (gr_why(cast(), who, name(about)) != GR_OK) throw std::runtime_error(error());
    std::string answer = "\n";
    for (size_t i = 0; const gr_reason* reason = gr_reason_at(cast(), i); ++i) {
        answer += std::string(2 * size_t{reason->depth}, ' ') + reason->text;
        answer +=
            reason->place.line == 0 ? "\n" : " [" + std::to_string(reason->place.line) + "]\n";
    }
    return answer;
}

std::string describe(const gr_cast* cast, const gr_output& output) {
    // In the order of gr_output_kind.
    constexpr std::array kVerbs{"start",   "cancel", "announce", "withdraw", "on",     "off",
                                "say",     "show",   "error",    "begun",    "done",   "failed",
                                "wait",    "pursue", "plan",     "succeed",  "fail",   "drop",
                                "suspend", "resume", "raise",    "believe",  "forget", "contradict",
                                "lose",    "enter"};
    std::string line =
        greenroom::format(cast, greenroom::entity(output.who)) + " " + kVerbs.at(output.kind);
    if (output.term.name != 0) {
        const std::string list =
            greenroom::format(cast, greenroom::list(greenroom::arguments(output.term)));
        line += std::string(" ") + gr_name_text(gr_program_of(cast), output.term.name) + "(" +
                list.substr(1, list.size() - 2) + ")";
    }
    if (output.value.type != GR_UNKNOWN) line += " = " + greenroom::format(cast, output.value);
    if (*output.text) line += std::string(" ") + output.text;
    return line;
}

}  // namespace engine_test
