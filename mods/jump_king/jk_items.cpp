// Items that lie about a level, and the two that change how the player moves. A level lists them in its level.json:
//
//     "mods": {"jk_items": [{"item": "GiantBoots", "screen": 2, "at": [120, 328]}]}
#include "shared.hpp"

#include <steeple/drawing.hpp>
#include <steeple/input.hpp>
#include <steeple/items.hpp>
#include <steeple/text.hpp>

#include <memory>

using namespace jump_king;

namespace {

constexpr Name boots_button{"jk_items.boots"}, ring_button{"jk_items.ring"};
constexpr auto owns_both = "jk_items.owns_boots_and_ring";

struct Pickup {
    std::string item, picture;
    std::int32_t screen;
    /// The middle of its bottom edge, in world pixels, and its picture's size.
    Vec2 foot, size;

    /// It tells this one from the others even after the level has been edited.
    [[nodiscard]] steeple_id key() const {
        return steeple_id_of(
            (item + " " + std::to_string(to_pixel(foot.x)) + " " + std::to_string(to_pixel(foot.y))).c_str());
    }
};
using Pickups = std::shared_ptr<const std::vector<Pickup>>;

/// Takes what the player touches, and puts the boots and the ring on and off.
class Wardrobe : public Component {
public:
    static constexpr auto kind = "jk_items.wardrobe";
    explicit Wardrobe(Pickups pickups) : pickups_{std::move(pickups)} {}

    void make_dials() { *dials_ = {Dial::scaling(world(), "walk.speed"), Dial::scaling(world(), "ice.grip")}; }
    [[nodiscard]] bool has_taken(const Pickup& pickup) const { return std::ranges::count(*taken_, pickup.key()) > 0; }

    void update(float /*step*/) override {
        const Box box = hitbox(*body_);
        for (const Pickup& pickup : *pickups_)
            if (const int x = to_pixel(pickup.foot.x), y = to_pixel(pickup.foot.y);
                box.x < x + 8 && x - 8 < box.x + box.width && box.y < y + 4 && y - 16 < box.y + box.height &&
                !has_taken(pickup))
                take(pickup);
        wear(*boots, boots_button, "GiantBoots", "boots");
        wear(*ring, ring_button, "SnakeRing", "ring");
        for (Dial& dial : *dials_) dial.set(world(), boots->is_on ? 0 : 1);
    }

    struct Garment {
        bool is_on = false, was_pressed = false;
        void list_fields(FieldList& list) const {
            list.add("is_on", is_on);
            list.add("was_pressed", was_pressed);
        }
    };
    State<Garment> boots{*this, "boots"}, ring{*this, "ring"};

private:
    void take(const Pickup& pickup) {
        taken_.push_back(pickup.key());
        Items{world()}.add(pickup.item);
        world().events().cue("chime", entity(), pickup.foot);
        std::string words;
        for (const char letter : pickup.item)
            words += letter >= 'A' && letter <= 'Z' ? std::string{' ', letter} : std::string{letter};
        Texts{world()}.say({"Found:" + (words.starts_with(' ') ? words : " " + words).substr(0, 200)});
    }
    void wear(Garment& garment, Name button, Name item, const std::string& noun) const {
        const bool is_pressed = Input{world()}.held(button);
        if (std::exchange(garment.was_pressed, is_pressed) || !is_pressed) return;
        if (!owns_both_.is_on() && !Items{world()}.has(item)) return Texts{world()}.say({"You have no " + noun + "."});
        garment.is_on = !garment.is_on;
        Texts{world()}.say({(garment.is_on ? "You put on the " : "You take off the ") + noun + "."});
    }

    const Pickups pickups_;
    StateList<steeple_id> taken_{*this, "taken", incidental};
    State<std::array<Dial, 2>> dials_{*this, "dials"};
    Sibling<BodyComp> body_{*this};
    Tunable owns_both_{*this, owns_both};
};

/// The boots stop the body for a moment on landing, and the ring frees it from thin snow.
class Weight : public BodyBehaviour {
public:
    Flow execute(BehaviourContext& context) override {
        if (entity()->get<Wardrobe>()->ring->is_on) context.set(snow_has_no_hold_);
        if (*ticks_left_ == 0) return Flow::proceed;
        --*ticks_left_;
        return Flow::stop;
    }
    void on_event(const Event& /*land*/) override { *ticks_left_ = entity()->get<Wardrobe>()->boots->is_on ? 2 : 0; }

private:
    State<std::int32_t> ticks_left_{*this, "ticks_left"};
    Flag snow_has_no_hold_{*this, "community.snow_has_no_hold"};
};

void slip(BehaviourContext& context) {
    Body& body = context.body();
    if (!body.grounded || !context.entity()->get<Wardrobe>()->ring->is_on) return;
    body.on_ice = true;
    body.on_snow = false;
}

void draw_pickups(const Frame& frame, const std::vector<Pickup>& pickups) {
    const auto wardrobe = frame.world().player()->get<Wardrobe>();
    for (const Pickup& it : pickups) {
        if (it.screen != frame.screen() || wardrobe->has_taken(it)) continue;
        const auto [x, y] = it.foot;
        if (it.picture.empty())
            frame.polygon({{x, y - 13}, {x + 5, y - 7}, {x, y - 1}, {x - 5, y - 7}}, {255, 216, 102});
        else
            frame.sprite({x - std::floor(it.size.x / 2), y - it.size.y}, "level:" + it.picture);
    }
}

class JumpKingItems : public Mod {
    void setup() override {
        world().tunables().declare(
            {owns_both, 0, "Whether the player can put on the boots and the ring without finding them", 0, 1, true});
        listen(event::level_start);
    }

    void on_event(const Event& /*level_start*/) override {
        const auto player = world().player();
        const LevelData list{world()};
        if (!player || (list.count() == 0 && world().tunables().get(owns_both) == 0)) return;
        std::vector<Pickup> all;
        for (const LevelData& entry : list.elements()) {
            const std::int32_t screen = entry["screen"].whole(1, world().terrain().level().screen_count) - 1;
            if (entry["item"].text().empty()) entry["item"].refuse("Give the item a name.");
            all.push_back({entry["item"].text(),
                           entry["picture"].text_or(""),
                           screen,
                           entry["at"].vector() - Vec2{0, static_cast<float>(screen * screen_height)},
                           {static_cast<float>(entry["width"].number_or(16)),
                            static_cast<float>(entry["height"].number_or(16))}});
        }
        const auto pickups = std::make_shared<const std::vector<Pickup>>(std::move(all));
        Input{world()}.declare({.name = boots_button.text, .label = "Boots", .default_key = "B"});
        Input{world()}.declare({.name = ring_button.text, .label = "Ring", .default_key = "V"});
        player->add<Wardrobe>(pickups)->make_dials();
        const auto body = player->get<BodyComp>();
        body->register_before<Weight>("cache_collision_state", "jk_items.weight")->listen(event::land, player);
        body->register_after("resolve_y_collision", "jk_items.slip", &slip);
        Drawing{world()}.add_layer({.name = "jk_items.pickups", .before = "ghost"}, Space::world,
                                   [pickups](const Frame& frame) { draw_pickups(frame, *pickups); });
    }
};

} // namespace

STEEPLE_MOD(JumpKingItems, .id = "jk_items", .version = "1.0.0",
            .description = "The items of published maps, with the giant boots and the snake ring.",
            .category = ModCategory::blocks, .name = "Items")
