// What the tests of saves share.
#pragma once

#include "support/climbing.hpp"
#include "support/files.hpp"

#include <fstream>

namespace steeple::test::saved_runs {

inline Session open(const TempFolder& folder, const WorldOptions& options = {}) {
    return Session{tower(), {.world = options, .data = folder.path()}};
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// The number after the last `label`, or 0.
inline std::int64_t last_number(const std::string& text, const std::string& label) {
    const std::size_t at = text.rfind(label);
    return at == std::string::npos ? 0 : std::stoll(text.substr(at + label.size()));
}

/// 0 if there is no such file, as for a moment there is not while the game moves its saves along.
inline std::int64_t tick_in(const std::filesystem::path& save) {
    std::ifstream file{save};
    return last_number({std::istreambuf_iterator<char>{file}, {}}, "\n\t\"ticks\": ");
}

inline bool replays_exactly(Session& session) {
    session.flush();
    Session viewer{tower()};
    viewer.play(session.replay_path());
    viewer.seek(viewer.last_tick());
    return viewer.world().hash() == session.world().hash() && !viewer.desync();
}

} // namespace steeple::test::saved_runs
