#include "camera.hpp"
#include "rules.hpp"
#include "steps/bump.hpp"
#include "steps/caches.hpp"
#include "steps/gravity.hpp"
#include "steps/move_x.hpp"
#include "steps/move_y.hpp"
#include "steps/stuck.hpp"
#include "steps/teleport.hpp"
#include "steps/wind.hpp"

namespace steeple::rules {
namespace {

class ExecuteBlockBehaviours final : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        context.after_move();
        return Flow::proceed;
    }
};

template <class T>
void append(const WorldView& world, const std::string& name) {
    world.define_as<T>("steeple." + name);
    add_to_every_body(world, "steeple." + name, name);
}

} // namespace

void register_steps(const WorldView& world) {
    append<CacheCollisionState>(world, "cache_collision_state");
    append<WindVelocityUpdate>(world, "wind_velocity_update");
    append<CacheLastScreen>(world, "cache_last_screen");
    append<WaterParticleSpawning>(world, "water_particle_spawning");
    append<CacheVelocity>(world, "cache_velocity");
    append<CollisionCheckEarlyExit>(world, "collision_check_early_exit");
    append<UpdateXPosition>(world, "update_x_position");
    append<CapPosition>(world, "cap_position");
    append<HandleTeleport>(world, "handle_teleport");
    append<CachePreResolution>(world, "cache_pre_resolution_x");
    append<ResolveXCollision>(world, "resolve_x_collision");
    append<UpdateYPosition>(world, "update_y_position");
    append<CachePreResolution>(world, "cache_pre_resolution_y");
    append<ResolveYCollision>(world, "resolve_y_collision");
    append<ApplyGravity>(world, "apply_gravity");
    append<ExecuteBlockBehaviours>(world, "execute_block_behaviours");
    append<SlopeBounceFix>(world, "slope_bounce_fix");
    append<PlayBumpSfx>(world, "play_bump_sfx");
    append<Camera>(world, "camera");

    fuse_steps<CacheCollisionState, WindVelocityUpdate, CacheLastScreen, WaterParticleSpawning, CacheVelocity,
               CollisionCheckEarlyExit, UpdateXPosition, CapPosition, HandleTeleport, CachePreResolution,
               ResolveXCollision, UpdateYPosition, CachePreResolution, ResolveYCollision, ApplyGravity,
               ExecuteBlockBehaviours, SlopeBounceFix, PlayBumpSfx>(world);
    // For a list that a mod has split.
    fuse_steps<CacheCollisionState, WindVelocityUpdate, CacheLastScreen, WaterParticleSpawning>(world);
    fuse_steps<CacheVelocity, CollisionCheckEarlyExit>(world);
    fuse_steps<UpdateXPosition, CapPosition, HandleTeleport, CachePreResolution, ResolveXCollision>(world);
    fuse_steps<UpdateYPosition, CachePreResolution, ResolveYCollision>(world);
    fuse_steps<SlopeBounceFix, PlayBumpSfx>(world);
}

} // namespace steeple::rules
