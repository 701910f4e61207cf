// The structure of scripts as the compiler reads it, for editors that change their text in place.
// docs/syntax.md lists the kinds of node. A build without the compiler lacks this call.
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

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, readability-identifier-naming)
#endif
