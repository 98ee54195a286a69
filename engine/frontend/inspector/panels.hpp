// The inspector's panels. Each draws into the current ImGui window.
#pragma once

#include "frontend/window/gameplay.hpp"
#include "frontend/window/viewport.hpp"

#include <functional>

namespace steeple::host {

/// A change that a panel asks for. It is made once the frame is drawn, since it may replace the world being shown.
using GameEdit = std::function<void(Gameplay&)>;

/// The player's steps as they are now, beside what each did in `account`'s tick, if there is one.
void steps_panel(const World& world, const std::optional<TickAccount>& account, bool timings, GameEdit& edit);
/// Every tree, theater, actor and task graph of the world.
void behaviour_panel(const World& world);
void tunables_panel(const World& world, GameEdit& edit);
/// `watcher` may be null.
void mods_panel(const Session& session, const ModWatcher* watcher);
/// What mods have logged.
void log_panel(const World& world);
void timeline_panel(const Session& session, GameEdit& edit);
/// Over the picture: the tiles that collide, the goal, and each body's hitbox and velocity.
/// `view` is the part of the world that the viewport shows.
void draw_hitboxes(const World& world, Box view, const Viewport& viewport);

} // namespace steeple::host
