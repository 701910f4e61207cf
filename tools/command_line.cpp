#include "command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <string>

#include "stage/file/lexer.h"
#include "stage/file/mistake.h"

namespace greenroom::tools {
namespace {

constexpr double kLongestRun = 1e9;

constexpr const char* kOverview = R"(Examples:
  greenroom new pond              Start a production in the folder pond
  greenroom check pond            Look for mistakes in it
  greenroom test pond             Run its tests
  greenroom run pond --realtime   Watch it

'greenroom COMMAND --help' says more. The exit status is 0 if all is well, 1 if the
input is at fault or a test failed, and 2 for wrong usage.)";

constexpr const char* kCheckExamples = R"(Examples:
  greenroom check pond
  greenroom check pond/pond.role --json)";

constexpr const char* kTestExamples = R"(Examples:
  greenroom test pond
  greenroom test pond --filter "bold frog" --seed 7)";

constexpr const char* kRunExamples = R"(Levels of detail:
  story    The main goals, lines, raised events, suspensions and cues
  actions  Every goal and action as it starts or fails. The default for short scripts
  all      Endings, plans, announcements, sensors, facts and shown variables too

Examples:
  greenroom run pond --seconds 30 --seed 7
  greenroom run pond --who pip --detail all
  greenroom run pond --realtime
  greenroom run pond --json > events.jsonl)";

// CLI11's own conversions follow the locale, read 010 as 8 and turn -1 into a huge number.
template <typename Number>
std::optional<Number> parse_number(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    return number;
}

std::optional<uint64_t> parse_budget(const std::string& text) {
    const auto budget = parse_number<uint64_t>(text);
    return budget == GR_UNLIMITED ? std::nullopt : budget;
}

std::optional<gr_time> parse_seconds(const std::string& text) {
    const double seconds = parse_number<double>(text).value_or(-1);
    if (seconds >= 0 && seconds <= kLongestRun) return std::llround(seconds * GR_SECOND);
    return std::nullopt;
}

std::optional<gr_time> parse_lead(const std::string& text) {
    const std::optional<gr_time> lead = stage::parse_time(text);
    return lead >= 0 ? lead : std::nullopt;
}

std::optional<Detail> parse_detail(const std::string& text) {
    if (text == "story") return Detail::Story;
    if (text == "actions") return Detail::Actions;
    if (text == "all") return Detail::All;
    return std::nullopt;
}

struct OptionText {
    const char* name;
    const char* placeholder;
    const char* description;
    const char* wanted;
};

template <typename Target, typename Parse>
void add_option(CLI::App& command, const OptionText& option, Target& target, Parse parse) {
    const auto store = [option, &target, parse](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw CLI::ValidationError(
                fmt::format("{} needs {}, not '{}'", option.name, option.wanted, text));
        }
        target = *value;
    };
    command.add_option_function<std::string>(option.name, store, option.description)
        ->type_name(option.placeholder);
}

void add_path(CLI::App& command, std::string& path) {
    command.add_option("PATH", path, "A production's folder, or one .role script")
        ->required()
        ->type_name("");
}

void add_seed(CLI::App& command, uint64_t& seed) {
    add_option(
        command,
        {"--seed", "N", "Decides every random choice (default 0)", "a whole number from 0 up"},
        seed, parse_number<uint64_t>);
}

void describe(CLI::App& command, CheckCommand& check) {
    command.description("Find the mistakes in the scripts and the stage file")
        ->footer(kCheckExamples);
    add_path(command, check.path);
    command.add_flag("--json", check.json, "Print JSON Lines, for programs");
}

void describe(CLI::App& command, TestCommand& test) {
    command.description("Run the scripts' test blocks")->footer(kTestExamples);
    add_path(command, test.path);
    command.add_option("--filter", test.filter, "Only tests with these words in their name")
        ->type_name("WORDS");
    add_seed(command, test.seed);
    command.add_flag("--json", test.json, "Print JSON Lines, for programs");
}

