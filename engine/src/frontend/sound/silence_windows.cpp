// Stands in for the rest of this folder in the Windows build, which has no OpenAL.
#include "frontend/sound/speaker.hpp"

namespace steeple::host {

struct Speaker::Device {};

Speaker::Speaker(const std::filesystem::path& /*recipes*/) {}
Speaker::~Speaker() = default;

std::vector<std::string> Speaker::play_requests(const World& world) {
    take_sounds(world);
    drop_requests();
    return {};
}

} // namespace steeple::host
