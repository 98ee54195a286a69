# Fetches the sources of Debian's packages. Source it after common.sh, and install dpkg-dev.
# shellcheck shell=bash disable=SC2154

declare -r sources="$root/build-sources"

# apt gets lists of its own, for the archives that the system takes its packages from. The system's are left alone.
source_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$sources/.apt/sources.list" -o Dir::Etc::SourceParts="$sources/.apt/none" \
        -o Dir::State::Lists="$sources/.apt/lists" -o Dir::Cache="$sources/.apt" "$@" >&2
}

list_source_archives() {
    mkdir -p "$sources/.apt/lists/partial" "$sources/.apt/none"
    local origin
    for origin in Debian Ubuntu; do
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Created-By: Packages' "Origin: $origin"
    done | sort -u >"$sources/.apt/sources.list"
    [[ -s $sources/.apt/sources.list ]] || fail "apt knows no archive of Debian's or Ubuntu's. As root, run: apt-get update"
    source_apt update || say "the lists of sources could not all be fetched; trying with those that there are"
}

# fetch_sources PACKAGE...: each is unpacked in a folder of its name.
fetch_sources() {
    local package
    local -a missing=()
    for package in "$@"; do
        [[ -d $sources/$package ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "fetching the sources of ${missing[*]}"
    list_source_archives
    local -r downloads="$sources/.downloads"
    rm -rf "$downloads"
    mkdir -p "$downloads"
    (cd "$downloads" && source_apt source --only-source --download-only "${missing[@]}") ||
        fail "the sources could not be fetched. Check the network, and try again."
    for package in "${missing[@]}"; do
        dpkg-source -q --no-check --extract "$downloads/$package"_*.dsc "$downloads/$package" # apt has checked it
        mv "$downloads/$package" "$sources"
    done
    rm -rf "$downloads"
}

# What has CMake take these four from those sources, and download nothing.
# shellcheck disable=SC2034
declare -ra offline_options=(-DSTEEPLE_DOWNLOAD=OFF -DFETCHCONTENT_SOURCE_DIR_BOX2D="$sources/box2d"
    -DFETCHCONTENT_SOURCE_DIR_IMGUI="$sources/imgui" -DFETCHCONTENT_SOURCE_DIR_STB="$sources/libstb"
    -DFETCHCONTENT_SOURCE_DIR_LUA="$sources/lua5.4")
