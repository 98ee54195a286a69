// A behaviour tree that is read from JSON and then edited from code. Usage: sentry [FILE]
#include <steeple/steeple.hpp>

#include <fstream>
#include <iostream>

using namespace steeple;
using namespace steeple::nodes;

std::string read_file(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file) throw Error{"cannot open " + path + ". Give the path of examples/sentry.json."};
    return {std::istreambuf_iterator<char>{file}, {}};
}

int main(int argc, char** argv) try {
    const std::string path = argc > 1 ? argv[1] : "sentry.json";
    World world;
    define_leaves(world, condition("sees_thief", [](Leaf& it) { return it.world().ticks() >= 1; }));
    define_leaves(world, action("shout", [](Leaf& it) { std::cout << it.argument(0).text() << '\n'; }));
    const auto tree = add_tree(world.entities().spawn("sentry"), parse_plan(world, read_file(path), path));

    world.tick();
    std::cout << tree->describe();
    world.tick();

    tree->at("alarm")->wrap(sequence(wrapped(), leaf("shout", "Guards!")));
    world.tick();
} catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
