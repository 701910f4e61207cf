# shellcheck shell=bash
# What each job needs from the system, and how to get it.

# Prints the Debian packages for the jobs named, one to a line. After a package comes whatever
# serves just as well: its programs, however they were installed, or a pattern for other packages.
needs_of() {
    local job
    for job in "$@"; do
        case $job in
            play) printf '%s\n' "g++ ${CXX:-c++}" "cmake cmake" "ninja-build ninja" \
                "ccache ccache" "pkg-config pkg-config" \
                libfmt-dev libcli11-dev nlohmann-json3-dev \
                libtbb-dev libsqlite3-dev libzstd-dev libedit-dev \
                libpugixml-dev zlib1g-dev librecast-dev libnats-dev \
                "libboost-dev libboost1.[0-9]*[0-9]-dev" ;;
            broker) printf '%s\n' "nats-server nats-server /usr/sbin/nats-server" ;;
            page) printf '%s\n' "nodejs node" "npm npm" ;;
            browser) printf '%s\n' \
                "chromium chromium chromium-browser google-chrome ${GREENROOM_CHROMIUM:-}" \
                fonts-dejavu-core ;;
            test) printf '%s\n' libgtest-dev libgmock-dev libluajit-5.1-dev libclips-dev \
                "swi-prolog-nox swipl" "openssl openssl" "gettext msgmerge" ;;
            clang) printf '%s\n' "clang clang++" ;;
            windows) printf '%s\n' \
                "g++-mingw-w64-x86-64-posix x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-g++" ;;
            wine) printf '%s\n' "wine wine" wine64 ;;
            mono) printf '%s\n' "mono-mcs mcs" "mono-runtime mono" libmono-system-core4.0-cil ;;
            packages) printf '%s\n' "git git" "python3 python3" "binutils nm" \
                "dpkg-dev dpkg-shlibdeps" "file file" ;;
            fuzz) printf '%s\n' "clang-14 clang++-14" libclang-rt-14-dev \
                "llvm-14 llvm-symbolizer-14" ;;
            lint) printf '%s\n' "git git" "python3 python3" "clang-format clang-format" \
                "clang-tidy clang-tidy" "shellcheck shellcheck" ;;
        esac
    done
}

have() { command -v "$1" >/dev/null; }

have_any() {
    local program
    for program in $1; do
        if have "$program"; then return; fi
    done
    return 1
}

uses_apt() { have apt-get && have dpkg-query; }

is_installed() { dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null | grep -q ' installed'; }

# Without apt there is no telling where a library lives, so looking for it is left to CMake.
missing_for() {
    local package others
    needs_of "$@" | while read -r package others; do
        if [[ -n $others && $others != *"*"* ]]; then
            have_any "$others" || echo "$package"
        elif uses_apt; then
            is_installed "${others:-$package}" || echo "$package"
        fi
    done
}

list_needs() {
    echo "This needs the following, by their Debian names (any C++20 compiler will do for g++):"
    needs_of "$@" | while read -r package _; do echo "    $package"; done
} >&2

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300)
    if [[ $(id -u) == 0 ]]; then
        echo "Installing what is missing: $*"
    elif have sudo; then
        echo "Installing what is missing, through sudo: $*"
        apt=(sudo "${apt[@]}")
    else
        echo "Some packages are missing, and there is no sudo. Run this as root, then try again:"
        echo "    apt-get update && apt-get install $*"
        return 1
    fi
    # One unreachable source fails the update, though our packages may well be in the others.
    "${apt[@]}" update || echo "The package lists could not all be updated; trying anyway."
    "${apt[@]}" install --no-install-recommends "$@"
} >&2 </dev/null

# Makes sure of everything that the jobs named need. Says nothing if it is all there.
provide_for() {
    local missing
    read -ra missing <<<"$(missing_for "$@" | tr '\n' ' ')"
    if ((${#missing[@]} == 0)); then
        return
    elif uses_apt; then
        apt_install "${missing[@]}"
    else
        list_needs "$@"
        echo "Not found: ${missing[*]}. Install with your package manager, then try again." >&2
        return 1
    fi
}
