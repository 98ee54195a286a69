// Keeps a list of landings in the world and their count in its store, and shows them on a page.
#include <steeple/items.hpp>
#include <steeple/menus.hpp>
#include <steeple/mod.hpp>
#include <steeple/outside.hpp>
#include <steeple/tick_events.hpp>

using namespace steeple;

namespace {

class Journal : public Mod {
    StateList<std::int32_t> landings_{*this, "landings"};

    void setup() override {
        listen(event::land);
        Menus{world()}.add_page({"journal.page"}, "Journal", [](const MenuPage& page) {
            page.fact("Landings", Outside{page.world()}.recall("landings").value_or("none"));
            if (page.action("Begin again")) Menus{page.world()}.request(GameRequest::new_run);
        });
    }

    void on_event(const Event& /*land*/) override {
        landings_.push_back(to_pixel(world().player()->body().position.x));
        std::int32_t sum = 0;
        for (const std::int32_t x : *landings_) sum += x;
        Items{world()}.set("journal.sum", sum);
        Outside{world()}.remember("landings", std::to_string((*landings_).size()));
    }
};

} // namespace

STEEPLE_MOD(Journal, .id = "journal", .version = "1.0.0", .name = "Journal", .author = "The Steeple project")
