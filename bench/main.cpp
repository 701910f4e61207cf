// greenroom-bench: measures Greenroom beside other ways of doing the same job.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "harness/contest.h"
#include "harness/report.h"
#include "paths/scenario.h"
#include "remote/remote.h"
#include "suites/stories.h"
#include "suites/suites.h"
#include "workloads.h"

namespace bench {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

struct Options {
    std::vector<std::string> engines;      ///< Empty for all.
    std::vector<int> variants;             ///< Empty for all.
    std::vector<std::string> comparisons;  ///< Empty for all.
    int runs = 5;
    bool json = false;
    bool check = false;
    std::string map;
    std::string scenario;
    std::string domain;
    std::string problem;
    std::string suite;
    std::string nats;
    double seconds = 5;
};

template <class T>
bool is_chosen(const T& candidate, const std::vector<T>& chosen) {
    return chosen.empty() || std::ranges::find(chosen, candidate) != chosen.end();
}

Workload narrowed(Workload workload, const Options& options) {
    std::erase_if(workload.variants, [&](const Variant& variant) {
        return !is_chosen(variant.value, options.variants);
    });
    std::erase_if(workload.engines,
                  [&](const Engine& engine) { return !is_chosen(engine.name, options.engines); });
    std::erase_if(workload.engines, [&](const Engine& engine) {
        if (engine.run) return false;
        fmt::print(options.json ? stderr : stdout, "Skipping {}: install {} and build again.\n",
                   engine.name, engine.package);
        return true;
    });
    return workload;
}

void print_checked(const std::string& parameter, const std::vector<Result>& results) {
    for (const Result& result : results) {
        if (result.median.length) {
            fmt::print("{} {}\n", result.engine, inexact_answer(result.median));
            continue;
        }
        fmt::print("{} at {} = {} gives the right checksum, {}\n", result.engine, parameter,
                   result.variant, result.median.answer.checksum);
    }
}

void check(const Workload& workload) {
    for (const Variant& variant : workload.variants) {
        print_checked(workload.parameter, hold_contest(workload, variant, Length::Quick, 1));
    }
}

void check(const Study& study) {
    for (const Comparison& comparison : study.comparisons) {
        print_checked(comparison.parameter, hold_contest(comparison, Length::Quick, 1));
    }
}

void measure(const Workload& workload, const Options& options) {
    if (!options.json) fmt::print("{}", table_heading(workload, options.runs));
    for (const Variant& variant : workload.variants) {
        const auto results = hold_contest(workload, variant, Length::Full, options.runs);
        fmt::print("{}", options.json ? json_lines(workload, results)
                                      : "\n" + table_rows(workload, results));
    }
}

void measure(const Study& study, const Options& options) {
    if (!options.json)
        fmt::print("{}: {}. Median of {}.\n", study.name, study.summary, options.runs);
    for (const Comparison& comparison : study.comparisons) {
        const auto results = hold_contest(comparison, Length::Full, options.runs);
        fmt::print("{}", options.json ? json_lines(study, comparison, results)
                                      : "\n" + table(comparison, results));
    }
}

void add_run_options(CLI::App& command, Options& options) {
    auto* runs = command.add_option("--runs", options.runs, "Take the median of this many runs")
                     ->check(CLI::Range(1, 1000))
                     ->capture_default_str();
    auto* json = command.add_flag("--json", options.json, "Print a line of JSON for each result");
    command
        .add_flag("--check", options.check, "Check the answers of a short run, and time nothing")
        ->excludes(runs, json);
}

void add_common_options(CLI::App& command, const std::vector<std::string>& engines,
                        Options& options) {
    command.add_option("--only", options.engines, "Run only these engines")
        ->check(CLI::IsMember(engines));
    add_run_options(command, options);
}

void add_command(CLI::App& app, const Workload& workload, Options& options) {
    std::vector<std::string> engines;
    for (const Engine& engine : workload.engines) engines.push_back(engine.name);
    std::vector<int> variants;
    for (const Variant& variant : workload.variants) variants.push_back(variant.value);

    CLI::App& command = *app.add_subcommand(workload.name, workload.summary);
    add_common_options(command, engines, options);
    command
        .add_option("--variant", options.variants, "Run only these values of " + workload.parameter)
        ->check(CLI::IsMember(variants));
    command.callback([&workload, &options] {
        const Workload chosen = narrowed(workload, options);
        if (chosen.engines.empty()) return;
        options.check ? check(chosen) : measure(chosen, options);
    });
}

void add_command(CLI::App& app, const Study& study, Options& options) {
    std::vector<std::string> parameters;
    for (const Comparison& each : study.comparisons) parameters.push_back(each.parameter);

    CLI::App& command = *app.add_subcommand(study.name, study.summary);
    add_common_options(command, {kOurEngine}, options);
    command.add_option("--vary", options.comparisons, "Run only the comparisons that vary these")
        ->check(CLI::IsMember(parameters));
    command.callback([&study, &options] {
        Study chosen = study;
        std::erase_if(chosen.comparisons, [&](const Comparison& comparison) {
            return !is_chosen(comparison.parameter, options.comparisons);
        });
        options.check ? check(chosen) : measure(chosen, options);
    });
}

void add_paths_command(CLI::App& app, Options& options) {
    CLI::App& command = *app.add_subcommand(
        "paths", "the length of the shortest path for each row of a Moving AI scenario, or none");
    command.add_option("map", options.map, "A .map file")->required();
    command.add_option("scenario", options.scenario, "A .scen file")->required();
    command.callback(
        [&options] { fmt::print("{}", paths::run_scenario(options.map, options.scenario)); });
}

void add_suite_commands(CLI::App& app, Options& options) {
    using suites::File;
    CLI::App& prove = *app.add_subcommand("prove", "whether a TPTP conjecture can be proved");
    prove.add_option("file", options.problem, "A problem in first-order form")->required();
    prove.callback([&options] {
        fmt::print("{}", suites::prove(File::read(options.problem), options.seconds));
    });
    CLI::App& plan = *app.add_subcommand("plan", "a plan for a STRIPS problem in PDDL");
    plan.add_option("domain", options.domain, "The domain's file")->required();
    plan.add_option("problem", options.problem, "The problem's file")->required();
    plan.callback([&options] {
        fmt::print("{}", suites::plan(File::read(options.domain), File::read(options.problem),
                                      options.seconds));
    });
    for (CLI::App* command : {&prove, &plan}) {
        command->add_option("--seconds", options.seconds, "Give up after this long")
            ->check(CLI::Range(0.001, 1e6))
            ->capture_default_str();
    }
}

void add_localise_command(CLI::App& app, Options& options) {
    CLI::App& command =
        *app.add_subcommand("localise", "where a RoboCup player takes itself to be at each `see`");
    command.add_option("file", options.problem, "One player's datagrams, unzipped")->required();
    command.callback(
        [&options] { fmt::print("{}", suites::localise(suites::File::read(options.problem))); });
}

#ifdef GREENROOM_HAS_REMOTE
void add_remote_command(CLI::App& app, Options& options) {
    CLI::App& command = *app.add_subcommand(
        "remote", "10,000 minds in this process, and in one and two workers over NATS");
    command
        .add_option("--nats", options.nats, "A broker with JetStream; scripts/broker starts one")
        ->required();
    add_run_options(command, options);
    command.callback([&options] {
        remote::compare({options.nats, options.check ? 1 : options.runs,
                         options.check ? Length::Quick : Length::Full, options.json});
    });
}
#endif

void add_stories_command(CLI::App& app, Options& options) {
    CLI::App& command =
        *app.add_subcommand("stories", "the answer to each question in a file of bAbI or ToMi");
    command.add_option("suite", options.suite, "Whose words and rules to use")
        ->required()
        ->check(CLI::IsMember(suites::story_suites()));
    command.add_option("file", options.problem, "Stories, in numbered lines")->required();
    command.callback([&options] {
        const suites::Answers answers =
            suites::answer_stories(options.suite, suites::File::read(options.problem));
        for (const std::string& complaint : answers.complaints)
            fmt::print(stderr, "greenroom-bench: warning: {}\n", complaint);
        fmt::print("{}", answers.text);
    });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    const std::vector<bench::Workload> workloads = bench::all_workloads();
    const std::vector<bench::Study> studies = bench::all_studies();
    bench::Options options;
    CLI::App app("Measures Greenroom beside other ways of doing the same job.", "greenroom-bench");
    app.require_subcommand(1);
    for (const bench::Workload& workload : workloads) bench::add_command(app, workload, options);
    for (const bench::Study& study : studies) bench::add_command(app, study, options);
#ifdef GREENROOM_HAS_REMOTE
    bench::add_remote_command(app, options);
#endif
    bench::add_paths_command(app, options);
    bench::add_suite_commands(app, options);
    bench::add_stories_command(app, options);
    bench::add_localise_command(app, options);

    try {
        app.parse(argc, argv);
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bench::kWrongUsage;
    } catch (const std::exception& error) {
        fmt::print(stderr, "greenroom-bench: error: {}\n", error.what());
        return bench::kFailed;
    }
}
