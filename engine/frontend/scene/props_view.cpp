#include "frontend/scene/props_view.hpp"

#include "frontend/scene/props_view_painters.hpp"
#include "props/edges.hpp"

namespace steeple::host {

PropsView::PropsView() = default;
PropsView::PropsView(PropsView&&) noexcept = default;
PropsView& PropsView::operator=(PropsView&&) noexcept = default;
PropsView::~PropsView() = default;

void PropsView::enter() { screens_.clear(); }

std::vector<physics::ScreenScenery*> PropsView::scenery_in(const WorldView& world, Box view) {
    // Where two are in view, each has only what hangs from it, which may be far above.
    const bool is_one_screen =
        view.y % screen_height == 0 && view.height == screen_height && world.terrain().level().height == screen_height;
    const int lowest = physics::screen_holding(view.y + view.height - 1);
    const int highest =
        std::min(physics::screen_holding(view.y) + (is_one_screen ? 0 : 2), world.terrain().level().screen_count - 1);
    std::erase_if(screens_, [&](const auto& kept) { return kept.first < lowest - 2 || kept.first > highest + 2; });
    std::vector<physics::ScreenScenery*> shown;
    for (int screen = lowest; screen <= highest; ++screen) {
        std::vector<steeple_scenery> plans = physics::scenery_on(world, screen);
        std::erase_if(plans, [&](const steeple_scenery& it) {
            return !is_one_screen &&
                   std::min(physics::screen_holding(to_pixel(it.at.y) - (it.kind == STEEPLE_SCENERY_DEBRIS ? 1 : 0)),
                            highest) != screen;
        });
        auto& scenery = screens_[screen];
        if (scenery == nullptr || !scenery->is_made_of(plans))
            scenery = std::make_unique<physics::ScreenScenery>(world, screen, plans);
        shown.push_back(scenery.get());
    }
    return shown;
}

void PropsView::tick(const WorldView& world, Box view) {
    for (physics::ScreenScenery* scenery : scenery_in(world, view)) scenery->tick(world);
}

void PropsView::draw(Canvas& canvas, const WorldView& world, Box view) {
    const PropsCanvas target{canvas, {static_cast<float>(view.x), static_cast<float>(view.y)}, world.clock()};
    for (const physics::ScreenScenery* scenery : scenery_in(world, view))
        for (const physics::SceneryItem& item : scenery->items()) paint_scenery(target, item);
    paint_solid_props(target, world);
}

} // namespace steeple::host
