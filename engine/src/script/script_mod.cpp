// Checks a script's declarations, and makes a mod whose setup carries them out.
#include "script/script_mod.hpp"

#include "base/digest.hpp"
#include "base/json_setting.hpp"
#include "base/text_file.hpp"
#include "manifest/owned_description.hpp"
#include "script/instance.hpp"

#include <steeple/drawing.hpp>
#include <steeple/input.hpp>
#include <steeple/overrides.hpp>
#include <steeple/settings.hpp>
#include <steeple/steeple.hpp>

#include <deque>

#include <fmt/ranges.h>

namespace steeple::script {
namespace {

using host::Setting;

constexpr std::size_t file_size_limit = host::mebibyte / 4, file_limit = 64, declaration_limit = 512;
constexpr double any_float = 1e30;
constexpr std::array trait_names{"solid",   "supports_slopes", "slope",    "slippery", "snowy",
                                 "sinking", "liquid",          "snapping", "windless", "marker"};

template <std::size_t count>
std::uint32_t word_of(const Setting& given, const std::array<const char*, count>& words) {
    const auto found = std::ranges::find(words, given.present() ? given.text() : words[0]);
    if (found == words.end()) given.refuse(fmt::format("one of \"{}\"", fmt::join(words, "\", \"")));
    return static_cast<std::uint32_t>(found - words.begin());
}

std::uint32_t traits_of(const Setting& given, std::uint32_t absent) {
    std::uint32_t traits = 0;
    for (const Setting& name : given.elements()) traits |= 1U << word_of(name, trait_names);
    return given.present() ? traits : absent;
}

Colour colour_of(const Setting& given) {
    if (!given.present()) return {128, 128, 128};
    const std::vector<Setting> parts = given.elements();
    if (parts.size() != 3) given.refuse("{ red, green, blue }");
    const auto channel = [&](int i) { return static_cast<std::uint8_t>(parts[i].whole(0, 0, 255)); };
    return {channel(0), channel(1), channel(2)};
}

bool is_true(const Setting& given) { return given.present() && given.number_or_switch() != 0; }

void read_state(const Setting& state, Kind& kind) {
    for (const std::string& name : state.keys()) {
        const bool is_marked = state[name].json_text().starts_with('{');
        const Setting value = is_marked ? state[name]["value"] : state[name];
        const nlohmann::json plain = value.present() ? nlohmann::json::parse(value.json_text()) : nlohmann::json{};
        StateField field{name,
                         plain.is_boolean()  ? STEEPLE_FIELD_BOOL
                         : plain.is_string() ? STEEPLE_FIELD_U8
                                             : STEEPLE_FIELD_F64,
                         static_cast<std::uint32_t>(kind.initial.size()),
                         {}};
        if (is_marked)
            field.meaning =
                state[name]["period"].present() ? periodic(state[name]["period"].whole(1, 1, 1000000)) : incidental;
        if (!plain.is_boolean() && !plain.is_number() && (!plain.is_string() || value.text().size() >= text_field_size))
            state[name].refuse("a number, true or false, or text of up to 63 bytes");
        kind.initial.resize(field.offset + (plain.is_string() ? text_field_size : sizeof(double)));
        std::byte* bytes = &kind.initial[field.offset];
        if (plain.is_string())
            std::memcpy(bytes, value.text().data(), value.text().size());
        else if (plain.is_boolean())
            *bytes = std::byte{plain.get<bool>()};
        else
            std::ranges::copy(std::bit_cast<std::array<std::byte, sizeof(double)>>(plain.get<double>()), bytes);
        kind.fields.push_back(std::move(field));
    }
}

HookPlace place_of(const Setting& given) {
    return {given["name"].text(), given["before"].text(), given["after"].text(), given["instead_of"].text(),
            is_true(given["optional"])};
}

struct Script;

/// It is what the mod's own object is built from.
struct ModKind : Kind {
    const Script* script;
};

struct Script {
    using Action = std::function<void(const WorldView&)>;

