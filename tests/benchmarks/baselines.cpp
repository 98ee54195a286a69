
#include "workloads.hpp"

#include <steeple/steeple.hpp>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

#include <cstring>

namespace steeple::benchmark {
namespace fs = std::filesystem;
namespace {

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
