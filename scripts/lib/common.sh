# shellcheck shell=bash
# What every script starts with.

set -euo pipefail
unset CDPATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/emscripten.sh
source "$root/scripts/lib/emscripten.sh"

# A script's help is the comment at its top.
help_if_asked() {
    if [[ ${1:-} == -h || ${1:-} == --help ]]; then
        sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
        exit 0
    fi
}

usage_error() {
    printf '%s\n' "$@" >&2
    exit 2
}

core_count() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# A build folder that was copied or moved with its checkout still points at the old place.
is_configured() {
    [[ -f $root/build/$1/build.ninja ]] &&
        grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/build/$1/CMakeCache.txt"
}

# configure PRESET [CMAKE OPTION...]
configure() {
    local preset=$1
    shift
    is_configured "$preset" || rm -f "$root/build/$preset/CMakeCache.txt"
    (cd "$root" && cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null)
}
