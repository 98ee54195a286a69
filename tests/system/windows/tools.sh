# What the checks in tests/system/windows/run are made of. It sets `source_dir`, `game` and `linux_game` first.
# shellcheck shell=bash disable=SC2154

# Paths that the game is given are relative, since it would take a leading slash for an option.
declare -r scenes=../scenes

fail() {
    echo "$*" >&2
    if [[ -s messages ]]; then sed 's/^/  | /' messages >&2; fi
    exit 1
}

# steeple ARGUMENT...: the Windows game. What it prints is also kept, without carriage returns, in output and messages.
steeple() {
    local -i status=0
    timeout 120 wine "$game/steeple.exe" "$@" >output 2>messages || status=$?
    sed -i 's/\r$//' output messages
    return "$status"
}

# expect_in FILE REGEX
expect_in() { grep -qE -- "$2" "$1" || fail "$1 lacks '$2'. It has: $(head -c 2000 "$1")"; }

# wait_for WHAT COMMAND...
wait_for() {
    local -ri deadline=$((SECONDS + 90))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $1"
        sleep 0.2
    done
}

# build_counter DLL OPTION...: the mod of the reloading tests, with some of its macros defined.
build_counter() {
    x86_64-w64-mingw32-gcc-posix -shared -O1 -I "$game/include" -o "$1" "-Dpause()=_sleep(-1)" -w \
        "$source_dir/tests/support/libraries/counter.c" "${@:2}"
}

# A run of more than 150 ticks, with the mods in ./mods.
play_scene() { steeple run "$scenes/ledges" --inputs "$scenes/ledges/inputs.tas" --mods mods --data data; }

# open_window COMMAND...: starts a game, with its data in ./data, and waits for its window. Practice skips the title.
# It is muted unless `unmuted` is set.
open_window() {
    local -a muting=(--mute)
    [[ -z ${unmuted:-} ]] || muting=()
    "$@" --data data --scale 1 "${muting[@]}" --practice >output 2>messages &
    player=$!
    trap 'kill "$player" 2>/dev/null' EXIT
    wait_for "the window" find_window
    xdotool windowfocus "$window"
    xdotool mousemove --window "$window" 5 5
}

find_window() {
    kill -0 "$player" || fail "the game ended"
    window=$(xdotool search --onlyvisible --name 'Steeple$' | head -n 1)
    [[ -n $window ]]
}

# Ctrl-C saves and quits on both systems. On Windows it needs a console, and so steeple.com.
close_window() {
    kill -INT "$player"
    wait "$player" || fail "the game ended with status $?"
    trap - EXIT
}

# saved FIELD: the value, in the latest save, of the last 32-bit field of that name. Empty if there is none.
saved() { cat data/saves/*/save.json 2>/dev/null | sed -nE "s/.*\"$1\": ?\"[if]32 ([-0-9.e]+)\".*/\\1/p" | tail -n 1; }

saved_ticks() { cat data/saves/*/save.json 2>/dev/null | sed -nE 's/.*"ticks": ?([0-9]+).*/\1/p' | head -n 1; }

# play_on TICKS: waits until the open game has saved that many more.
play_on() {
    local -r now=$(saved_ticks)
    wait_for "$1 more ticks" has_reached $((${now:-0} + $1))
}

has_reached() {
    local -r now=$(saved_ticks)
    ((${now:-0} >= $1))
}

# jump: one charged jump to the right, from the keyboard.
jump() {
    xdotool keydown Right keydown space
    play_on 60
    xdotool keyup space keyup Right
    play_on 90
}
