#include "scene_inputs.hpp"
#include "workloads.hpp"

#include <steeple/steeple.hpp>

#include <box2d/box2d.h>
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#include <cstring>

namespace steeple::benchmark {
namespace fs = std::filesystem;
namespace {

constexpr float metres_per_pixel = 1.0F / 16;

b2Vec2 in_metres(Vec2 pixels) { return {pixels.x * metres_per_pixel, pixels.y * metres_per_pixel}; }

void add_box(b2Body& body, Box box, float density) {
    const Vec2 half{static_cast<float>(box.width) / 2, static_cast<float>(box.height) / 2};
    b2PolygonShape shape;
    shape.SetAsBox(in_metres(half).x, in_metres(half).y,
                   in_metres(Vec2{static_cast<float>(box.x), static_cast<float>(box.y)} + half), 0);
    body.CreateFixture(&shape, density);
}

/// Each run of solid tiles in a row is one fixture, which is kinder to Box2D than one for each tile.
void add_tiles(b2Body& ground, const Terrain& terrain) {
    for (int row = (1 - terrain.level().screen_count) * screen_rows; row < screen_rows; ++row) {
        for (int column = 0, first = 0; column <= screen_columns; ++column) {
            if (has(terrain.tile(column, row), trait::solid)) continue;
            if (column > first)
                add_box(ground, {first * tile_size, row * tile_size, (column - first) * tile_size, tile_size}, 0);
            first = column + 1;
        }
    }
}

struct BareNode {
    virtual ~BareNode() = default;
    virtual bool tick() = 0;
};
using BareNodes = std::vector<std::shared_ptr<BareNode>>;

template <bool result>
struct BareLeaf final : BareNode {
    bool tick() override { return result; }
};

template <bool go_on>
struct BareChain final : BareNode {
    explicit BareChain(BareNodes its_children) : children{std::move(its_children)} {}
    bool tick() override {
        for (const auto& child : children)
            if (child->tick() != go_on) return !go_on;
        return go_on;
    }
    BareNodes children;
};

} // namespace

Workload box2d_character(const fs::path& folder) {
    const auto physics = std::make_shared<b2World>(in_metres({0, 0.2571F * 60 * 60}));
    b2BodyDef definition;
    add_tiles(*physics->CreateBody(&definition), World{load_level(folder)}.terrain());
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.allowSleep = false;
    b2Body* hero = physics->CreateBody(&definition);
    add_box(*hero, {0, 0, 18, 26}, 1);

    return repeating([physics, hero, inputs = scene_inputs(folder), tick = std::size_t{0}, charge = 0.0F]() mutable {
        const TickInput& input = inputs[tick];
        tick = (tick + 1) % inputs.size();
        if (input.spawn) {
            hero->SetTransform(in_metres(input.spawn->position), 0);
            hero->SetLinearVelocity({0, 0});
        }
        const auto direction = static_cast<float>(int{input.buttons.right} - int{input.buttons.left});
        if (input.buttons.jump)
            charge = std::min(charge + 1.0F / 36, 1.0F);
        else if (std::abs(hero->GetLinearVelocity().y) < 0.01F)
            hero->SetLinearVelocity(
                in_metres(Vec2{direction * (charge > 0 ? 3.5F : 1.5F), -8.74F * std::exchange(charge, 0.0F)} * 60));
        physics->Step(1.0F / 60, 8, 3);
    });
}

Workload fifteen_virtual_calls() {
    const auto sequence = [](BareNodes children) { return std::make_shared<BareChain<true>>(std::move(children)); };
    const auto fallback = [](BareNodes children) { return std::make_shared<BareChain<false>>(std::move(children)); };
    const auto yes = std::make_shared<BareLeaf<true>>();
    const auto no = std::make_shared<BareLeaf<false>>();
    const std::shared_ptr<BareNode> root =
        sequence({fallback({no, no, yes}), sequence({yes, yes}), fallback({no, no, sequence({yes, yes, yes})})});
    return repeating([root] { root->tick(); });
}

Workload copy_there_and_back(const fs::path& folder) {
    const std::size_t size = World{load_level(folder)}.snapshot().size_in_bytes();
    // Called through a volatile pointer, so that the compiler cannot see that the copies are for nothing.
    static void* (*volatile const copy)(void*, const void*, std::size_t) = std::memcpy;
    return repeating([here = std::vector<char>(size), there = std::vector<char>(size)]() mutable {
        copy(there.data(), here.data(), here.size());
        copy(here.data(), there.data(), here.size());
    });
}

Workload png_decode(const fs::path& folder) {
    return repeating([file = (folder / "level.png").string()] {
        int width = 0;
        int height = 0;
        stbi_uc* pixels = stbi_load(file.c_str(), &width, &height, nullptr, 4);
        if (pixels == nullptr) throw Error{file + " cannot be read"};
        stbi_image_free(pixels);
    });
}

} // namespace steeple::benchmark
