#include "base/terminal.hpp"
#include "world/api/tables.hpp"
#include "world/surroundings.hpp"

#include <steeple/c/outside.h>

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// Null in a world that nobody sees. Throws for the simulation, whose future must not depend on the answer.
Surroundings* readable_surroundings(Caller caller, const char* what) {
    if (caller.owner.presence == Presence::simulated && !caller.engine().in_output_pass)
        throw Error{fmt::format("the simulation cannot read {}, since no replay holds that. Read it in an output "
                                "behaviour, a layer or a page, and post an event with what matters.",
                                what)};
    return caller.engine().surroundings.get();
}

const char* lent_text(Caller caller, std::string text) {
    return (caller.engine().answers.outside = std::move(text)).c_str();
}

std::uint32_t run_mode(Caller caller) {
    const Surroundings* around = readable_surroundings(caller, "who is watching");
    return detail::raw(around != nullptr ? around->mode : RunMode::unseen);
}

void log_line(Caller caller, const char* text) {
    constexpr std::size_t length_limit = 1024, setup_line_limit = 256;
    const std::string_view words = std::string_view{required(text, "the text")}.substr(0, length_limit);
    Engine& engine = caller.engine();
    const auto line = [&] {
        return fmt::format("{} [{}] {}", engine.state().time.ticks, caller.owner.id, printable(std::string{words}));
    };
    if (engine.surroundings != nullptr)
        engine.surroundings->log(line());
    else if (engine.setting_up && engine.setup_log.size() < setup_line_limit)
        engine.setup_log.push_back(line());
}

void rumble_pad(Caller caller, float strength, std::uint32_t ticks) {
    if (!(strength >= 0 && strength <= 1) || ticks > 600)
        throw Error{
            fmt::format("a pad cannot rumble at {} for {} ticks. Give 0 to 1, and at most 600.", strength, ticks)};
    if (Surroundings* around = caller.engine().surroundings.get();
        around != nullptr && around->mode != RunMode::playback)
        around->rumble = {strength, ticks};
}

const char* storage_folder(Caller caller) {
    const Surroundings* around = readable_surroundings(caller, "its folder");
    if (around == nullptr || around->folder_of(caller.owner.id).empty()) return nullptr;
    std::filesystem::create_directories(around->folder_of(caller.owner.id));
    return lent_text(caller, around->folder_of(caller.owner.id).string());
}

const char* recall(Caller caller, const char* key) {
    required(key, "the key");
    Surroundings* around = readable_surroundings(caller, "its store");
    const std::string* value = around != nullptr ? around->recall(caller.owner.id, key) : nullptr;
    return value != nullptr ? lent_text(caller, *value) : nullptr;
}

void remember(Caller caller, const char* key, const char* value) {
    required(key, "the key");
    if (Surroundings* around = caller.engine().surroundings.get()) around->remember(caller.owner.id, key, value);
}

const char* slot_at(Caller caller, std::uint32_t index) {
    const Surroundings* around = readable_surroundings(caller, "the save slots");
    const std::vector<std::string> names = around != nullptr ? around->list_slots() : std::vector<std::string>{};
    return index < names.size() ? lent_text(caller, names[index]) : nullptr;
}

template <bool loads>
void request_slot(Caller caller, const char* name) {
    constexpr std::size_t waiting_limit = 16;
    required(name, "the slot's name");
    if (Surroundings* around = caller.engine().surroundings.get();
        around != nullptr && around->mode != RunMode::playback && around->slot_requests.size() < waiting_limit)
        around->slot_requests.push_back({name, loads});
}

} // namespace

const steeple_outside_table outside_table{.size = sizeof outside_table,
                                          .run_mode = exported<run_mode>,
                                          .log = exported<log_line>,
                                          .rumble = exported<rumble_pad>,
                                          .folder = exported<storage_folder>,
                                          .recall = exported<recall>,
                                          .remember = exported<remember>,
                                          .slot_at = exported<slot_at>,
                                          .save_slot = exported<request_slot<false>>,
                                          .load_slot = exported<request_slot<true>>};

} // namespace steeple::host
