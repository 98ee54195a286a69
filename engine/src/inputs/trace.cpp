#include <steeple/trace.hpp>

#include <fmt/format.h>

namespace steeple {

std::string trace_row(const WorldView& world) {
    const Body& body = world.player()->body();
    return fmt::format("{},{:.9g},{:.9g},{:.9g},{:.9g},{},{:d},{:d}\n", world.ticks(), body.position.x, body.position.y,
                       body.velocity.x, body.velocity.y, body.screen + 1, body.grounded, body.knocked);
}

} // namespace steeple
