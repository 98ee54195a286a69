// What a session lends to the world that it shows, and what that world's mods hand back.
#pragma once

#include "base/background_writer.hpp"

#include <steeple/outside.hpp>
#include <steeple/world.hpp>

#include <deque>
#include <filesystem>
#include <map>

namespace steeple::host {

struct Rumble {
    float strength;
    std::uint32_t ticks;
};

struct SlotRequest {
    std::string name;
    bool loads;
};

class Surroundings {
public:
    /// With an empty path nothing is stored.
    explicit Surroundings(std::filesystem::path data) : data_{std::move(data)} {}

    /// Makes them the world's, and takes over what it logged while it was set up.
    static void lend(const std::shared_ptr<Surroundings>& surroundings, const World& world);

    void log(const std::string& line);
    /// Empty without a data folder.
    [[nodiscard]] std::filesystem::path folder_of(const std::string& mod) const;
    /// Null if it is not there.
    const std::string* recall(const std::string& mod, const std::string& key);
    /// Throws, and changes nothing, past the limit.
    void remember(const std::string& mod, const std::string& key, const char* value);
    std::vector<std::string> take_messages();

    RunMode mode = RunMode::live;
    std::function<std::vector<std::string>()> list_slots;
    /// The latest lines of the log.
    std::deque<std::string> lines;
    /// For a front end to take.
    std::optional<Rumble> rumble;
    std::vector<SlotRequest> slot_requests;

private:
    using Values = std::map<std::string, std::string>;
    Values& store_of(const std::string& mod);
    BackgroundWriter& writer() { return writer_ ? *writer_ : writer_.emplace(); }
    void write_log();

    std::filesystem::path data_;
    std::map<std::string, Values> stores_;
    std::vector<std::string> messages_;
    std::mutex log_mutex_;
    std::string unwritten_;
    /// Started when it is first needed. It comes last, since its jobs use the rest.
    std::optional<BackgroundWriter> writer_;
};

/// Null unless a session has shown the world.
Surroundings* surroundings_of(const World& world);

} // namespace steeple::host
