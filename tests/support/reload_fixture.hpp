#pragma once

#include "support/mod_folder.hpp"

#include <steeple/mod_watcher.hpp>

#include <chrono>

namespace steeple::test {

/// The bytes of libraries/counter.c, built with definitions such as "STRIDE=2".
std::string counter_build(const std::vector<std::string>& definitions = {});

/// A mods folder, a data folder and, once started, a game on a bare floor.
struct ReloadFixture {
    void put(const std::string& file, const std::string& bytes) const { write_file(mods / file, bytes); }
    /// Ends the game that is running, if any, and starts another as the program does.
    void start();
    void play(int ticks, Buttons buttons = {});
    /// Puts a file in place and reloads. Gives the messages.
    std::string rebuild(const std::string& file, const std::string& bytes);
    /// Updates the watcher until it has something to say or the time is up, and gives the messages.
    std::string watch(std::chrono::milliseconds limit = std::chrono::seconds{60});
    /// All that have not been taken yet, one to a line, with `more` first.
    std::string messages(std::vector<std::string> more = {});

    [[nodiscard]] WatchedMod mod(const std::string& id = "counter") const;
    [[nodiscard]] Ref<Step> step(const std::string& id = "counter");
    [[nodiscard]] std::int32_t count() { return step()->field<std::int32_t>("count"); }

    TempFolder mods;
    TempFolder data;
    std::optional<ModWatcher> watcher;
    std::optional<Session> session;
};

} // namespace steeple::test
