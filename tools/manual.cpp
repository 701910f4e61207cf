// `greenroom manual`. It is all made from what --help says, so the three cannot disagree.
#include <fmt/format.h>

#include <sstream>

#include "commands.h"

namespace greenroom::tools {
namespace {

/// With a backslash before each of those characters.
std::string escaping(std::string_view text, std::string_view characters) {
    std::string result;
    for (const char next : text) {
        if (characters.find(next) != std::string_view::npos) result += '\\';
        result += next;
    }
    return result;
}

std::string as_roff(const std::string& text) {
    std::string result;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        result += "\\&" + escaping(line, "\\-") + "\n";
    return result;
}

std::string roff_for_options(const Usage& command) {
    std::string text;
    for (const Usage::Option& option : command.options) {
        text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}",
                            escaping(fmt::format("{}", fmt::join(option.names, ", ")), "-"),
                            option.names.empty() || option.value.empty() ? "" : " ", option.value,
                            as_roff(option.description));
    }
    return command.footer.empty() ? text : text + ".PP\n.nf\n" + as_roff(command.footer) + ".fi\n";
}

std::string man_page(const Usage& usage) {
    std::string page = fmt::format(
        ".TH GREENROOM 1 \"\" \"Greenroom {}\"\n.SH NAME\ngreenroom \\- believable characters, "
        "from scripts\n"
        ".SH SYNOPSIS\n.B greenroom\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH OPTIONS\n{}.SH COMMANDS\n",
        gr_version(), roff_for_options(usage));
    for (const Usage& command : usage.commands) {
        page += ".SS greenroom " + command.name;
        for (const Usage::Option& option : command.options) {
            if (option.names.empty())
                page += option.is_required ? " " + option.value : " [" + option.value + "]";
        }
        page += "\n" + as_roff(command.description + ".") + roff_for_options(command);
    }
    return page +
           ".SH FILES\nThe manual is in share/doc/greenroom, and the examples in "
           "share/greenroom/examples, "
           "under the prefix that this is installed in.\n";
}

std::vector<std::string> words_that_follow(const Usage& command) {
    std::vector<std::string> words;
    for (const Usage& each : command.commands) words.push_back(each.name);
    for (const Usage::Option& option : command.options)
        words.insert(words.end(), option.names.begin(), option.names.end());
    return words;
}

// Anything that is not a command or an option is left to the shell, which offers files.
std::string bash_completion(const Usage& usage) {
    std::string cases;
    for (const Usage& command : usage.commands)
        cases += fmt::format("            {}) words='{}' ;;\n", command.name,
                             fmt::join(words_that_follow(command), " "));
    return fmt::format(R"(_greenroom() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} words=
    if ((COMP_CWORD == 1)); then
        words='{}'
    elif [[ $typed == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
    fi
    COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _greenroom greenroom
)",
                       fmt::join(words_that_follow(usage), " "), cases);
}

std::string zsh_completion(const Usage& usage) {
    const auto quote = [](const std::string& text) { return "\"" + escaping(text, "\"$`") + "\""; };
    std::string commands;
    std::string cases;
    for (const Usage& command : usage.commands) {
        commands += fmt::format("        {}\n", quote(command.name + ":" + command.description));
        cases += fmt::format("    {}) _arguments", command.name);
        for (const Usage::Option& option : command.options) {
            const std::string value = option.value.empty() ? "" : ":" + option.value + ":_files";
            for (const std::string& name : option.names)
                cases += " \\\n        " +
                         quote(name + "[" + escaping(option.description, "[]:") + "]" + value);
        }
        cases += " \\\n        '*:file:_files' ;;\n";
    }
    return fmt::format(R"(#compdef greenroom
if ((CURRENT == 2)); then
    local -a commands=(
{}    )
    _describe command commands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       commands, cases);
}

std::string fish_completion(const Usage& usage) {
    std::string text;
    for (const Usage& command : usage.commands) {
        text += fmt::format("complete -c greenroom -f -n __fish_use_subcommand -a {} -d '{}'\n",
                            command.name, escaping(command.description, "'\\"));
        for (const Usage::Option& option : command.options) {
            if (option.names.empty()) continue;
            text += fmt::format(
                "complete -c greenroom -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                command.name, option.names.back().substr(2), option.value.empty() ? "" : " -r",
                escaping(option.description, "'\\"));
        }
    }
    return text;
}

}  // namespace

Exit execute(const ManualCommand& command, Console& console) {
    const auto write = !command.shell            ? man_page
                       : command.shell == "bash" ? bash_completion
                       : command.shell == "zsh"  ? zsh_completion
                                                 : fish_completion;
    console.print(write(command.usage));
    return Exit::Fine;
}

}  // namespace greenroom::tools
