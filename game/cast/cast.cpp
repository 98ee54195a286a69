#include "cast.hpp"

#include "character.hpp"

#include <steeple/paths.hpp>
#include <steeple/presentation.hpp>

namespace steeple::cast {
namespace {

constexpr auto mod_id = "characters";

/// Wakes the characters that the player comes to, so that ticks and snapshots cost much the same however many there
/// are.
class Usher final : public Component {
public:
    static constexpr auto kind = "characters.usher";

    void update(float /*step*/) override {
        const std::int32_t screen = world().player()->body().screen;
        if (std::exchange(awake_->screen, screen) == screen) return;
        wake_guards(world(), screen);
        wake_birds(world(), screen);
        wake_speakers(world(), screen);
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
        define_speaker(world());
        add_layer("characters.ending", draw_ending);
        add_layer("characters.figures", draw_figures);
        add_layer("characters.guards", draw_guards);
        add_layer("characters.birds", draw_birds);
        if (const auto placements = read_placements(world()); !placements.empty()) place(placements);
    }

    void place(const std::vector<Placement>& placements) const {
        const auto all = world().entities().spawn(mod_id);
        all->add<Usher>();
        for (const Placement& placed : placements) {
            const std::string number = std::to_string(placed.entry);
            switch (placed.species) {
            case Species::guard: add_guard(all->children().spawn("guard " + number), placed); break;
            case Species::bird: add_bird(all->children().spawn("bird " + number), placed); break;
            case Species::sign:
            case Species::figure: add_speaker(all->children().spawn("speaker " + number), placed); break;
            case Species::bell: add_ending(world().entities().spawn("ending"), placed); break;
            }
        }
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
                                                   .description = "The level's guards, birds, signs, figures and bell.",
                                                   .category = ModCategory::observer}),
                       assets_folder().parent_path());
}

} // namespace steeple::cast
