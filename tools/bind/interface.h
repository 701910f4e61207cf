// What a game has to do with a production, in no particular language.
#pragma once

#include <set>

#include "production.h"

namespace greenroom::bind {

struct Type {
    gr_type base = GR_UNKNOWN;  ///< GR_UNKNOWN for no value at all.
    std::string enumeration;    ///< If it is one, whose `base` is GR_TEXT.
    int lists = 0;
    bool is_opaque = false;  ///< A goal or a formula, which a game can read but not make.
};

struct Parameter {
    std::string name;
    Type type;
    bool has_default = false;
    bool may_be_unknown = false;
};

struct Declaration {
    std::string name;
    std::vector<Parameter> parameters;
    Type result;
    /// Such as "action say(line: Text)", for the binding to check against the program it is given.
    std::string signature;
    /// Its own comment and heading, a line at a time.
    std::vector<std::string> comment;
    /// False for one of the standard library's that the production's own scripts do not lead to.
    bool is_required = true;
};

struct Enumeration {
    std::string name;
    std::vector<std::string> members;
    std::string signature;
};

struct Interface {
    std::string name;
    std::vector<Enumeration> enumerations;  ///< Only those that the rest mention.
    std::vector<Declaration> kinds;         ///< Roles too.
    std::vector<Declaration> actions;
    std::vector<Declaration> sensors;
    std::vector<Declaration> events;
    std::vector<Declaration> facts;

    std::vector<std::string> signatures() const;
    /// Its position among those, by which the code that is written refers to it.
    size_t index_of(const std::string& signature) const;
};

Interface interface_of(tools::Production& production, std::string name);

/// How every file that is written begins, after "// ".
inline constexpr std::string_view kOpening = "Written by 'greenroom bind'";
/// With the units and axes. `time` says what a Time is in that language.
std::string preamble(std::string_view time);
/// Each line has `mark` before it.
std::string comment_lines(const std::vector<std::string>& lines, std::string_view mark);

/// Keeps names apart from a language's own words, and from each other.
class Namer {
public:
    /// They have spaces between.
    explicit Namer(std::string_view reserved);
    std::string operator()(std::string wanted);

private:
    std::set<std::string> taken_;
};

/// How many of its first parameters cannot be left off a call.
size_t count_needed(const Declaration& declaration);

std::string write_cpp(const Interface& interface);
std::string write_csharp(const Interface& interface);
std::string write_typescript(const Interface& interface);

}  // namespace greenroom::bind
