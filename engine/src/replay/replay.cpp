#include "replay/replay.hpp"

#include "replay/words.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::int64_t replay_format = 1;
constexpr std::int64_t tick_limit = std::int64_t{1} << 60U;

std::string name_word(std::string_view name) { return escape(name, " ="); }

template <class... Arguments>
void say(InputFile& file, std::int64_t tick, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::string text = fmt::format(format, std::forward<Arguments>(arguments)...);
    file.comments.push_back({tick, fmt::format(" steeple {}", trim(text))});
}

void write_info(InputFile& file, const RunInfo& info) {
    say(file, 0, "level {} {}", hex_word(info.level), escape(info.title));
    for (const auto& [id, version] : info.mods) say(file, 0, "mod {} {}", name_word(id), name_word(version));
    for (const auto& [name, value] : info.tunables) say(file, 0, "set {} {}", name_word(name), float_word(value));
    say(file, 0, "clock {}", info.clock);
    if (info.marks.practised) say(file, 0, "mark practised");
    if (info.marks.assisted) say(file, 0, "mark assisted");
    if (info.marks.rule_modded) say(file, 0, "mark rule-modded");
    for (const auto& [area, tick] : info.splits) say(file, 0, "split {} {}", tick, name_word(area));
    if (info.won_at) say(file, 0, "won {}", *info.won_at);
    if (info.broken_at) say(file, 0, "broken {}", *info.broken_at);
}

std::int64_t take_tick(std::string_view& words) {
    const auto tick = read_number<std::int64_t>(take_word(words));
    if (tick < 0 || tick > tick_limit) throw Error{fmt::format("{} is not a tick", tick)};
    return tick;
}

void read_info(RunInfo& info, std::string_view keyword, std::string_view words) {
    if (keyword == "level") {
        info.level = read_hex(take_word(words));
        info.title = unescape(words);
    } else if (keyword == "mod") {
        const std::string id = unescape(take_word(words));
        info.mods[id] = unescape(take_word(words));
    } else if (keyword == "set") {
        const std::string name = unescape(take_word(words));
        info.tunables[name] = read_number<float>(take_word(words));
    } else if (keyword == "clock") {
        info.clock = read_number<std::int64_t>(take_word(words));
    } else if (keyword == "mark") {
        const std::string_view mark = take_word(words);
        (mark == "practised"  ? info.marks.practised
         : mark == "assisted" ? info.marks.assisted
                              : info.marks.rule_modded) = true;
    } else if (keyword == "split") {
        const std::int64_t tick = take_tick(words);
        info.splits[unescape(take_word(words))] = tick;
    } else if (keyword == "won") {
        info.won_at = take_tick(words);
    } else if (keyword == "broken") {
        info.broken_at = take_tick(words);
    }
}

Edit read_edit(Edit::Target target, std::string_view words) {
    // Braces evaluate from left to right.
    return {take_tick(words), target, unescape(take_word(words)), read_number<float>(take_word(words))};
}

Checkpoint read_checkpoint(std::string_view words) {
    Checkpoint checkpoint{take_tick(words), read_hex(take_word(words))};
    for (std::string_view pair = take_word(words); !pair.empty(); pair = take_word(words)) {
        const std::string owner = unescape(take_until(pair, '='));
        checkpoint.owners[owner] = read_hex(pair);
    }
    return checkpoint;
}

void read_comment(Replay& replay, std::string_view keyword, std::string_view words) {
    if (keyword == "hash") {
        replay.recording.add(read_checkpoint(words));
    } else if (keyword == "switch" || keyword == "tune") {
        replay.recording.add(read_edit(keyword == "switch" ? Edit::Target::step : Edit::Target::tunable, words));
    } else {
        if (keyword == "level") replay.info.emplace();
        if (replay.info) read_info(*replay.info, keyword, words);
    }
}

} // namespace

RunInfo describe_run(const World& world, const WorldOptions& options) {
    RunInfo info;
    info.title = world.level()->title;
    info.level = fingerprint(*world.level());
    info.tunables = options.tunables;
    info.clock = options.clock;
    info.marks.rule_modded = !options.tunables.empty() || options.clock != 0;
    for (const ModCode& mod : world.mods()) {
        if (mod.category() != ModCategory::observer) info.mods[mod.id()] = mod.version();
        if (mod.category() == ModCategory::rules) info.marks.rule_modded = true;
    }
    return info;
}

