// The moving scenery of one screen. It only reads the world, and nothing is restored, so its Box2D world lives on.
#pragma once

#include <steeple/props.hpp>

#include <memory>

namespace steeple::host::physics {

/// Items past this many pieces on one screen are left out.
inline constexpr std::size_t piece_limit = 2000;

/// A link of something that hangs, or a bit of debris. In world pixels.
struct SceneryPiece {
    Vec2 position;
    /// These two are for debris.
    float angle;
    Vec2 size;
};

struct SceneryItem {
    steeple_scenery plan;
    /// For what hangs: from where it is fastened to its end.
    std::vector<SceneryPiece> pieces;
};

/// The world's sound scenery that can reach into a screen, from 0.
std::vector<steeple_scenery> scenery_on(const WorldView& world, int screen);

class ScreenScenery {
public:
    /// It starts at rest.
    ScreenScenery(const WorldView& world, int screen, const std::vector<steeple_scenery>& plans);
    ~ScreenScenery();

    [[nodiscard]] bool is_made_of(const std::vector<steeple_scenery>& plans) const;
    /// Moves it on by a tick, under the screen's wind and the bodies and props that pass.
    void tick(const WorldView& world);
    [[nodiscard]] const std::vector<SceneryItem>& items() const { return items_; }

private:
    class Physics;

    std::vector<SceneryItem> items_;
    std::unique_ptr<Physics> physics_;
};

} // namespace steeple::host::physics
