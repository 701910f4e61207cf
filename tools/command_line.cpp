#include "command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <span>
#include <string>
#include <utility>

#include "files.h"
#include "jobs/thread_pool.h"
#include "option_values.h"
#include "stage/file/mistake.h"
#include "usage.h"

namespace greenroom::tools {
namespace {

constexpr const char* kAnySeed = "a whole number from 0 to 18446744073709551615";
constexpr const char* kAnyCount = "a whole number from 1 up to 1000000000";
constexpr uint32_t kHighestCount = 1'000'000'000;

struct OptionText {
    const char* name;
    const char* placeholder;
    const char* description;
    const char* wanted;
};

template <typename Target, typename Parse>
CLI::Option* add_option(CLI::App& command, const OptionText& option, Target& target, Parse parse) {
    const auto store = [option, &target, parse](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw CLI::ValidationError(
                fmt::format("{} needs {}, not '{}'", option.name, option.wanted, text));
        }
        target = *value;
    };
    return command.add_option_function<std::string>(option.name, store, option.description)
        ->type_name(option.placeholder);
}

void add_path(CLI::App& command, std::string& path) {
    command.add_option("PATH", path, "A production's folder, or one .role script")
        ->required()
        ->type_name("");
}

template <typename Target>
void add_seed(CLI::App& command, Target& seed) {
    add_option(command, {"--seed", "N", "Decides every random choice (default 0)", kAnySeed}, seed,
               parse_number<uint64_t>);
}

void add_recording(CLI::App& command, std::string& path) {
    command.add_option("RECORDING", path, "From 'run --record', or from a game")
        ->required()
        ->type_name("");
}

template <typename Target>
CLI::Option* add_file(CLI::App& command, const char* name, const char* description, Target& path) {
    return add_option(command, {name, "FILE", description, "the name of a file"}, path, parse_name);
}

template <typename Target>
CLI::Option* add_moment(CLI::App& command, const char* name, const char* description, Target& at) {
    return add_option(command,
                      {name, "TIME", description, "a game time of up to 1e9s, such as 12.5 or 2m"},
                      at, parse_moment);
}

void add_take(CLI::App& command, std::optional<size_t>& take) {
    add_option(
        command,
        {"--take", "N", "Only this take, where each load of a save begins another", kAnyCount},
        take, parse_between<size_t>(1, kHighestCount));
}

void add_threads(CLI::App& command, uint32_t& threads) {
    add_option(command,
               {"--threads", "N", "Threads to think on, which changes only the speed (default 1)",
                "a whole number from 1 to 256"},
               threads, parse_between<uint32_t>(1, jobs::kMostThreads));
}

void add_telling(CLI::App& command, Telling& telling) {
    add_option(command, {"--detail", "LEVEL", "story, actions or all", "story, actions or all"},
               telling.detail, detail_named);
    command.add_option("--who", telling.who, "Tell only of these, with commas between")
        ->type_name("NAMES")
        ->delimiter(',')
        ->allow_extra_args(false);
    command.add_flag("--json", telling.json,
                     "Print every event as JSON Lines, then the state's hash");
}

void add_translation(CLI::App& command, std::optional<std::string>& path) {
    add_file(command, "--translation", "Show the lines as this PO file has them", path);
}

void add_fixture(CLI::App& command, Fixture& fixture) {
    CLI::Option* against = add_option(
        command,
        {"--against", "PATH", "The other soccer team (default one that only chases)", "a name"},
        fixture.against, parse_name);
    command.add_flag("--unopposed", fixture.is_unopposed, "Practise with no other team")
        ->excludes(against);
}

// It may hold a password, so no message repeats it.
CLI::Option* add_broking(CLI::App& command, Broking& nats) {
    CLI::Option* url = add_option(
        command, {"--nats", "URL", "The NATS broker that joins a world to its workers", "a URL"},
        nats.url, parse_name);
    add_option(command,
               {"--world", "NAME", "Which of the broker's worlds (default main)",
                "1 to 64 of the letters A to Z, digits, '_' and '-'"},
               nats.world, parse_plain_name(64))
        ->needs(url);
    add_file(command, "--nats-credentials", "A NATS credentials file", nats.credentials)
        ->needs(url);
    add_file(command, "--nats-ca", "The certificates to trust, which turns TLS on", nats.ca)
        ->needs(url);
    CLI::Option* certificate =
        add_file(command, "--nats-certificate", "This side's own certificate", nats.certificate)
            ->needs(url);
    certificate->needs(
        add_file(command, "--nats-key", "Its private key", nats.key)->needs(certificate));
    return url;
}

CLI::Option* add_hosting(CLI::App& command, Hosting& hosting) {
    CLI::Option* url = add_broking(command, hosting.nats);
    add_option(command,
               {"--workers", "N", "Wait for this many workers before beginning (default 0)",
                "a whole number from 0 to 1024"},
               hosting.workers, parse_between<uint32_t>(0, 1024))
        ->needs(url);
    add_option(command,
               {"--worker-timeout", "TIME", "How long a worker may be silent (default 2s)",
                "a time from 1ms to 1h, such as 10s"},
               hosting.timeout, parse_patience)
        ->needs(url);
    return url;
}

void describe(CLI::App& command, CheckCommand& check) {
    command.description("Find the mistakes in the scripts and the stage file")
        ->footer(kCheckExamples);
    add_path(command, check.path);
    add_file(command, "--stage", "Only this stage file (default all of them)", check.stage);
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
    add_file(command, "--stage", "Which stage file, if there are several", run.stage);
    add_option(command,
               {"--seconds", "N", "Game time to play (default 60; a play ends at its curtain)",
                "a number from 0 to 1e9, such as 2.5"},
               run.length, parse_seconds);
    add_seed(command, run.seed);
    add_telling(command, run.telling);
    add_translation(command, run.translation);
    add_option(command,
               {"--as", "NAME", "Play this body or character, by typing commands", "a name"},
               run.player, parse_name);
    command.add_flag_callback(
        "--realtime", [&run] { run.realtime = true; }, "Keep pace with the clock");
    command.add_flag_callback(
        "--no-realtime", [&run] { run.realtime = false; }, "Go as fast as possible (the default)");
    command.add_flag("--watch", run.watch, "Reload each time a file is saved. Implies --realtime");
    command.add_flag("--draw", run.draws, "At the end, draw the stage from above, with tracks");
    add_file(command, "--load", "Carry on from this save", run.load);
    add_file(command, "--save", "Save when the run ends, or is interrupted", run.save);
    add_file(command, "--record", "Keep a recording, for 'replay' and 'why'", run.record);
    add_threads(command, run.threads);
    add_option(command,
               {"--budget", "N", "Units of work for the whole cast in each 10 ms (default none)",
                "a whole number from 1 up to 18446744073709551615, or 'none'"},
               run.budget, parse_budget);
    add_option(command,
               {"--lead", "TIME", "How long before an action ends the next is asked for (100ms)",
                "a time of up to 1e9s with its unit, such as 250ms"},
               run.lead, parse_lead);
    CLI::Option* url = add_hosting(command, run.hosting);
    command
        .add_flag("--lockstep", run.stays_in_lockstep, "Wait for the workers even with --realtime")
        ->needs(url);
}

void add_thresholds(CLI::App& command, Thresholds& thresholds) {
    constexpr const char* kTime = "a time above zero and up to 1e9s, such as 45 or 2m";
    add_option(command,
               {"--stuck-after", "TIME", "How long it takes to be stuck (default 30s)", kTime},
               thresholds.stuck_after, parse_length);
    add_option(command,
               {"--dither-switches", "N", "How many changes of mind are dithering (default 8)",
                "a whole number from 3 to 10000"},
               thresholds.dither_switches, parse_between<uint32_t>(3, 10000));
    add_option(command, {"--dither-window", "TIME", "Within how long (default 10s)", kTime},
               thresholds.dither_window, parse_length);
    add_option(command,
               {"--failures", "N", "How often a goal that never succeeds must fail (default 3)",
                kAnyCount},
               thresholds.failures, parse_between<uint32_t>(1, kHighestCount));
}

void describe(CLI::App& command, RehearseCommand& rehearse) {
    command.description("Play it many times with stand-in players, and report what goes wrong")
        ->footer(kRehearseExamples);
    add_path(command, rehearse.path);
    add_option(command,
               {"--runs", "N", "How many (default 20)", "a whole number from 1 to 1000000"},
               rehearse.runs, parse_between<uint32_t>(1, 1'000'000));
    add_option(command,
               {"--seconds", "N", "Game time for each (default 120; a play ends at its curtain)",
                "a number from 0 to 1e9, such as 2.5"},
               rehearse.length, parse_seconds);
    add_option(
        command,
        {"--seed", "N", "That of the first run, and each has the next (default 0)", kAnySeed},
        rehearse.seed, parse_number<uint64_t>);
    add_file(command, "--stage", "Which stage file, if there are several", rehearse.stage);
    add_option(command,
               {"--as", "NAME", "The part to play (default the production's own)", "a name"},
               rehearse.part, parse_name);
    command
        .add_option("--players", rehearse.players, "Stand-ins and files of commands, to take turns")
        ->type_name("NAMES")
        ->delimiter(',');
    add_option(
        command,
        {"--threads", "N", "Runs to play at once, which changes only the speed (default all cores)",
         "a whole number from 1 to 256"},
        rehearse.threads, parse_between<uint32_t>(1, jobs::kMostThreads));
    add_thresholds(command, rehearse.thresholds);
    command.add_flag("--reach-all", rehearse.needs_all_reached,
                     "Fail if any plan, line or scene is never reached");
    CLI::Option* recordings = add_option(
        command, {"--recordings", "DIR", "Where to keep them (default rehearsals)", "a folder"},
        rehearse.recordings, parse_name);
    command
        .add_flag_callback(
            "--no-recordings", [&rehearse] { rehearse.keeps_recordings = false; }, "Make none")
        ->excludes(recordings);
    command.add_flag("--json", rehearse.json, "Print JSON Lines, for programs");
    add_file(command, "--junit", "Also write JUnit XML", rehearse.junit);
    add_file(command, "--html", "Also write a page, with plots", rehearse.html);
}

void describe(CLI::App& command, WorkerCommand& worker) {
    command.description("Think for a world that is elsewhere, over NATS")->footer(kWorkerExamples);
    add_option(
        command,
        {"PATH", "", "The only production to run (default whatever the world sends)", "a name"},
        worker.path, parse_name);
    add_broking(command, worker.nats)->required();
    add_option(
        command,
        {"--name", "NAME", "What the world calls it (default its host and process)", "a name"},
        worker.name, parse_name);
    add_threads(command, worker.threads);
    command.add_flag("--once", worker.once, "End when the world does, and wait for no other");
}

void describe(CLI::App& command, TalkCommand& talk) {
    command.description("Type sentences to the characters, and read what they say")
        ->footer(kTalkExamples);
    add_path(command, talk.path);
    add_option(command, {"--to", "NAME", "Whom to speak to first (default the nearest)", "a name"},
               talk.hearer, parse_name);
    add_option(command, {"--as", "NAME", "Whom to play (default the one Player)", "a name"},
               talk.player, parse_name);
    add_file(command, "--stage", "Which stage file, if there are several", talk.stage);
    add_seed(command, talk.seed);
    add_file(command, "--load", "Carry on from this save", talk.load);
    add_file(command, "--save", "Save when the talk ends, or is interrupted", talk.save);
    add_file(command, "--record", "Keep a recording, for 'replay' and 'why'", talk.record);
}

void describe(CLI::App& command, SoccerCommand& match) {
    command.description("Play a RoboCup team, on a server or on the practice pitch")
        ->footer(kSoccerExamples);
    add_path(command, match.path);
    add_option(command,
               {"--team", "NAME", "The team's name (default Greenroom)",
                "1 to 15 of the letters A to Z, digits, '_' and '-'"},
               match.team, parse_plain_name(15));
    add_seed(command, match.seed);
    add_option(command, {"--cycles", "N", "Stop at this cycle (default full time)", kAnyCount},
               match.cycles, parse_between<int>(1, kHighestCount));
    command.add_flag("--watch", match.watch,
                     "Reload each time a file is saved. Implies --realtime");
    command.add_flag("--json", match.json, "Print every call of the referee's as JSON Lines");
    add_file(command, "--record", "Keep a recording, for 'studio', 'replay' and 'why'",
             match.record);

    CLI::Option* host = add_option(
        command, {"--host", "HOST", "Join this rcssserver (default the practice pitch)", "a name"},
        match.host, parse_name);
    add_option(command,
               {"--port", "N", "Its port (default 6000)", "a whole number from 1 to 65535"},
               match.port, parse_between<uint16_t>(1, UINT16_MAX))
        ->needs(host);
    add_option(command, {"--protocol", "N", "The version to ask it for (default 19)", "18 or 19"},
               match.protocol, parse_between(18, 19))
        ->needs(host);
    command
        .add_flag("--rejoin", match.rejoins, "Take this team's places back, at the next stoppage")
        ->needs(host);
    add_option(command,
               {"--timeout", "TIME", "How long it may be silent (default 5s)",
                "a time from 1ms to 1h, such as 30s"},
               match.patience, parse_patience)
        ->needs(host);

    add_fixture(command, match.fixture);
    add_option(command, {"--side", "SIDE", "The end to defend (default left)", "left or right"},
               match.plays_on_right, parse_is_right);
    command.add_flag("--realtime", match.realtime, "Keep pace with the clock");
    for (const char* name : {"--against", "--unopposed", "--side", "--realtime"})
        command.get_option(name)->excludes(host);
    command.get_option("--side")->excludes("--unopposed");
}

void describe(CLI::App& command, StudioCommand& studio) {
    command.description("Watch, play, rewind, edit and ask why, in a browser")
        ->footer(kStudioExamples);
    add_option(command,
               {"PATH", "", "A production's folder, one .role script, or a recording", "a name"},
               studio.path, parse_name);
    add_option(command,
               {"--attach", "ADDRESS", "Inspect a running game, in place of PATH",
                "the address that the game printed"},
               studio.game, parse_name);
    add_option(command,
               {"--scripts", "PATH", "The production that a recording or a game is of", "a name"},
               studio.scripts, parse_name);
    add_file(command, "--stage", "Which stage file, if there are several", studio.stage);
    add_fixture(command, studio.fixture);
    add_seed(command, studio.seed);
    add_translation(command, studio.translation);
    add_threads(command, studio.threads);
    add_moment(command, "--at", "Open at this game time, paused", studio.at);
    add_option(command, {"--who", "NAME", "Open on why this character does what it does", "a name"},
               studio.who, parse_name);
    command.add_flag("--paused", studio.starts_paused, "Wait to be told to play");
    command.add_flag_callback(
        "--no-browser", [&studio] { studio.opens_browser = false; }, "Only print the address");
    add_option(command,
               {"--port", "N", "Where to listen (default any that is free)",
                "a whole number from 0 to 65535"},
               studio.port, parse_number<uint16_t>);
    add_option(command,
               {"--listen", "ADDRESS", "Where to listen (default 127.0.0.1, this machine alone)",
                "an IP address"},
               studio.host, parse_name);
    add_hosting(command, studio.hosting)->excludes("--attach");
    command.get_option("--at")->excludes("--attach");
}

void describe(CLI::App& command, ReplayCommand& replay) {
    command.description("Play a recording again, and check that it comes out the same")
        ->footer(kReplayExamples);
    add_recording(command, replay.recording);
    add_moment(command, "--from", "Start at this game time", replay.from);
    add_moment(command, "--to", "Stop at this game time", replay.to);
    add_take(command, replay.take);
    add_telling(command, replay.telling);
    add_threads(command, replay.threads);
}

void describe(CLI::App& command, WhyCommand& why) {
    command.description("Ask a recording why a character did something, or did not")
        ->footer(kWhyExamples);
    add_recording(command, why.recording);
    command.add_option("WHO", why.who, "The character")->required()->type_name("");
    add_option(command,
               {"ABOUT", "", "A goal, action or fact (default whatever it is doing)", "a name"},
               why.goal, parse_name);
    add_moment(command, "--at", "The game time to ask about", why.at)->required();
    add_take(command, why.take);
    add_threads(command, why.threads);
    command.add_flag("--json", why.json, "Print JSON Lines, for programs");
}

void describe(CLI::App& command, CompileCommand& compile) {
    command.description("Write a compiled program, for a game to ship in place of the scripts")
        ->footer("Example:\n  greenroom compile pond --output pond.program");
    add_path(command, compile.path);
    add_file(command, "-o,--output", "Where to write it", compile.output)->required();
}

void describe(CLI::App& command, PackCommand& pack) {
    command.description("Compress the records that a game wrote into an SQLite recording")
        ->footer("Example:\n  greenroom pack game.records --output game.recording");
    add_recording(command, pack.recording);
    add_file(command, "-o,--output", "Where to write it", pack.output)->required();
}

void describe(CLI::App& command, NewCommand& start) {
    command.description("Start a production, with a stage and tests")
        ->footer("Examples:\n  greenroom new pond\n  greenroom new --soccer rovers");
    command.add_flag("--soccer", start.is_for_soccer, "Start an empty soccer team instead");
    command.add_option("DIR", start.folder, "A folder that is new or empty")
        ->required()
        ->type_name("");
}

void describe(CLI::App& command, FormatCommand& format) {
    command.description("Lay scripts out in the standard way")->footer(kFormatExamples);
    command.add_option("PATH", format.paths, "Scripts and folders, or - for standard input")
        ->required()
        ->type_name("");
    command.add_flag("--check", format.only_checks,
                     "Change nothing, and fail if anything would change");
}

void describe(CLI::App& command, LspCommand& /*lsp*/) {
    command.description("Serve an editor, by the Language Server Protocol");
    command.add_flag("--stdio")->description("Use standard input and output, as it does anyway");
}

void describe(CLI::App& command, LinesCommand& lines) {
    command.description("Give lines ids, and export them for translators and actors")
        ->footer(kLinesExamples);
    add_path(command, lines.path);
    const auto is_language = [](const std::string& name) {
        return parse_plain_name(32)(name)
                   ? ""
                   : "it needs a code such as fr or pt_BR, not '" + name + "'";
    };
    command
        .add_option("--language", lines.languages, "Begin a PO file for each, with commas between")
        ->type_name("CODES")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(is_language);
    add_option(command,
               {"-o,--output", "DIR", "Where they are kept (default PATH/lines)", "a folder"},
               lines.output, parse_name);
    command.add_flag("--check", lines.only_checks,
                     "Change nothing, and fail if anything is missing or outdated");
    command.add_flag("--json", lines.json, "Print JSON Lines, for programs");
}

void describe(CLI::App& command, BindCommand& bind) {
    command.description("Write a production's actions, sensors and events as typed code")
        ->footer(kBindExamples);
    add_path(command, bind.path);
    add_file(command, "-o,--output", "Where to write: a .hpp or .h, .cs or .ts file", bind.output)
        ->required();
    add_option(command,
               {"--name", "NAME", "Its namespace or type (default the file's name)", "a name"},
               bind.name, parse_name);
    command.add_flag("--check", bind.only_checks,
                     "Change nothing, and fail if the file is out of date");
}

void describe(CLI::App& command, ManualCommand& manual) {
    command.description("Print the man page, or completion for a shell")->footer(kManualExamples);
    add_option(command, {"--completion", "SHELL", "bash, zsh or fish", "bash, zsh or fish"},
               manual.shell, [](const std::string& name) {
                   return name == "bash" || name == "zsh" || name == "fish" ? std::optional(name)
                                                                            : std::nullopt;
               });
}

Usage usage_of(const CLI::App& command) {
    Usage usage{command.get_name(), command.get_description(), command.get_footer()};
    for (const CLI::Option* each : command.get_options()) {
        Usage::Option& option = usage.options.emplace_back();
        for (const std::string& name : each->get_snames()) option.names.push_back("-" + name);
        for (const std::string& name : each->get_lnames()) option.names.push_back("--" + name);
        option.value = each->get_positional() ? each->get_name() : each->get_type_name();
        option.description = each->get_description();
        option.is_required = each->get_required();
    }
    for (const CLI::App* each : command.get_subcommands({}))
        usage.commands.push_back(usage_of(*each));
    return usage;
}

void check_apart(const std::optional<std::string>& save, const std::optional<std::string>& record) {
    if (save && record && is_same_file(*save, *record))
        throw CLI::ValidationError("--save and --record need different files");
}

void check_together(const RunCommand& run) {
    if (run.player && !run.telling.json && (run.telling.detail || !run.telling.who.empty())) {
        throw CLI::ValidationError(
            "--as tells what one body sees, so it takes no --detail or --who");
    }
    if (run.draws && run.telling.json) {
        throw CLI::ValidationError("--draw is for people to read, so it cannot go with --json");
    }
    if (run.translation && run.telling.json)
        throw CLI::ValidationError(
            "--json gives lines as they are written, so it takes no --translation");
    check_apart(run.save, run.record);
}

void check_together(const RehearseCommand& rehearse) {
    if (rehearse.junit && rehearse.html && is_same_file(*rehearse.junit, *rehearse.html))
        throw CLI::ValidationError("--junit and --html need different files");
}

void check_together(const TalkCommand& talk) { check_apart(talk.save, talk.record); }

void check_together(const StudioCommand& studio) {
    if (studio.path.has_value() == studio.game.has_value())
        throw CLI::ValidationError("give either a PATH or --attach");
}

void check_together(const ReplayCommand& replay) {
    if (replay.to && replay.from > replay.to) throw CLI::ValidationError("--from is after --to");
}

void check_together(const auto& /*command*/) {}

template <typename Command>
void add_command(CLI::App& app, const char* name, Command& command, Request& request) {
    CLI::App& subcommand = *app.add_subcommand(name)->group("Commands");
    describe(subcommand, command);
    subcommand.callback([&] {
        check_together(command);
        request = command;
    });
}

std::string help_with_a_stray_option(const CLI::App& command) {
    std::vector<std::string> options;
    for (const CLI::Option* each : command.get_options()) options.push_back(each->get_name());
    for (const std::string& word : command.remaining()) {
        if (!word.starts_with("--")) continue;
        const std::string help =
            stage::suggest(word.substr(0, word.find('=')), {options.begin(), options.end()});
        if (!help.empty()) return "; " + help;
    }
    return "";
}

Exit complain(CLI::App& app, std::string problem, Console& console) {
    std::string invocation = "greenroom";
    if (!app.get_subcommands().empty()) {
        const CLI::App& command = *app.get_subcommands().front();
        invocation += " " + command.get_name();
        problem += help_with_a_stray_option(command);
    } else if (!app.remaining().empty()) {
        const std::string word = app.remaining().front();
        stage::Words commands;
        for (const CLI::App* each : app.get_subcommands({}))
            commands.emplace_back(each->get_name());
        problem =
            fmt::format("there is no {} '{}'; {}", word.starts_with('-') ? "option" : "command",
                        word, stage::suggest(word, commands, "use " + stage::any_one_of(commands)));
    }
    console.complain(fmt::format("greenroom: error: {}\nTry '{} --help'.\n", problem, invocation));
    return Exit::WrongUsage;
}

// Any other message about it would repeat its password.
bool has_a_stray_url(std::span<const char* const> words) {
    const std::string_view command = words.size() > 1 ? words[1] : "";
    const bool takes_one = command == "run" || command == "studio" || command == "worker";
    std::string_view previous;
    for (const std::string_view word : words) {
        const bool is_in_place =
            std::exchange(previous, word) == "--nats" || word.starts_with("--nats=");
        const bool has_a_user = word.find('@', word.find("://")) != std::string_view::npos;
        if (has_a_user && !(takes_one && is_in_place)) return true;
    }
    return false;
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
    StudioCommand studio;
    RunCommand run;
    RehearseCommand rehearse;
    TalkCommand talk;
    SoccerCommand soccer;
    WorkerCommand worker;
    ReplayCommand replay;
    WhyCommand why;
    CompileCommand compile;
    PackCommand pack;
    FormatCommand format;
    LspCommand lsp;
    LinesCommand lines;
    BindCommand bind;
    ManualCommand manual;
    add_command(app, "new", start, request);
    add_command(app, "check", check, request);
    add_command(app, "test", test, request);
    add_command(app, "studio", studio, request);
    add_command(app, "run", run, request);
    add_command(app, "rehearse", rehearse, request);
    add_command(app, "talk", talk, request);
    add_command(app, "soccer", soccer, request);
    add_command(app, "worker", worker, request);
    add_command(app, "replay", replay, request);
    add_command(app, "why", why, request);
    add_command(app, "compile", compile, request);
    add_command(app, "pack", pack, request);
    add_command(app, "bind", bind, request);
    add_command(app, "lines", lines, request);
    add_command(app, "fmt", format, request);
    add_command(app, "lsp", lsp, request);
    add_command(app, "manual", manual, request);
    app.footer(kOverview);
    manual.usage = usage_of(app);

    if (has_a_stray_url({words, static_cast<size_t>(count)}))
        return complain(app, "a broker's URL goes after --nats, for run, studio or worker",
                        console);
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
