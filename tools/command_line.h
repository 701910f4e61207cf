#pragma once

#include <variant>

#include "commands.h"

namespace greenroom::tools {

/// An Exit means that there is nothing left to do: help or a complaint has been printed.
using Request = std::variant<Exit, CheckCommand, TestCommand, RunCommand, RehearseCommand,
                             WorkerCommand, TalkCommand, SoccerCommand, StudioCommand,
                             ReplayCommand, WhyCommand, CompileCommand, PackCommand, NewCommand,
                             FormatCommand, LspCommand, LinesCommand, BindCommand, ManualCommand>;

Request read_command_line(int count, const char* const* words, Console& console);

}  // namespace greenroom::tools
