# shellcheck shell=bash
# Finding Emscripten, or installing it. Debian's is too old for C++20's library.

emscripten_version=4.0.9

has_own_emscripten() {
    have emcc && (($(emcc -dumpversion | cut -d. -f1) >= ${emscripten_version%%.*}))
}

# Says how to get it, and fails, if it cannot be had.
provide_emscripten() {
    local emscripten_home=${XDG_CACHE_HOME:-$HOME/.cache}/greenroom/emscripten-$emscripten_version
    if ! has_own_emscripten; then
        if [[ ! -x $emscripten_home/bin/emcc ]]; then
            if ! have micromamba; then
                echo "This needs Emscripten ${emscripten_version%%.*} or later. Put emcc on the PATH," \
                    "or install micromamba, with which this script will fetch it." >&2
                return 1
            fi
            echo "Installing Emscripten $emscripten_version from conda-forge in $emscripten_home" >&2
            micromamba create --yes --quiet --prefix "$emscripten_home" --override-channels \
                --channel conda-forge "emscripten=$emscripten_version" >&2
        fi
        # Only its own commands go first. The rest of that folder has a Clang and a Node.js.
        mkdir -p "$emscripten_home/commands"
        ln -sf "$emscripten_home"/bin/em{cc,-config} "$emscripten_home/commands/"
        PATH=$emscripten_home/commands:$PATH
    fi
    EMSCRIPTEN_ROOT=$(em-config EMSCRIPTEN_ROOT)
    export EMSCRIPTEN_ROOT
}