    Script(Source its_source, const std::string& name) : source{std::move(its_source)} {
        nlohmann::json declarations;
        const Sandbox trial{source, nullptr, &declarations};
        if (declarations.size() > declaration_limit)
            throw Error{fmt::format("{}.lua: it declares more than {} things", source.main, declaration_limit)};
        description.read(nlohmann::json::object(), source.main, name);
        for (std::size_t index = 0; index < declarations.size(); ++index) {
            nlohmann::json& declaration = declarations[index];
            const std::string what = declaration["what"],
                              place = declaration["place"].get<std::string>() + ": steeple." + what;
            if (declaration["given"].is_null()) declaration["given"] = nlohmann::json::object();
            if (what == "mod") description.read(declaration["given"], place, name);
            Reader{*this, trial, index, place, {&declaration["given"], "", place}}.read(what);
        }
        description.recipe = recipe_of(own);
        description.recipe.hooks = &hooks;
    }

    /// Reads one declaration.
    struct Reader {
        void read(const std::string& what) {
            static const std::map<std::string, void (Reader::*)()> readers{
                {"mod", &Reader::mod},         {"step", &Reader::step},
                {"block", &Reader::block},     {"behaviour", &Reader::behaviour},
                {"act", &Reader::act},         {"leaf", &Reader::leaf},
                {"entity", &Reader::entity},   {"layer", &Reader::layer},
                {"on", &Reader::listener},     {"tunable", &Reader::tunable},
                {"setting", &Reader::setting}, {"modifier", &Reader::modifier},
                {"button", &Reader::button}};
            (this->*readers.at(what))();
        }

        void expect(std::vector<std::string> keys, const std::vector<std::string>& functions = {},
                    const char* needed = "name") const {
            keys.insert(keys.end(), functions.begin(), functions.end());
            given.refuse_other_keys(keys);
            if (*needed != '\0' && given[needed].text().empty())
                throw Error{fmt::format("{}: it needs a `{}`, such as \"{}.thing\".", place, needed,
                                        script.description.plain.id)};
            for (const std::string& key : functions)
                if (given[key].present() && trial.function_of(index, key) == LUA_NOREF) given[key].refuse("a function");
        }

        void fill(Kind& kind) const {
            kind.events = given["events"].keys();
            for (const std::string& event : kind.events)
                if (trial.function_of(index, "events." + event) == LUA_NOREF)
                    given["events"][event].refuse("a function");
            read_state(given["state"], kind);
        }

        Kind& add_kind(std::uint32_t role, std::vector<std::string> keys, const std::vector<std::string>& functions) {
            keys.insert(keys.end(), {"name", "state"});
            expect(keys, functions);
            Kind& kind = script.kinds.emplace_back(Kind{&script.source, index, given["name"].text(), role, functions});
            fill(kind);
            at_setup([&kind](const WorldView& world) { define(world, kind); });
            return kind;
        }

        void at_setup(Action action) { script.actions.emplace_back(place, std::move(action)); }

        /// Nothing is done in a world without a player.
        void for_player(std::function<void(const Ref<PlayerEntity>&)> action) {
            at_setup([action = std::move(action)](const WorldView& world) {
                if (const auto player = world.player()) action(player);
            });
        }

        void mod() {
            if (script.own.declaration != SIZE_MAX) throw Error{place + ": it is given twice. Remove one."};
            expect({"id", "version", "name", "author", "url", "description", "category", "assists", "dependencies",
                    "optional_dependencies", "conflicts", "state", "events"},
                   {"setup"}, "");
            script.description.plain.category = word_of(given["category"], std::array{"rules", "blocks", "observer"});
            if (given["assists"].present())
                script.description.plain.assists = script.description.keep(given["assists"].text());
            script.own.declaration = index;
            fill(script.own);
        }

        void step() {
            const Kind& kind =
                add_kind(STEEPLE_ROLE_STEP, {"before", "after", "instead_of", "optional", "events"}, {"execute"});
            for_player([&kind, where = place_of(given)](const Ref<PlayerEntity>& player) {
                const steeple_placement plain = detail::placement_of(where);
                steeple_world* world = player.c_world();
                listen({world, detail::call(world, world->bodies->place, player->get<BodyComp>().handle(), &plain)},
                       kind);
            });
        }