void describe(CLI::App& command, RunCommand& run) {
    command.description("Play a production on the stage and tell what happens")
        ->footer(kRunExamples);
    add_path(command, run.path);
    add_option(command,
               {"--seconds", "N", "Game time to play (default 60; in real time, until Ctrl-C)",
                "a number from 0 to 1e9, such as 2.5"},
               run.length, parse_seconds);
    add_seed(command, run.seed);
    add_option(command, {"--detail", "LEVEL", "story, actions or all", "story, actions or all"},
               run.detail, parse_detail);
    command.add_option("--who", run.who, "Tell only of these, with commas between")
        ->type_name("NAMES")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_flag("--realtime", run.realtime, "Keep pace with the clock");
    command.add_flag_callback(
        "--no-realtime", [&run] { run.realtime = false; }, "Go as fast as possible (the default)");
    add_option(command,
               {"--budget", "N", "Units of work for the whole cast in each step (default no limit)",
                "a whole number from 1 up"},
               run.budget, parse_budget);
    add_option(command,
               {"--lead", "TIME", "How long before an action ends the next is asked for (100ms)",
                "a time with its unit, such as 250ms"},
               run.lead, parse_lead);
    command.add_flag("--json", run.json, "Print every event as JSON Lines, then the state's hash");
}

void describe(CLI::App& command, CompileCommand& compile) {
    command.description("Write a compiled program, for a game to ship in place of the scripts")
        ->footer("Example:\n  greenroom compile pond --output pond.program");
    add_path(command, compile.path);
    command.add_option("-o,--output", compile.output, "Where to write it")->required();
}

void describe(CLI::App& command, NewCommand& start) {
    command.description("Start a production, with a stage and tests")
        ->footer("Example:\n  greenroom new pond");
    command.add_option("DIR", start.folder, "A folder that is new or empty")
        ->required()
        ->type_name("");
}

template <typename Command>
void add_command(CLI::App& app, const char* name, Command& command, Request& request) {
    CLI::App& subcommand = *app.add_subcommand(name)->group("Commands");
    describe(subcommand, command);
    subcommand.callback([&] { request = command; });
}

Exit complain(CLI::App& app, std::string problem, Console& console) {
    std::string invocation = "greenroom";
    if (!app.get_subcommands().empty()) {
        invocation += " " + app.get_subcommands().front()->get_name();
    } else if (!app.remaining().empty()) {
        const std::string word = app.remaining().front();
        const stage::Words commands{"new", "check", "test", "run", "compile"};
        problem =
            fmt::format("there is no {} '{}'; {}", word.starts_with('-') ? "option" : "command",
                        word, stage::suggest(word, commands, "use " + stage::any_one_of(commands)));
    }
    console.complain(fmt::format("greenroom: error: {}\nTry '{} --help'.\n", problem, invocation));
    return Exit::WrongUsage;
}

}  // namespace

Request read_command_line(int count, const char* const* words, Console& console) {
    CLI::App app("Greenroom: believable characters, from scripts.", "greenroom");
    app.set_version_flag("--version", fmt::format("greenroom {}", gr_version()),
                         "Print the version");
    app.set_help_flag("-h,--help", "Print this help");
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");

    Request request = Exit::WrongUsage;
    NewCommand start;
    CheckCommand check;
    TestCommand test;
    RunCommand run;
    CompileCommand compile;
    add_command(app, "new", start, request);
    add_command(app, "check", check, request);
    add_command(app, "test", test, request);
    add_command(app, "run", run, request);
    add_command(app, "compile", compile, request);
    app.footer(kOverview);

    try {
        app.parse(count, words);
    } catch (const CLI::CallForHelp&) {
        console.print(app.help());
        return Exit::Fine;
    } catch (const CLI::CallForVersion& version) {
        console.print(fmt::format("{}\n", version.what()));
        return Exit::Fine;
    } catch (const CLI::ParseError& error) {
        return complain(app, error.what(), console);
    }
    if (app.get_subcommands().empty()) console.complain(app.help());
    return request;
}

}  // namespace greenroom::tools
