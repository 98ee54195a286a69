// An item for each jump, a count of landings of its own, and a layer and a filter that show them.
#include <steeple/drawing.hpp>
#include <steeple/items.hpp>
#include <steeple/mod.hpp>
#include <steeple/text.hpp>

using namespace steeple;

namespace {

class Pouch : public Mod {
    State<std::int32_t> landings_{*this, "landings"};

    void setup() override {
        listen(event::jump);
        listen(event::land);
        Drawing{world()}.add_layer({"pouch.count"}, Space::screen, [](const Frame& frame) {
            frame.text({8, 8}, std::to_string(Items{frame.world()}.count("pouch.feather")) + " feathers");
        });
        Texts{world()}.add_filter({"pouch.boast"}, [](const WorldView& view, TextLine& line) {
            line.text += " x" + std::to_string(Items{view}.count("pouch.feather"));
            return Verdict::keep;
        });
    }

    void on_event(const Event& heard) override {
        if (heard.is(event::jump))
            Items{world()}.add("pouch.feather");
        else
            Items{world()}.set("pouch.pebble", 10 * ++*landings_);
    }
};

} // namespace

STEEPLE_MOD(Pouch, .id = "pouch", .version = "1.2.0", .description = "Collects a feather with each jump.")