std::string format_replay(const Replay& replay) {
    InputFile file;
    file.spans = replay.recording.spans();
    say(file, 0, "replay {}", replay_format);
    if (replay.info) write_info(file, *replay.info);
    // These go last and name their ticks, so that they do not cut the spans that people read and edit.
    const std::int64_t end = replay.recording.ticks();
    for (const Edit& edit : replay.recording.edits())
        say(file, end, "{} {} {} {}", edit.target == Edit::Target::step ? "switch" : "tune", edit.tick,
            name_word(edit.name), float_word(edit.value));
    for (const Checkpoint& checkpoint : replay.recording.checkpoints()) {
        std::string owners;
        for (const auto& [owner, hash] : checkpoint.owners) owners += " " + name_word(owner) + "=" + hex_word(hash);
        say(file, end, "hash {} {}{}", checkpoint.tick, hex_word(checkpoint.hash), owners);
    }
    return format_inputs(file);
}

Replay read_replay(const InputFile& inputs) {
    Replay replay;
    for (const InputSpan& span : inputs.spans) replay.recording.append(span.input, span.ticks);

    const std::string source = inputs.sources.empty() ? "the inputs" : inputs.sources.front().string();
    bool is_replay = false;
    for (const InputComment& comment : inputs.comments) {
        std::string_view words = comment.text;
        if (take_word(words) != "steeple") continue;
        const std::string_view keyword = take_word(words);
        if (const auto format = keyword == "replay" ? parse_integer(trim(words)) : std::nullopt) {
            // A replay that is included part of the way into a file says nothing about that file's ticks.
            if (comment.tick != 0) break;
            if (*format > replay_format)
                throw Error{fmt::format("{}: this replay is of format {}, and this version of the game reads up to {}. "
                                        "Play it with a newer one.",
                                        source, *format, replay_format)};
            is_replay = true;
        } else if (is_replay) {
            try {
                read_comment(replay, keyword, words);
            } catch (const Error& error) {
                throw Error{fmt::format("{}: in the comment {}: {}. Correct it or remove it.", source,
                                        excerpt(trim(comment.text)), error.what())};
            }
        }
    }
    return replay;
}

WorldOptions options_for(const Replay& replay, WorldOptions options) {
    if (!replay.info) return options;
    options.tunables.insert(replay.info->tunables.begin(), replay.info->tunables.end());
    if (options.clock == 0) options.clock = replay.info->clock;
    return options;
}

std::vector<std::string> differing_mods(const RunInfo& recorded, const RunInfo& present) {
    std::vector<std::string> ids;
    for (const auto& [id, version] : recorded.mods)
        if (!present.mods.contains(id) || present.mods.at(id) != version) ids.push_back(id);
    for (const auto& mod : present.mods)
        if (!recorded.mods.contains(mod.first)) ids.push_back(mod.first);
    return ids;
}

std::vector<std::string> describe_differences(const RunInfo& recorded, const RunInfo& present) {
    std::vector<std::string> lines;
    if (recorded.level != present.level)
        lines.push_back(fmt::format("The replay was recorded on another level, or another version of it: {}.",
                                    excerpt(recorded.title)));
    for (const std::string& id : differing_mods(recorded, present)) {
        if (!recorded.mods.contains(id))
            lines.push_back(fmt::format("The replay was recorded without mod '{}', which is on.", id));
        else if (!present.mods.contains(id))
            lines.push_back(fmt::format("The replay was recorded with mod {}, which is not on.", excerpt(id)));
        else
            lines.push_back(fmt::format("The replay was recorded with version {} of mod '{}', and this is '{}'.",
                                        excerpt(recorded.mods.at(id)), id, present.mods.at(id)));
    }
    for (const auto& [name, value] : present.tunables)
        if (!recorded.tunables.contains(name) || recorded.tunables.at(name) != value)
            lines.push_back(fmt::format("The replay was recorded without the setting {}={}.", name, value));
    if (recorded.clock != present.clock)
        lines.push_back(
            fmt::format("The replay was recorded with the clock at {}, not {}.", recorded.clock, present.clock));
    if (recorded.broken_at)
        lines.push_back(fmt::format("The replay holds only up to tick {}, where its run was resumed under other rules "
                                    "or lost some of its inputs.",
                                    *recorded.broken_at));
    return lines;
}

} // namespace steeple::host
