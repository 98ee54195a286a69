// The laws of docs/architecture.md, checked on the conformance scenes.
#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/room.hpp"
#include "support/traces.hpp"

#include <steeple/trace.hpp>

#include <catch2/catch.hpp>

#include <future>

namespace steeple::test::laws_test {
namespace {

/// Plays a scene, letting `before_tick` choose the world that takes each tick, and says how the trace is wrong.
template <class BeforeTick>
std::string difference(const std::filesystem::path& scene, const BeforeTick& before_tick) {
    std::string trace{trace_header};
    for (const InputSpan& span : load_inputs(scene / "inputs.tas").spans) {
        for (std::int64_t i = 0; i < span.ticks; ++i) {
            World& world = before_tick();
            apply(world, span.input);
            trace += trace_row(world);
        }
    }
    return trace_difference(trace, read_file(scene / "trace.csv"));
}

std::string difference_in(const std::filesystem::path& scene, World& world) {
    return difference(scene, [&]() -> World& { return world; });
}

/// Each stock colour with its green changed, which keeps a marker's red.
Colour recoloured(Colour colour) { return {colour.red, static_cast<std::uint8_t>(colour.green ^ 1U), colour.blue}; }

/// Copies of the stock blocks, known only by their traits.
struct CopiedBlocks : Mod {
    void setup() override {
        const auto copy = [&](const std::string& name, Colour colour, std::uint32_t traits) {
            world().terrain().define_block({"copy." + name, recoloured(colour), traits});
        };
        constexpr std::uint32_t square = trait::solid | trait::supports_slopes;
        copy("solid", paint::solid, square);
        copy("ice", paint::ice, square | trait::slippery);
        copy("snow", paint::snow, square | trait::snowy);
        copy("slope", paint::slope, trait::slope | trait::supports_slopes);
        copy("sand", paint::sand, trait::sinking | trait::supports_slopes);
        copy("fake", paint::fake, trait::supports_slopes);
        copy("water", paint::water, trait::liquid);
        copy("quark", paint::quark, trait::snapping);
        copy("no_wind", paint::no_wind, trait::windless);
        world().terrain().define_block({"copy.wind", {0, 254, 0}, trait::marker | trait::windy, Colour{255, 254, 0}});
        world().terrain().define_block({"copy.exit", {1, 1, 255}, trait::marker | trait::exit, Colour{255, 1, 255}});
    }
};

/// What ice, water and sand do, written again with the public hooks.
struct CopiedBehaviour : BlockBehaviour {
    static float in_water(const Body& body) { return body.in_water ? 0.5F : 1; }
    float x_move(BehaviourContext& context, float move) override {
        return move * in_water(context.body()) * (context.body().in_sand ? 0.25F : 1);
    }
    float y_move(BehaviourContext& context, float move) override {
        return move * in_water(context.body()) * (context.body().in_sand && move <= 0 ? 0.5F : 1);
    }
    float gravity(BehaviourContext& context, float gravity) override { return gravity * in_water(context.body()); }
    bool stops(BehaviourContext& context, Axis axis, const Collision& collision) override {
        return sand.in(collision.held) && !context.body().in_sand && (axis == Axis::x || context.body().velocity.y < 0);
    }
    void after_move(BehaviourContext& context) override {
        Body& body = context.body();
        if (body.on_ice) body.velocity.x += std::clamp(-body.velocity.x, -0.1F, 0.1F);
        body.in_sand = sand.in(context.query().held);
        body.knocked = body.knocked && !body.in_sand;
        if (body.in_sand && body.velocity.y > 0.75F) body.velocity.y = 0.75F;
    }
    BlockRef sand{*this, "copy.sand"};
};

struct CopiedBehaviours : Mod {
    void setup() override {
        for (const char* stock : {"steeple.ice", "steeple.water", "steeple.sand"})
            world().entities().find<Object>(stock)->set_enabled(false);
        world().terrain().add_behaviour<CopiedBehaviour>("copy.behaviour");
    }
};

} // namespace

TEST_CASE("restoring at every tick gives the same trace") {
    const auto scene = ONE_FROM(conformance_scenes());
    CAPTURE(scene);
    World world{load_level(scene)};

    SECTION("after the world has wandered off") {
        Snapshot snapshot;
        CHECK(difference(scene, [&]() -> World& {
                  world.snapshot(snapshot);
                  hold(world, {.left = true, .jump = true}, 2);
                  world.tick();
                  world.restore(snapshot);
                  return world;
              }) == "");
    }
    SECTION("in a new fork") {
        CHECK(difference(scene, [&]() -> World& { return world = world.fork(); }) == "");
    }
    SECTION("by name, in another world") {
        World other{world.level()};
        CHECK(difference(scene, [&]() -> World& {
                  other.load_state(world.save_state());
                  std::swap(world, other);
                  return world;
              }) == "");
    }
}

TEST_CASE("worlds on two threads do not disturb each other") {
    const auto play_all = [](const std::vector<World*>& worlds) {
        std::string differences;
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            // Forks share their recipes, so both threads also define and look up kinds.
            player_body(*worlds[i])->append("test.idle", [](BehaviourContext&) {});
            differences += difference_in(conformance_scenes()[i], *worlds[i]);
        }
        return differences;
    };
    std::deque<World> all;
    std::vector<World*> originals;
    std::vector<World*> forks;
    for (const auto& scene : conformance_scenes()) {
        originals.push_back(&all.emplace_back(load_level(scene)));
        forks.push_back(&all.emplace_back(originals.back()->fork()));
    }
    auto first = std::async(std::launch::async, play_all, originals);
    auto second = std::async(std::launch::async, play_all, forks);
    CHECK(first.get() == "");
    CHECK(second.get() == "");
    REQUIRE(originals.size() == 13);
    for (std::size_t i = 0; i < originals.size(); ++i) CHECK(originals[i]->hash() == forks[i]->hash());
}

TEST_CASE("a mod's own copy of each stock block, under another colour, gives the same traces") {
    const auto scene = ONE_FROM(conformance_scenes());
    CAPTURE(scene);
    Level level = load_level(scene);
    for (MapTile& tile : level.tiles)
        if (!tile.empty()) tile = MapTile{recoloured(tile.colour())};

    WorldOptions options;
    World bare{level};
    CHECK(difference_in(scene, bare) != "");
    for (const ModCode& mod :
         {mod_from_class<CopiedBlocks>({.id = "copy"}), mod_from_class<CopiedBehaviours>({.id = "hooks"})}) {
        options.mods.push_back(mod);
        World world{level, options};
        REQUIRE(world.mod_failures().empty());
        CHECK(difference_in(scene, world) == "");
    }
}

} // namespace steeple::test::laws_test