        void block() {
            expect({"id", "colour", "last_colour", "traits", "state"}, {"on_touch", "on_stand"}, "id");
            if (!given["colour"].present())
                throw Error{place + ": it needs the `colour` that it has in a map, such as { 40, 200, 90 }."};
            Block made{given["id"].block_id(), colour_of(given["colour"]), traits_of(given["traits"], 0)};
            if (given["last_colour"].present()) made.last_colour = colour_of(given["last_colour"]);
            at_setup([made](const WorldView& world) { world.terrain().define_block(made); });
        }

        void behaviour() {
            Kind& kind =
                add_kind(STEEPLE_ROLE_BLOCK, {"priority"}, {"x_move", "y_move", "gravity", "stops", "after_move"});
            kind.priority = given["priority"].whole(0, -1000000, 1000000);
            at_setup([&kind](const WorldView& world) { add_to_every_body(world, kind.name, kind.name); });
        }

        void act() {
            const Kind& kind =
                add_kind(STEEPLE_ROLE_ACT, {"blocks", "events"}, {"can_perform", "enter", "tick", "exit"});
            std::vector<std::string> blocked;
            for (const Setting& name : given["blocks"].elements()) blocked.push_back(name.text());
            for_player([&kind, blocked](const Ref<PlayerEntity>& player) {
                const auto theater = player->get<Theater>();
                const auto made = theater->add_kind(kind.name, kind.name);
                for (const std::string& name : blocked) made->block(theater->find(name));
                listen({made.c_world(), made}, kind);
            });
        }

        void leaf() {
            const Kind& kind = add_kind(STEEPLE_ROLE_LEAF, {"before", "after", "instead_of"}, {"tick"});
            for_player([&kind, where = place_of(given)](const Ref<PlayerEntity>& player) {
                const steeple_placement plain = detail::placement_of(where);
                if (plain.anchor == nullptr) return;
                const auto anchor = player->get<BehaviourTreeComp>()->at(plain.anchor);
                if (plain.side == STEEPLE_REPLACE) return static_cast<void>(anchor->replace({kind.name}));
                const auto siblings = anchor->parent()->children();
                const auto index =
                    static_cast<std::uint32_t>(std::find(siblings.begin(), siblings.end(), anchor) - siblings.begin());
                anchor->parent()->insert_child(index + (plain.side == STEEPLE_AFTER ? 1 : 0), {kind.name});
            });
        }

        void entity() {
            Kind& kind = add_kind(STEEPLE_ROLE_ENTITY, {"collider", "events"}, {"setup", "update"});
            const Setting shape = given["collider"];
            if (!shape.present()) return;
            shape.refuse_other_keys({"width", "height", "traits", "colour"});
            const auto side = [&](const char* key) {
                return static_cast<float>(shape[key].whole(tile_size, 1, screen_width));
            };
            kind.collider = Shape::box(side("width"), side("height"), traits_of(shape["traits"], trait::solid),
                                       colour_of(shape["colour"]));
        }

        void layer() {
            add_kind(STEEPLE_ROLE_LISTENER, {"before", "after", "instead_of", "optional", "space"}, {"draw"}).is_layer =
                true;
            at_setup([where = place_of(given),
                      space = word_of(given["space"], std::array{"world", "screen"})](const WorldView& world) {
                const steeple_placement plain = detail::placement_of(where);
                detail::call(world.c_world(), world.c_world()->drawing->add_layer, &plain, space);
            });
        }

        void listener() {
            Kind& kind = add_kind(STEEPLE_ROLE_LISTENER, {"events"}, {});
            kind.name =
                fmt::format("{}.lua listener {}",
                            script.source.main == "mod" ? script.description.plain.id : script.source.main, kind.name);
            at_setup([&kind](const WorldView& world) {
                listen({world.c_world(), detail::create<Object>(world.c_world(), kind.name, {})}, kind);
            });
        }

