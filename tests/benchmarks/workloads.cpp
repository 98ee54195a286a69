#include "workloads.hpp"
#include "scene_inputs.hpp"
#include "support/files.hpp"

#include <steeple/mod_loader.hpp>
#include <steeple/props.hpp>
#include <steeple/session.hpp>
#include <steeple/steeple.hpp>

namespace steeple::benchmark {
namespace fs = std::filesystem;
namespace {

struct Endless : Act {
    static constexpr auto kind = "benchmark.endless";
    Outcome tick() override { return Outcome::pending; }
};

struct Crowd : Mod {
    static inline int size = 0;
    static inline bool has_bodies = false;
    void setup() override {
        for (int i = 0; i < size; ++i)
            if (const auto entity = world().entities().spawn(); has_bodies) entity->add<BodyComp>();
    }
};

Workload ticks_of(std::shared_ptr<World> world) {
    world->tick(); // the first builds the schedule
    return repeating([world] { world->tick(); });
}

} // namespace

Workload scene(const fs::path& folder, int extra_steps, int extra_screens) {
    Level level = load_level(folder);
    level.tiles.insert(level.tiles.begin(), std::size_t{screen_columns} * screen_rows * extra_screens, MapTile{});
    const auto world = std::make_shared<World>(std::move(level));
    for (int i = 0; i < extra_steps; ++i)
        world->player()->get<BodyComp>()->register_before("cache_velocity", "benchmark." + std::to_string(i),
                                                          [](BehaviourContext&) {});
    return [world, start = world->snapshot(), inputs = scene_inputs(folder)](std::size_t times) {
        for (std::size_t done = 0; done < times; done += inputs.size()) {
            world->restore(start);
            for (const TickInput& input : std::span{inputs}.first(std::min(inputs.size(), times - done)))
                apply(*world, input);
        }
    };
}

Workload scripted_steps(const fs::path& folder, int count) {
    const test::TempFolder mods;
    test::write_file(mods / "glide.lua", "for i = 1, " + std::to_string(count) + R"( do
        steeple.step { name = "glide." .. i, after = "apply_gravity", state = { fuel = 30 }, execute = function(self, body)
            if body.grounded then self.fuel = 30 end
            if body.vy > 1 and self.fuel > 0 then body.vy = 1; self.fuel = self.fuel - 1 end
        end } end)");
    return ticks_of(std::make_shared<World>(load_level(folder), WorldOptions{load_mods({{mods.path()}}).code}));
}

Workload empty_world() { return ticks_of(std::make_shared<World>()); }

Workload fifteen_nodes() {
    using namespace nodes;
    const Plan yes = condition("benchmark.yes", [] { return true; });
    const Plan no = condition("benchmark.no", [] { return false; });
    const auto world = std::make_shared<World>();
    add_tree(world->entities().spawn(),
             sequence(fallback(no, no, yes), sequence(yes, yes), fallback(no, no, sequence(yes, yes, yes))));
    return ticks_of(world);
}

Workload snapshot_and_restore(const fs::path& folder, int bodies, bool switches) {
    const auto world = std::make_shared<World>(load_level(folder));
    Ref<Entity> last;
    for (int i = 0; i < bodies; ++i) (last = world->entities().spawn())->add<BodyComp>();
    return repeating([world, last, switches, snapshot = world->snapshot()]() mutable {
        world->snapshot(snapshot);
        if (switches) last->set_enabled(false);
        world->restore(snapshot);
    });
}

Workload crowded_setup(int count) {
    Crowd::size = count;
    return repeating([] { const World world{WorldOptions{.mods = {mod_from_class<Crowd>({.id = "crowd"})}}}; });
}

Workload saves(const fs::path& folder, int bodies) {
    Crowd::size = bodies;
    Crowd::has_bodies = true;
    const auto data = std::make_shared<test::TempFolder>();
    const auto session = std::make_shared<Session>(
        load_level(folder),
        SessionOptions{.world = {.mods = {mod_from_class<Crowd>({.id = "crowd"})}}, .data = data->path()});
    session->tick();
    return repeating([owned = std::pair{data, session}] { owned.second->flush(); });
}

Workload bouncing_bodies(const fs::path& folder, int count) {
    const auto world = std::make_shared<World>(load_level(folder));
    for (int i = 0; i < count; ++i) {
        const auto body = world->entities().spawn()->add<BodyComp>();
        body->data().position = world->terrain().level().start;
        body->append("benchmark.bounce", [](BehaviourContext& context) {
            if (context.body().grounded) context.body().velocity.y = -2;
        });
    }
    return ticks_of(world);
}

Workload acts(int count, bool busy) {
    const auto world = std::make_shared<World>();
    const auto theater = world->entities().spawn()->add<Theater>();
    for (int i = 0; i < count; ++i)
        if (const auto act = theater->add<Endless>("act " + std::to_string(i)); busy) act->perform();
    return ticks_of(world);
}

Workload actors(int count, bool busy) {
    const auto world = std::make_shared<World>();
    for (int i = 0; i < count; ++i)
        if (const auto actor = make_actor(*world, "actor", {{"nap", nodes::wait(INT32_MAX)}}); busy)
            actor->request(1, "nap");
    return ticks_of(world);
}

Workload piled_crates(int count) {
    constexpr int rows = 5;
    Level level;
    level.tiles.resize(std::size_t{screen_columns} * screen_rows);
    std::fill(level.tiles.end() - screen_columns, level.tiles.end(), MapTile{{0, 0, 0}});
    const auto world = std::make_shared<World>(std::move(level));
    std::vector<Ref<Prop>> crates;
    for (int i = 0; i < count; ++i) {
        const int column = i / rows;
        crates.push_back(Props{*world}.create(
            PropShape::box(8, 8),
            {.position = {static_cast<float>(10 + column * 8), static_cast<float>(347 - i % rows * 8)}}));
    }
    return repeating([world, crates] {
        for (const Ref<Prop>& crate : crates) crate->apply_impulse({0, 0.001F}); // so that none sleeps
        world->tick();
    });
}

Workload level_load(const fs::path& folder) {
    return repeating([folder] { const World world{load_level(folder)}; });
}

} // namespace steeple::benchmark
