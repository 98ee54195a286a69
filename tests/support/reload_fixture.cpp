#include "support/reload_fixture.hpp"

#include "support/paths.hpp"
#include "support/room.hpp"

#include <map>
#include <thread>

namespace steeple::test {

std::string counter_build(const std::vector<std::string>& definitions) {
    static std::map<std::vector<std::string>, std::string> built;
    std::string& bytes = built[definitions];
    if (!bytes.empty()) return bytes;
    const TempFolder folder;
    std::vector<std::string> options{"-O2", "-w"};
    for (const std::string& definition : definitions) options.push_back("-D" + definition);
    bytes =
        read_file(compile_library(source_dir() / "tests/support/libraries/counter.c", folder / "built.so", options));
    return bytes;
}

void ReloadFixture::start() {
    session.reset();
    watcher.emplace(std::vector<ModFolder>{{mods.path()}}, data.path());
    session.emplace(Room{}.level, SessionOptions{.world = {.mods = watcher->mods().code}, .data = data.path()});
}

void ReloadFixture::play(int ticks, Buttons buttons) {
    for (int i = 0; i < ticks; ++i) session->tick({buttons});
}

std::string ReloadFixture::rebuild(const std::string& file, const std::string& bytes) {
    put(file, bytes);
    return messages(watcher->reload(*session));
}

std::string ReloadFixture::watch(std::chrono::milliseconds limit) {
    const auto end = std::chrono::steady_clock::now() + limit;
    std::vector<std::string> said;
    while ((said = watcher->update(*session)).empty() && std::chrono::steady_clock::now() < end)
        std::this_thread::sleep_for(std::chrono::milliseconds{16});
    return messages(said);
}

std::string ReloadFixture::messages(std::vector<std::string> more) {
    std::ranges::move(session->take_messages(), std::back_inserter(more));
    std::string text;
    for (const std::string& line : more) text += line + "\n";
    return text;
}

WatchedMod ReloadFixture::mod(const std::string& id) const {
    for (const WatchedMod& known : watcher->list())
        if (known.status.id == id) return known;
    throw std::runtime_error{"the watcher has no mod " + id};
}

Ref<Step> ReloadFixture::step(const std::string& id) { return player_body(session->world())->find(id + ".step"); }

} // namespace steeple::test