        void tunable() {
            expect({"name", "value", "description", "min", "max"});
            const TunableInfo info{given["name"].text(), given["value"].number(0, any_float),
                                   given["description"].text(), given["min"].number(-1000, any_float),
                                   given["max"].number(1000, any_float)};
            at_setup([info](const WorldView& world) { world.tunables().declare(info); });
        }

        void setting() {
            expect({"name", "label", "description", "value", "min", "max", "step", "choices"});
            SettingInfo info{given["name"].text(),
                             given["label"].text(),
                             given["description"].text(),
                             given["max"].present() ? SettingType::number : SettingType::on_off,
                             given["value"].present() ? given["value"].number_or_switch() : 0,
                             given["min"].number(0, any_float),
                             given["max"].number(1, any_float),
                             given["step"].number(0, any_float)};
            for (const Setting& choice : given["choices"].elements()) info.choices.push_back(choice.text());
            if (!info.choices.empty()) info.type = SettingType::choice;
            at_setup([info](const WorldView& world) { Settings{world}.declare(info); });
        }

        void modifier() {
            constexpr std::array operations{"multiply", "add", "set"};
            const Kind& kind = add_kind(STEEPLE_ROLE_LISTENER, {"tunable", "multiply", "add", "set", "on"}, {});
            const auto operation =
                std::ranges::find_if(operations, [&](const char* key) { return given[key].present(); });
            if (operation == operations.end()) throw Error{place + ": it needs one of `multiply`, `add` and `set`."};
            at_setup(
                [&kind, tunable = given["tunable"].text(), how = static_cast<Modify>(operation - operations.begin()),
                 amount = given[*operation].number_or_switch(), is_on = is_true(given["on"])](const WorldView& world) {
                    const auto made = Overrides{world}.modify(tunable, how, amount);
                    made->set_enabled(is_on);
                    detail::create<Object>(world.c_world(), kind.name, {}, nullptr, {made});
                });
        }

        void button() {
            expect({"name", "label", "key"});
            at_setup([made = ModButton{given["name"].text(), given["label"].text(), given["key"].text()}](
                         const WorldView& world) { Input{world}.declare(made); });
        }

        Script& script;
        const Sandbox& trial;
        std::size_t index;
        const std::string& place;
        Setting given;
    };

    static void set_up(void* self) {
        const Object mod = object_of(self);
        std::string place;
        try {
            for (const auto& [its_place, action] : static_cast<const ModKind&>(kind_of(self)).script->actions) {
                place = its_place;
                action(mod.world());
            }
            run_setup(self);
        } catch (const std::exception& error) {
            mod.c_world()->objects->fail(mod.c_world(), mod.handle(), (place + ": " + error.what()).c_str());
        }
    }

    const steeple_mod_hooks hooks{sizeof(steeple_mod_hooks), set_up, nullptr};

    const Source source;
    host::OwnedDescription description;
    ModKind own{{&source, SIZE_MAX, "mod", STEEPLE_ROLE_MOD, {"setup"}}, this};
    std::deque<Kind> kinds;
    /// In the order of the file, each with its place there.
    std::vector<std::pair<std::string, Action>> actions;
};

} // namespace
} // namespace steeple::script

steeple::ModCode steeple::host::open_script(const std::filesystem::path& file, const std::string& name) {
    script::Source source{file.stem().string(), {}};
    Digest digest;
    digest.add(name);
    for (const std::filesystem::path& path :
         lower_case(source.main) == "mod" ? sorted_entries(file.parent_path()) : std::vector{file}) {
        if (lower_case(path.extension().string()) != ".lua" || path.filename().string().starts_with('.')) continue;
        if (source.files.size() == script::file_limit)
            throw Error{fmt::format("its folder has more than {} Lua files. Join some.", script::file_limit)};
        digest.add(source.files[path.stem().string()] = read_text(path, script::file_size_limit));
    }
    try {
        const auto made = std::make_shared<const script::Script>(std::move(source), name);
        return {&made->description.plain, made, false, {digest.value()}};
    } catch (const nlohmann::json::exception&) {
        throw Error{file.filename().string() + ": a declaration holds text that is not UTF-8. Correct its escapes."};
    }
}
