#include "inputs/replay.hpp"

#include "base/strings.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr std::int64_t tick_limit = std::int64_t{1} << 60U;

std::string name_word(std::string_view name) { return escape(name, " ="); }

template <class... Arguments>
void say(InputFile& file, std::int64_t tick, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    const std::string text = fmt::format(format, std::forward<Arguments>(arguments)...);
    file.comments.push_back({tick, fmt::format(" steeple {}", trim(text))});
}

void write_info(InputFile& file, const RunInfo& info) {
    if (info.level) say(file, 0, "level {} {}", hex_word(*info.level), escape(info.title));
    if (!info.release.empty()) say(file, 0, "release {}", escape(info.release));
    if (!info.box2d.empty()) say(file, 0, "box2d {}", escape(info.box2d));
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

class HeaderReader {
public:
    explicit HeaderReader(const InputFile& inputs)
        : source_{inputs.sources.empty() ? "the inputs" : inputs.sources.front().string()} {
        for (const InputSpan& span : inputs.spans) replay.recording.append(span.input, span.ticks);
        for (const InputComment& comment : inputs.comments) read(comment);
    }

    Replay replay;

private:
    enum class Place { outside, inside, included };

    void read(const InputComment& comment) {
        constexpr std::array keywords{"level", "release", "box2d",  "mod",    "set",  "clock", "mark",
                                      "split", "won",     "broken", "switch", "tune", "hash"};
        line_ = trim(comment.text);
        std::string_view words = line_;
        if (lower_case(take_word(words)) != "steeple") return;
        const std::string keyword = lower_case(take_word(words));
        if (keyword == "replay") return begin(words, comment.tick);
        if (std::ranges::count(keywords, keyword) == 0) {
            if (place_ == Place::inside) pass_over("this version has no such line");
        } else if (place_ == Place::outside) {
            pass_over(fmt::format("it needs '# steeple replay {}' before it, at the top of the file", replay_format));
        } else if (place_ == Place::inside) {
            try {
                apply(keyword, words);
            } catch (const Error& error) {
                throw Error{fmt::format("{}: in the comment {}: {}. Correct it or remove it.", source_, excerpt(line_),
                                        error.what())};
            }
            if (!trim(words).empty()) pass_over("it has more words than it should", "is applied only in part");
        }
    }

    void begin(std::string_view words, std::int64_t tick) {
        const std::optional<std::int64_t> format = parse_integer(trim(words));
        if (!format || *format < 1)
            return pass_over(fmt::format("it should end in the format, such as {}", replay_format));
        if (tick != 0) {
            place_ = Place::included;
            return pass_over("ticks come before it", "is ignored, with the header that it begins");
        }
        if (*format > replay_format)
            throw Error{fmt::format("{}: this replay is of format {}, and this version of the game reads up to {}. "
                                    "Play it with a newer one.",
                                    source_, *format, replay_format)};
        replay.format = *format;
        place_ = Place::inside;
    }

    /// Takes the words that it uses.
    void apply(const std::string& keyword, std::string_view& words) {
        if (keyword != "hash" && keyword != "switch" && keyword != "tune")
            return apply_info(replay.info ? *replay.info : replay.info.emplace(), keyword, words);
        const std::int64_t tick = take_tick(words);
        if (keyword != "hash") {
            const Edit::Target target = keyword == "switch" ? Edit::Target::step : Edit::Target::tunable;
            // Braces evaluate from left to right.
            replay.recording.add(Edit{tick, target, unescape(take_word(words)), read_number<float>(take_word(words))});
        } else if (const std::uint64_t hash = read_hex(take_word(words)); replay.format == 1) {
            words = {}; // its hashes are of the objects of release 0.1.0
            return;
        } else {
            if (tick == 0) return pass_over("there is no tick 0");
            if (replay.recording.checkpoint_at(tick) != nullptr) note_repeat();
            replay.recording.add(Checkpoint{tick, hash});
        }
        if (tick > replay.recording.ticks()) pass_over("the inputs end before that tick");
    }

    void apply_info(RunInfo& info, const std::string& keyword, std::string_view& words) {
        const auto take_rest = [&] { return unescape(trim(std::exchange(words, {}))); };
        std::string name;
        if (keyword == "level") {
            info.level = read_hex(take_word(words));
            info.title = take_rest();
        } else if (keyword == "release" || keyword == "box2d") {
            (keyword == "release" ? info.release : info.box2d) = take_rest();
        } else if (keyword == "mod") {
            name = unescape(take_word(words));
            info.mods[name] = unescape(take_word(words));
        } else if (keyword == "set") {
            name = unescape(take_word(words));
            info.tunables[name] = read_number<float>(take_word(words));
        } else if (keyword == "clock") {
            info.clock = read_number<std::int64_t>(take_word(words));
        } else if (keyword == "mark") {
            name = lower_case(take_word(words));
            (name == "practised"  ? info.marks.practised
             : name == "assisted" ? info.marks.assisted
                                  : info.marks.rule_modded) = true;
            if (name != "practised" && name != "assisted" && name != "rule-modded")
                pass_over("this version has no such mark", "is taken for 'rule-modded'");
        } else if (keyword == "split") {
            const std::int64_t tick = take_tick(words);
            name = unescape(take_word(words));
            info.splits[name] = tick;
        } else {
            (keyword == "won" ? info.won_at : info.broken_at) = take_tick(words);
        }
        if (!seen_.emplace(keyword, name).second) note_repeat();
    }

    void note_repeat() { pass_over("both say the same thing", "takes the place of an earlier one"); }

    void pass_over(const std::string& why, const char* fate = "is ignored") {
        constexpr std::size_t note_limit = 16;
        if (replay.notes.size() < note_limit)
            replay.notes.push_back(fmt::format("{}: the comment {} {}: {}.", source_, excerpt(line_), fate, why));
        else if (replay.notes.size() == note_limit)
            replay.notes.push_back(fmt::format("{}: more of its header is not applied, and is not listed.", source_));
    }

    std::string source_;
    std::string_view line_;
    Place place_ = Place::outside;
    std::set<std::pair<std::string, std::string>> seen_;
};

} // namespace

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
    for (const Checkpoint& checkpoint : replay.recording.checkpoints())
        say(file, end, "hash {} {}", checkpoint.tick, hex_word(checkpoint.hash));
    return format_inputs(file);
}

Replay read_replay(const InputFile& inputs) {
    Replay replay = HeaderReader{inputs}.replay;
    replay.notes.insert(replay.notes.begin(), inputs.warnings.begin(), inputs.warnings.end());
    return replay;
}

} // namespace steeple::host
