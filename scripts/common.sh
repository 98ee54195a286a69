# What scripts/play, scripts/test and .ci/run share. They source it.
# shellcheck shell=bash disable=SC2034

# Debian's and Ubuntu's names.
declare -ra game_packages=(
    ccache cmake g++ ninja-build pkg-config
    libbox2d-dev libcli11-dev libfmt-dev libgl-dev libimgui-dev liblua5.4-dev libpugixml-dev libsdl2-dev libsfml-dev
    libsndfile1-dev libspng-dev libstb-dev libutfcpp-dev libx11-dev libzip-dev nlohmann-json3-dev zlib1g-dev
    libfreetype-dev liblz4-dev libmspack-dev libsquish-dev xfonts-efont-unicode
)
declare -ra test_packages=(
    catch2 clang librapidcheck-dev libxss-dev lld make
    imagemagick libgl1-mesa-dri x11-xkb-utils xauth xdotool xvfb
)
declare -ra lint_packages=(clang-format clang-tidy flake8 git lua-check mypy shellcheck)

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
declare -r root
declare -r build="$root/${STEEPLE_BUILD_FOLDER:-build}"
declare -ri jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || echo 2)}

# Without this, ccache passes over whatever uses a precompiled header.
export CCACHE_SLOPPINESS=${CCACHE_SLOPPINESS:-pch_defines,time_macros}
# Or it would run the preprocessor once more for each source that it has not seen.
export CCACHE_DEPEND=1

say() { echo "steeple: $*" >&2; }

fail() {
    say "$@"
    exit 2
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

is_configured() { [[ -f $build/build.ninja || -f $build/Makefile ]]; }

# install_packages PACKAGE...
install_packages() {
    if ! has_apt; then
        is_configured || say "this system has no apt. Install its equivalents of these Debian packages: $*"
        return 0
    fi

    local package
    local -a missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Abbrev}' "$package" 2>/dev/null) =~ (^|\ ).i\  ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local -a apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
    local -r by_hand="As root, run: apt-get install ${missing[*]}"
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || fail "some packages are missing, and there is no sudo. $by_hand"
        apt=(sudo "${apt[@]}")
        say "installing with apt, for which sudo may ask for your password: ${missing[*]}"
    else
        say "installing with apt: ${missing[*]}"
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || say "the package lists could not all be updated; trying with those that there are"
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "the install failed. $by_hand"
}

# CMake refuses a cache that was made for another folder, and one from a failed first attempt remembers what it missed.
drop_stale_cache() {
    local -r cache="$build/CMakeCache.txt"
    [[ -f $cache ]] || return 0
    is_configured && [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache") -ef $root ]] && return 0
    say "the settings in $build are unfinished or belong to another folder; making them again"
    rm -rf "$cache" "$build/CMakeFiles" "$build/build.ninja" "$build/Makefile"
}

# configure CMAKE_OPTION...
# A build folder that exists keeps its generator and its other settings.
configure() {
    command -v cmake >/dev/null || fail "cmake is not installed. Install it, with the packages above."
    local -a options=(--log-level=WARNING)
    if ! is_configured; then
        if command -v ninja >/dev/null; then options+=(-G Ninja); fi
        if command -v ccache >/dev/null; then options+=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$root" -B "$build" "${options[@]}" "$@" >&2
}

# compile BUILD_OPTION...
# The compiler is a little quicker when it takes its memory in large pieces.
compile() {
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216 cmake --build "$build" --parallel "$jobs" "$@" >&2
}
