// A compiled program as a file: what comes back from one, and what is refused.
#include <gmock/gmock.h>

#include "base/envelope.h"
#include "engine/play.h"
#include "fuzz/exercise.h"
#include "fuzz/scripts.h"
#include "program/program.h"

namespace engine_test {
namespace {

using fuzz::saved;
using testing::HasSubstr;

constexpr const char* kScript = R"(action wave(times: Number)
role Host:
    goal greet()
    to greet():
        wave(2)
        say "Welcome"
test "a host waves":
    cast ann: Host
    expect ann started wave(2)
)";

std::string file_of(const std::string& script) { return saved(compile(script).program.get()); }

struct Refusal {
    gr_status status;
    std::string reason;
};

Refusal refusal_of(std::string_view file) {
    gr_program* program = nullptr;
    gr_error error{};
    const gr_status status = gr_load_program(greenroom::bytes(file), &program, &error);
    EXPECT_EQ(greenroom::Program(program), nullptr);
    return {status, error.message};
}

std::string content_of(const std::string& file) {
    gr::Heap heap;
    gr::TextBuilder problem(heap);
    return std::string(gr::open_envelope(gr::kProgramFormat, file, problem).content);
}

std::string wrapped(std::string_view content, const gr::Format& format = gr::kProgramFormat) {
    gr::Heap heap;
    gr::ByteWriter out(heap);
    gr::seal_envelope(format, {content}, out);
    return std::string(out.view());
}

TEST(ProgramFile, EveryScriptOfOursComesBackTheSame) {
    for (const auto& [name, text] : fuzz::project_scripts(50)) {
        const greenroom::Program compiled = fuzz::compile(text).program;
        ASSERT_NE(compiled, nullptr) << name;
        const std::string file = saved(compiled.get());
        gr_error error{};
        const greenroom::Program loaded = greenroom::load_program(file, &error);
        ASSERT_NE(loaded, nullptr) << name << ": " << error.message;
        EXPECT_TRUE(saved(loaded.get()) == file) << name;
        EXPECT_EQ(loaded->fingerprint, compiled->fingerprint) << name;
        EXPECT_EQ(fuzz::exercise(fuzz::populated_cast(loaded.get(), 1).get(), 1),
                  fuzz::exercise(fuzz::populated_cast(compiled.get(), 1).get(), 1))
            << name;
    }
}

TEST(ProgramFile, KeepsDeclarationsAndPlacesButNotTests) {
    const greenroom::Program program = greenroom::load_program(file_of(kScript));
    const gr_declaration* wave =
        gr_find_declaration(program.get(), gr_find_name(program.get(), "wave"));
    ASSERT_NE(wave, nullptr);
    EXPECT_STREQ(wave->parameters[0].name, "times");
    EXPECT_STREQ(wave->parameters[0].type_name, "Number");
    EXPECT_STREQ(wave->place.path, "main.role");
    EXPECT_EQ(wave->place.column, 8U);
    EXPECT_EQ(gr_test_at(program.get(), 0), nullptr);
}

TEST(ProgramFile, KeepsEachSenseAsItsModulesHaveIt) {
    const greenroom::Program program = greenroom::load_program(file_of(
        "use std.senses, std.drama\nconst far = 8.5\nsense vision every 200ms range far rendered "
        "64 by 16\nsense hearing holds 3\nsense aura\n"));
    const auto sense = [&](const char* name) {
        return program->senses.at(program->sense_named(gr_find_name(program.get(), name)));
    };
    const gr::Sense vision = sense("vision");
    EXPECT_EQ(std::tie(vision.range, vision.angle, vision.every, vision.columns, vision.rows),
              std::tuple(8.5, 120.0, 200 * kMs, 64, 16));
    EXPECT_TRUE(vision.needs_sight && !vision.needs_sound && !vision.gives_only_direction);
    EXPECT_TRUE(sense("hearing").needs_sound && sense("hearing").gives_only_direction);
    EXPECT_LT(sense("aura").range, 0);
    EXPECT_EQ(program->symbols[program->senses[0].name], "aura");

    const auto capacity_for = [&](const char* event) {
        const gr::Id id = program->meaning_of(gr_find_name(program.get(), event)).relation;
        return program->relations.at(id).capacity;
    };
    EXPECT_EQ(capacity_for("heard"), 3U);
    EXPECT_EQ(capacity_for("did"), 64U);
}

TEST(ProgramFile, KeepsPerceptsAndInnateWords) {
    const greenroom::Program program = greenroom::load_program(
        file_of("use std.senses\npercept mood -> Number by touch, hearing\nfact mood\n"
                "role R:\n    var sound = 1\n"));
    const auto name = [&](const char* text) { return gr_find_name(program.get(), text); };
    const auto declared = [&](const char* text) {
        return gr_find_declaration(program.get(), name(text));
    };
    const auto bit = [&](const char* sense) { return 1U << program->sense_named(name(sense)); };
    const auto carriers = [&](const char* field) {
        return program->relations.at(program->find_percept(name(field))).carriers;
    };
    EXPECT_EQ(carriers("mood"), bit("touch") | bit("hearing"));
    EXPECT_EQ(carriers("sound"), bit("hearing"));
    EXPECT_EQ(carriers("activity"), bit("vision") | bit("touch") | bit("sixth_sense"));
    EXPECT_EQ(program->find_percept(name("vision")), gr::kNone);

    EXPECT_EQ(declared("vision")->kind, GR_DECLARES_SENSE);
    EXPECT_EQ(declared("activity")->kind, GR_DECLARES_PERCEPT);
    EXPECT_EQ(declared("activity")->result.type, GR_TEXT);
    EXPECT_TRUE(declared("route_to")->innate && declared("seen.age")->innate);
    EXPECT_FALSE(declared("turn")->innate);
    // A name that is shared goes on meaning what it would without the percept.
    EXPECT_EQ(declared("mood")->kind, GR_DECLARES_FACT);
    EXPECT_EQ(declared("sound"), nullptr);
}

TEST(ProgramFile, TheFingerprintIgnoresOnlyWhereThingsAre) {
    const auto fingerprint = [](const char* module, const std::string& text) {
        return compile(std::vector{Script{module, text}}).program->fingerprint;
    };
    const auto edited = [](std::string_view from, std::string_view to) {
        std::string text = kScript;
        return text.replace(text.find(from), from.size(), to);
    };
    const uint64_t original = fingerprint("main", kScript);
    EXPECT_EQ(fingerprint("moved", kScript), original);
    EXPECT_EQ(fingerprint("main", edited("role", "\n# Who greets.\nrole")), original);
    EXPECT_EQ(fingerprint("main", edited("wave(2)", "wave( 2 )")), original);
    EXPECT_NE(fingerprint("main", edited("wave(2)", "wave(3)")), original);
    EXPECT_NE(fingerprint("main", edited("Welcome", "Go away")), original);
    EXPECT_NE(fingerprint("main", edited("action", "committed action")), original);
}

TEST(ProgramFile, AFunctionTooLargeToLoadDoesNotCompile) {
    const auto function_with = [](int names) {
        std::string text = "function f() -> Number:\n";
        for (int i = 0; i < names; ++i) text += "    if true: let x = 1\n";
        return compile(text + "    return 1\n");
    };
    EXPECT_NE(greenroom::load_program(saved(function_with(19'999).program.get())), nullptr);
    EXPECT_THAT(rendered(function_with(20'000)), HasSubstr("more than 20000 values at once"));
}

TEST(ProgramFile, EveryTruncationIsRefused) {
    const std::string file = file_of(kScript);
    for (size_t size = 0; size < file.size(); ++size) {
        const Refusal refusal = refusal_of(file.substr(0, size));
        EXPECT_EQ(refusal.status, GR_BAD_DATA);
        EXPECT_THAT(refusal.reason, HasSubstr(size == 0 ? "is empty" : "is cut short"));
    }
    EXPECT_THAT(refusal_of(file + "\n").reason, HasSubstr("something follows its end"));
}

TEST(ProgramFile, EveryFlippedByteIsRefused) {
    const std::string file = file_of(kScript);
    for (size_t at = 0; at < file.size(); ++at) {
        for (const int bits : {0x01, 0x80, 0xff}) {
            std::string damaged = file;
            damaged[at] = static_cast<char>(damaged[at] ^ bits);
            const Refusal refusal = refusal_of(damaged);
            EXPECT_EQ(refusal.status, GR_BAD_DATA);
            EXPECT_THAT(refusal.reason, testing::ContainsRegex("is damaged|is not a Greenroom"));
        }
    }
}

TEST(ProgramFile, ShortContentIsRefusedEvenWithTheRightChecksum) {
    const std::string content = content_of(file_of(kScript));
    for (size_t size = 0; size < content.size(); ++size)
        EXPECT_THAT(refusal_of(wrapped(content.substr(0, size))).reason,
                    HasSubstr("cannot be read"));
    EXPECT_THAT(refusal_of(wrapped(content + '\0')).reason, HasSubstr("cannot be read"));
    // Four billion paths.
    EXPECT_THAT(refusal_of(wrapped("\xfe\xff\xff\xff\x0f" + content)).reason,
                HasSubstr("cannot be read"));
}

TEST(ProgramFile, ANewerOneOrAnotherKindOfFileIsNamedAsSuch) {
    const std::string content = content_of(file_of(kScript));
    gr::Format newer = gr::kProgramFormat;
    ++newer.version;
    const Refusal refusal = refusal_of(wrapped(content, newer));
    EXPECT_EQ(refusal.status, GR_NEWER_FORMAT);
    EXPECT_THAT(refusal.reason, HasSubstr("from a later release"));
    EXPECT_EQ(refusal_of(wrapped(content, gr::kSaveFormat)).reason,
              "this is a save, not a compiled program");
    EXPECT_EQ(refusal_of(kScript).reason, "this is not a Greenroom compiled program");
}

TEST(ProgramFile, NullPointersAndAFailingSinkAreErrors) {
    const greenroom::Program program = compile(kScript).program;
    std::string file;
    EXPECT_EQ(gr_save_program(nullptr, greenroom::sink(file)), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_save_program(program.get(), {}), GR_BAD_ARGUMENT);
    EXPECT_EQ(file, "");
    const gr_sink full{[](void* /*user*/, gr_bytes /*bytes*/) { return false; }, nullptr};
    EXPECT_EQ(gr_save_program(program.get(), full), GR_WRITE_FAILED);

    file = saved(program.get());
    gr_error error{};
    EXPECT_EQ(gr_load_program(greenroom::bytes(file), nullptr, &error), GR_BAD_ARGUMENT);
    EXPECT_STREQ(error.message, "there is nowhere to put the program");
    gr_program* loaded = program.get();
    EXPECT_EQ(gr_load_program({nullptr, 10}, &loaded, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(loaded, nullptr);
    EXPECT_EQ(gr_load_program({nullptr, 0}, &loaded, nullptr), GR_BAD_DATA);
}

}  // namespace
}  // namespace engine_test
