// The body of {fmt}, built into the library so that a game needs no copy of it.
//
// Its header-only mode would compile all of this again for each file of the compiler, which more
// than doubles the time that they take. So we take that mode's declarations, which leave no
// template for another library to supply, and then the definitions as ordinary functions.
#define FMT_HEADER_ONLY
#define FMT_FORMAT_INL_H_  // NOLINT(readability-identifier-naming): its include guard.
#include <fmt/format.h>

#undef FMT_FORMAT_INL_H_
#undef FMT_FUNC
#define FMT_FUNC
#include <fmt/format-inl.h>
