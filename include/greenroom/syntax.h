// The structure of scripts as the compiler reads it, for editors that change their text in place.
// docs/syntax.md lists the kinds of node. A build without the compiler lacks these calls.
// The calls will stay, but the shape of the tree follows the compiler from release to release.
#ifndef GREENROOM_SYNTAX_H
#define GREENROOM_SYNTAX_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C.
#include "greenroom/greenroom.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It lasts only for its visit. No string is null.
typedef struct gr_syntax {
    uint32_t depth;     ///< Zero for a script.
    const char* kind;   ///< Such as "plan", "compete" or "call". A later release may add more.
    const char* name;   ///< What it declares or calls, or its operator. A script's is its path.
    const char* label;  ///< What it is to its parent, such as the parameter that an argument names.
    const char* type;   ///< Of a declaration or a parameter, whether it is written or worked out.
    /// The whole script, with no byte order mark, and with '\n' at the end of every line.
    const char* script;
    uint32_t begin;  ///< In bytes of `script`. Comments before and after it are left out.
    uint32_t end;
    uint32_t name_begin;  ///< The same as `begin` if its name is not written.
} gr_syntax;

/// Returns whether to go on.
typedef bool (*gr_visit_syntax)(void* user, const gr_syntax* node);

/// Compiles, and visits the sources and all that they use, each node before its children. If there
/// are errors, which gr_compile reports, it visits nothing and returns GR_SCRIPT_ERROR.
GR_API gr_status gr_for_each_syntax(const gr_compile_options* options, gr_visit_syntax visit,
                                    void* user);

/// One place where a name is written. It lasts only for its visit. No string is null.
typedef struct gr_mention {
    const char* path;
    const char* module;
    const char* script;  ///< As for gr_syntax.
    uint32_t begin;
    uint32_t end;
    /// The same for every mention of one thing, and of whatever replaces it in an heir.
    uint32_t subject;
    const char* kind;  ///< What it declares, such as "plan". Empty for a plain use.
    const char* type;  ///< Of a variable, a function or a local name, where that is known.
    /// All of a declaration. For a local name, the stretch in which it may be used.
    uint32_t whole_begin;
    uint32_t whole_end;
} gr_mention;

/// Returns whether to go on.
typedef bool (*gr_visit_mention)(void* user, const gr_mention* mention);

/// Compiles, and visits each script, then its `use`s, then its names in order. If there are errors
/// it still visits all that it can make out, and returns GR_SCRIPT_ERROR.
GR_API gr_status gr_for_each_mention(const gr_compile_options* options, gr_visit_mention visit,
                                     void* user);

/// Writes a script in the standard layout, in the form that gr_syntax gives. It need not compile,
/// but one that cannot be parsed is GR_SCRIPT_ERROR. `diagnostics` is as for gr_compile.
GR_API gr_status gr_format_script(const gr_source* script, gr_sink sink,
                                  gr_diagnostics** diagnostics);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming)
#endif
