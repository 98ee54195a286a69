#include "frontend/stock/look/props_view.hpp"

#include "frontend/stock/look/props_view_painters.hpp"

namespace steeple::host {

PropsView::PropsView() = default;
PropsView::PropsView(PropsView&&) noexcept = default;
PropsView& PropsView::operator=(PropsView&&) noexcept = default;
PropsView::~PropsView() = default;

void PropsView::enter() { screens_.clear(); }

physics::ScreenScenery& PropsView::scenery_of(const WorldView& world, int screen) {
    std::erase_if(screens_, [&](const auto& kept) { return std::abs(kept.first - screen) > 2; });
    const std::vector<steeple_scenery> plans = physics::scenery_on(world, screen);
    auto& scenery = screens_[screen];
    if (scenery == nullptr || !scenery->is_made_of(plans))
        scenery = std::make_unique<physics::ScreenScenery>(world, screen, plans);
    return *scenery;
}

void PropsView::tick(const WorldView& world, int screen) { scenery_of(world, screen).tick(world); }

void PropsView::draw(Canvas& canvas, const WorldView& world, int screen) {
    const PropsCanvas target{canvas, {0, static_cast<float>(-screen * screen_height)}, world.clock()};
    for (const physics::SceneryItem& item : scenery_of(world, screen).items()) paint_scenery(target, item);
    paint_solid_props(target, world);
}

} // namespace steeple::host
