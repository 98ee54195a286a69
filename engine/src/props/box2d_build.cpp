#include "props/box2d_build.hpp"

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <bit>

namespace steeple::host::physics {

const std::string& box2d_build() {
    // A box that spins off its centre goes through sines, cosines and products that a compiler may fuse.
    static const std::string build = [] {
        b2World world{{0.3F, 9.7F}};
        b2BodyDef spinning;
        spinning.type = b2_dynamicBody;
        spinning.angularVelocity = 7.1F;
        b2PolygonShape box;
        box.SetAsBox(0.3F, 0.7F, {0.9F, 0.1F}, 0.2F);
        b2Body& body = *world.CreateBody(&spinning);
        body.CreateFixture(&box, 1.3F);
        std::uint32_t rounding = 0;
        for (int step = 0; step < 16; ++step) {
            world.Step(0.017F, 1, 1);
            rounding = rounding * 31 + std::bit_cast<std::uint32_t>(body.GetPosition().x);
        }
        return fmt::format("{}.{}.{} {:08x}", b2_version.major, b2_version.minor, b2_version.revision, rounding);
    }();
    return build;
}

} // namespace steeple::host::physics
