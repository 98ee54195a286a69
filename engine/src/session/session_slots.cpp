// Named slots, which outlast the process.
#include "base/durable_file.hpp"
#include "base/text_file.hpp"
#include "session/session_state.hpp"
#include "world/mod_sets.hpp"

#include <fmt/format.h>

namespace steeple::host {

void SessionState::save_named(const std::string& name) {
    const std::filesystem::path file = (save_writer ? save_writer->folder().slots() : NamedSlots{}).path_of(name);
    const Run& shown = run();
    write_durably(
        file,
        format_save(
            {shown.name, statistics, shown.timeline.now(), {}, shown.replay(), shown.timeline.world().save_state()}));
}

bool SessionState::load_named(const std::string& name) {
    const std::filesystem::path file = (save_writer ? save_writer->folder().slots() : NamedSlots{}).path_of(name);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return false;
    const std::string text = read_bytes(file, save_size_limit);
    std::unique_ptr<Run> next;
    try {
        const Save slot = parse_save(text);
        outlasting_mods([&] {
            const WorldOptions options =
                ModSettings::for_resumed_run(live_->timeline.world(), options_, slot.tail.info->tunables);
            next = std::make_unique<Run>(make_world_with_known_tunables(level_, options), options, slot,
                                         slot.tail.recording, notices);
        });
    } catch (const Fault&) {
        throw;
    } catch (const Error& error) {
        throw Error{fmt::format("{}: {}. Save in that slot again.", file.string(), error.what())};
    }
    next->name = new_run_name();
    next->info.marks.practised = true;
    if (!guest_ && live_->touched) save();
    end_guest();
    guest_ = std::move(next);
    ++notices.world_generation;
    return true;
}

void save_named(Session& session, const std::string& name) { SessionState::of(session).save_named(name); }
bool load_named(Session& session, const std::string& name) { return SessionState::of(session).load_named(name); }
std::vector<std::string> named_slots(const Session& session) {
    return SessionState::of(session).surroundings->list_slots();
}

} // namespace steeple::host
