#include "cast.hpp"

#include "character.hpp"

#include <steeple/paths.hpp>
#include <steeple/presentation.hpp>

namespace steeple::cast {
namespace {

constexpr auto mod_id = "characters";

std::string name_of_screen(std::int32_t screen) { return "characters of screen " + std::to_string(screen + 1); }

/// Lets only the characters of the player's screen run, so that a tick costs the same however many a level has.
class Usher final : public Component {
public:
    static constexpr auto kind = "characters.usher";

    void update(float /*step*/) override {
        const std::int32_t screen = world().player()->body().screen;
        if (std::exchange(awake_->screen, screen) == screen) return;
        const std::string wanted = name_of_screen(screen);
        for (const Ref<Entity>& group : entity()->get_all<Entity>()) group->set_enabled(group->name() == wanted);
    }

private:
    /// It is left out of saves, since one may be opened in a level that has characters on other screens.
    struct Awake {
        std::int32_t screen = -1;
        void list_fields(FieldList& /*list*/) const {}
    };
    State<Awake> awake_{*this, "awake"};
};

class Characters final : public Mod {
    void setup() override {
        // In every level, so that a save still opens cleanly once a character has been taken out.
        world().define<Usher>();
        define_guard(world());
        define_bird(world());
        define_ending(world());
        add_layer("characters.ending", draw_ending);
        add_layer("characters.guards", draw_guards);
        add_layer("characters.birds", draw_birds);
        if (const auto placements = read_placements(world()); !placements.empty()) place(placements);
    }

    void place(const std::vector<Placement>& placements) const {
        const auto all = world().entities().spawn(mod_id);
        all->add<Usher>();
        for (const Placement& placed : placements) {
            switch (placed.species) {
            case Species::guard: add_guard(spawn_on_screen(all, placed, "guard"), placed); break;
            case Species::bird: add_bird(spawn_on_screen(all, placed, "bird"), placed); break;
            case Species::bell: add_ending(world().entities().spawn("ending"), placed); break;
            }
        }
    }

    static Ref<Entity> spawn_on_screen(const Ref<Entity>& all, const Placement& placed, const std::string& noun) {
        const std::string name = name_of_screen(placed.screen);
        const auto known = all->children().find(name);
        const auto group = known ? known : all->children().spawn(name);
        return group->children().spawn(noun + " " + std::to_string(placed.entry));
    }

    /// Each has a layer of its own, so that one missing picture hides no other.
    void add_layer(const std::string& name, void (*draw)(const Frame&)) const {
        Drawing{world()}.add_layer({.name = name, .before = "ghost"}, Space::world, draw);
    }
};

} // namespace

ModCode characters() {
    return with_folder(mod_from_class<Characters>({.id = mod_id,
                                                   .version = "1.0.0",
                                                   .description = "The level's guards, birds and bell.",
                                                   .category = ModCategory::observer}),
                       assets_folder().parent_path());
}

void check_characters(const Level& level) {
    if (!level.mod_data.contains(mod_id)) return;
    // Without the map and the tunables, which may need mods.
    Level bare;
    bare.source = level.source;
    bare.tiles.resize(level.tiles.size());
    bare.mod_data[mod_id] = level.mod_data.at(mod_id);
    const World world{std::move(bare), {.mods = {characters()}}};
    if (!world.mod_failures().empty()) throw Error{world.mod_failures().front().reason};
}

} // namespace steeple::cast
