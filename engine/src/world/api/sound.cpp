// The tables for sound and for text: each a queue of requests and a chain of filters.
#include "world/api/tables.hpp"
#include "world/presentation/presentation.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// A world that nobody listens to must not fill memory.
constexpr std::size_t request_limit = 64;

Sound checked(const steeple_sound* given) {
    const steeple_sound sound = read_sized(given, "the sound");
    required(sound.name, "the sound's name");
    if (!(sound.volume >= 0 && sound.volume <= 1 && sound.pitch >= 1.0F / 16 && sound.pitch <= 16))
        throw Error{fmt::format("sound '{}' has the volume {} and the pitch {}. Keep the volume from 0 to 1 and the "
                                "pitch from 1/16 to 16.",
                                sound.name, sound.volume, sound.pitch)};
    return Sound::from_c(sound);
}

TextLine checked(const steeple_line* given) {
    const steeple_line plain = read_sized(given, "the line");
    required(plain.text, "the line's text");
    if (plain.kind > STEEPLE_LINE_AREA_TITLE) throw Error{fmt::format("a line's kind cannot be {}", plain.kind)};
    TextLine line = TextLine::from_c(plain);
    if (std::max(line.text.size(), line.speaker.size()) > text_limit)
        throw Error{fmt::format("a line holds at most {} bytes. Say it in parts.", text_limit)};
    return line;
}

template <auto channel, class Plain>
void request(Caller caller, const Plain* given) {
    auto item = checked(given);
    Presentation& show = caller.store.system<Presentation>();
    if (show.is_copy) return;
    auto& requests = (show.*channel).requests;
    if (requests.size() == request_limit) requests.pop_front();
    requests.push_back({&caller.owner, std::move(item)});
}

template <auto channel>
Handle add_filter(Caller caller, const steeple_placement* placement) {
    return (caller.store.system<Presentation>().*channel).filters.add(caller.owner, placement);
}

template <auto channel>
auto& filtering(Caller caller, const char* what) {
    auto& running = caller.store.system<Presentation>().*channel;
    running.filters.require_running(what);
    return running;
}

template <auto channel>
void veto(Caller caller) {
    filtering<channel>(caller, "a veto").vetoed = true;
}

void replace_sound(Caller caller, const steeple_sound* given) {
    Channel<Sound>& sounds = filtering<&Presentation::sounds>(caller, "replacing a sound");
    Sound sound = checked(given);
    // The file that the filter was shown may be another mod's.
    if (!sound.file.empty() && sound.file != caller.store.system<Presentation>().sound_file)
        sound.file = asset_path(caller.owner, sound.file).string();
    sounds.replacement = std::move(sound);
}

void replace_line(Caller caller, const steeple_line* given) {
    filtering<&Presentation::lines>(caller, "replacing a line").replacement = checked(given);
}

/// `prepare` sees the item before each filter does.
template <class Item, class Prepare>
std::optional<Item> run_filters(Channel<Item>& channel, Name event, Item item, const Prepare& prepare) {
    for (const HookChain::Link& link : channel.filters.links()) {
        channel.replacement.reset();
        channel.vetoed = false;
        prepare(item);
        const auto plain = item.to_c();
        if (!channel.filters.run(link.hook, event, &plain)) continue;
        if (channel.vetoed) return {};
        if (channel.replacement) item = *std::move(channel.replacement);
    }
    return item;
}

/// A missing file is found out only now, so that what is on the disk cannot change a tick.
bool find_file(Store& store, Channel<Sound>::Request& request) {
    try {
        if (!request.item.file.empty()) request.item.file = asset_path(*request.owner, request.item.file).string();
        return true;
    } catch (const Error& error) {
        std::string message = fmt::format("sound '{}' is not played: {}", request.item.name, error.what());
        if (store.system<Presentation>().reported.insert(message).second) store.report(std::move(message));
        return false;
    }
}

Presentation& presentation_of(const World& world) { return store_of(world).system<Presentation>(); }

} // namespace

const steeple_sound_table* sound_table() {
    static constexpr steeple_sound_table table{sizeof table, exported<request<&Presentation::sounds, steeple_sound>>,
                                               exported<add_filter<&Presentation::sounds>>,
                                               exported<veto<&Presentation::sounds>>, exported<replace_sound>};
    return &table;
}

const steeple_text_table* text_table() {
    static constexpr steeple_text_table table{sizeof table, exported<request<&Presentation::lines, steeple_line>>,
                                              exported<add_filter<&Presentation::lines>>,
                                              exported<veto<&Presentation::lines>>, exported<replace_line>};
    return &table;
}

} // namespace steeple::host

namespace steeple {

std::optional<Sound> filter_sound(const World& world, Sound sound) {
    host::Presentation& show = host::presentation_of(world);
    return host::run_filters(show.sounds, "sound", std::move(sound),
                             [&](const Sound& next) { show.sound_file = next.file; });
}

std::optional<TextLine> filter_line(const World& world, TextLine line) {
    return host::run_filters(host::presentation_of(world).lines, "line", std::move(line),
                             [](const TextLine& /*next*/) {});
}

std::vector<Sound> take_sounds(const World& world) {
    std::vector<Sound> heard;
    for (auto& request : std::exchange(host::presentation_of(world).sounds.requests, {}))
        if (host::find_file(host::store_of(world), request))
            if (auto sound = filter_sound(world, std::move(request.item))) heard.push_back(*std::move(sound));
    return heard;
}

std::vector<TextLine> take_lines(const World& world) {
    std::vector<TextLine> shown;
    for (auto& request : std::exchange(host::presentation_of(world).lines.requests, {}))
        if (auto line = filter_line(world, std::move(request.item))) shown.push_back(*std::move(line));
    return shown;
}

void drop_sounds_and_lines(const World& world) {
    host::presentation_of(world).sounds.requests.clear();
    host::presentation_of(world).lines.requests.clear();
}

} // namespace steeple
