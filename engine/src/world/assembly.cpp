// Sets a new world up: the stock rules, the player, the props, the mods, and then the level's and the caller's
// tunables.
#include "level/tile_art.hpp"
#include "manifest/mod_resolution.hpp"
#include "props/level_props.hpp"
#include "published/published.hpp"
#include "rules/rules.hpp"
#include "script/script_mod.hpp"
#include "state/named_state.hpp"
#include "world/api/tables.hpp"
#include "world/level_entities.hpp"
#include "world/migration.hpp"
#include "world/mod_guard.hpp"
#include "world/mod_sets.hpp"

#include <steeple/player.hpp>
#include <steeple/tick_events.hpp>

#include <fmt/format.h>

namespace steeple::host {

class Assembly {
public:
    Assembly(const std::shared_ptr<const Level>& level, const WorldOptions& options, Origin origin)
        : level_{level}, options_{options}, origin_{std::move(origin)} {}

    /// A mod's setup can change anything, so the one sure way to undo a failed one is to begin again without it.
    std::unique_ptr<Engine> build() {
        while (!attempt()) {
        }
        engine_->terrains.apply_facings();
        engine_->finish_setup();
        engine_->events.clear_log();
        engine_->collect();
        Snapshot set_up;
        engine_->take_snapshot(set_up);
        origin_.setup =
            std::make_shared<const SavedState>(export_state(set_up, engine_->terrains.terrain().block_names()));
        engine_->origin_ = std::make_shared<const Origin>(std::move(origin_));
        return std::move(engine_);
    }

private:
    bool attempt() {
        leave_out_misfits(origin_.mods, origin_.failures);
        for (const ModFailure& failure : origin_.failures) {
            refuse_to_lose(options_.mods, failure.id, failure.reason);
            if (std::ranges::any_of(options_.mods, [&](const ModCode& mod) {
                    return mod.origin.is_of_level && mod.id() == failure.id;
                }))
                throw Error{fmt::format("{}: its script '{}' cannot be set up: {}",
                                        level_->source.parent_path().string(), failure.id, failure.reason)};
        }
        engine_ = std::make_unique<Engine>(std::make_shared<Registry>());
        engine_->state().time.clock = options_.clock;
        if (level_ != nullptr) engine_->terrains.set_level(level_);
        add_stock();
        for (const ModCode& mod : origin_.mods)
            if (const auto reason = set_up_guarded(mod)) return leave_out({mod.id()}, *reason);
        return check_steps() && start_level() && check_steps();
    }

    bool start_level() {
        apply_level_tunables();
        for (const auto& [name, value] : options_.tunables) engine_->tunables.set(name, value);
        engine_->terrains.apply_facings();
        engine_->terrains.terrain();
        if (level_ != nullptr) take_on_level();
        const auto announce = [&] {
            place_level_entities(*engine_);
            engine_->events.announce(event::level_start);
        };
        if (guard_ == nullptr) {
            announce();
        } else if (!guard_->run(announce)) {
            abandon(std::move(engine_));
            const Crash crash = guard_->crash();
            const std::string reason = fmt::format("as the level started it {}. Tell its author.", crash.what);
            return leave_out({options_.mods[crash.library].id()}, reason);
        }
        engine_->collect_errors();
        return engine_->faults.empty() || leave_out({engine_->faults.front().owner}, engine_->faults.front().message);
    }

    void take_on_level() {
        for (const std::string& line : level_->warnings) engine_->report(line);
        for (const std::string& line : published::describe_missing_mods(engine_->terrains.terrain().claims()))
            engine_->report(line);
        const Vec2 size{std::trunc(*engine_->tunables.slot("player.width")),
                        std::trunc(*engine_->tunables.slot("player.height"))};
        const auto player = WorldView{&engine_->engine()}.player();
        if (!level_->starts_by_feet || size == Vec2{18, 26} || !player) return;
        engine_->terrains.set_start(level_->start + Vec2{std::trunc((18 - size.x) / 2), 26 - size.y});
        player->respawn(engine_->terrains.terrain().level().start);
    }

    void add_stock() {
        const WorldView world{&engine_->engine()};
        rules::declare_body_tunables(world);
        rules::declare_player_tunables(world);
        rules::register_blocks(world);
        rules::register_steps(world);
        if (level_ == nullptr) return;
        // The player's size is read as it is made, so the tunables that are known by now are applied now as well.
        for (const auto& [name, value] : level_->tunables)
            if (is_declared(name)) set_from_level(name, value);
        for (const auto& [name, value] : options_.tunables)
            if (is_declared(name)) engine_->tunables.set(name, value);
        rules::spawn_player(world);
        physics::place_level_props(*engine_);
    }

    std::optional<std::string> set_up_guarded(const ModCode& mod) {
        if (guard_ == nullptr) return set_up(mod);
        std::optional<std::string> reason;
        if (guard_->run([&] { reason = set_up(mod); })) return reason;
        abandon(std::move(engine_));
        return fmt::format("its setup {}. Tell its author.", guard_->crash().what);
    }

    /// Gives the reason if it fails.
    std::optional<std::string> set_up(const ModCode& mod) {
        try {
            Owner& owner = engine_->owner(mod.id(), mod.category() == ModCategory::observer ? Presence::observed
                                                                                            : Presence::simulated);
            owner.library = mod.keep_alive;
            owner.code = code_of(mod);

            const std::string kind = "mod:" + mod.id();
            steeple_recipe recipe = read_sized(mod.description->recipe, "its recipe");
            recipe.kind = kind.c_str();
            recipe.role = STEEPLE_ROLE_MOD;
            recipe.release = nullptr; // the description keeps its data
            engine_->registry()->add(make_recipe(recipe, owner));
            const Object& object =
                engine_->create(engine_->kind(kind), engine_->root(), owner, mod.id(), version_arguments(mod));
            if (const auto setup = object.hooks<steeple_mod_hooks>().setup) call_hook(object, setup);
        } catch (const std::exception& error) {
            return error.what();
        }
        engine_->collect_errors();
        if (engine_->faults.empty()) return {};
        const std::string& message = engine_->faults.front().message;
        const std::string prefix = fmt::format("mod '{}': ", mod.id());
        return message.substr(message.starts_with(prefix) ? prefix.size() : 0);
    }

    /// Anchors are checked only now, since a mod may anchor to a step that a later one brings.
    bool check_steps() {
        std::optional<OrderProblem> first;
        walk(engine_->root(), [&](const Object& object) {
            auto* body = object.as<BodyComponent>();
            if (body != nullptr && !first && !body->steps().problems().empty())
                first = body->steps().problems().front();
            return true;
        });
        return !first || leave_out(first->owners, first->message);
    }

    bool leave_out(const std::vector<std::string>& ids, const std::string& reason) {
        const std::size_t before = origin_.mods.size();
        for (const std::string& id : ids) {
            if (std::erase_if(origin_.mods, [&](const ModCode& mod) { return mod.id() == id; }) > 0)
                origin_.failures.push_back({id, reason});
        }
        if (origin_.mods.size() == before) throw Error{reason};
        return false;
    }

    void apply_level_tunables() {
        if (level_ == nullptr) return;
        for (const auto& [name, value] : level_->tunables) {
            if (belongs_to_absent_mod(name))
                engine_->report(
                    fmt::format("{}: tunable '{}' is ignored, since no loaded mod declares it", level_name(), name));
            else
                set_from_level(name, value);
        }
    }

    void set_from_level(const std::string& name, float value) {
        try {
            engine_->tunables.set(name, value);
        } catch (const Error& error) {
            throw Error{fmt::format("{}: {}", level_name(), error.what())};
        }
    }

    /// The file that a level's tunables come from.
    [[nodiscard]] std::string level_name() const {
        return level_->source.empty() ? "the level" : (level_->source.parent_path() / "level.json").string();
    }
    [[nodiscard]] bool is_declared(const std::string& name) const {
        const auto& all = engine_->tunables.declared();
        return std::any_of(all.begin(), all.end(), [&](const TunableInfo& info) { return info.name == name; });
    }
    /// A name in a namespace that nothing has declared is an absent mod's; any other unknown name is a typo.
    [[nodiscard]] bool belongs_to_absent_mod(const std::string& name) const {
        const std::size_t dot = name.find('.');
        const auto& all = engine_->tunables.declared();
        const auto shares_namespace = [&](const TunableInfo& info) {
            return info.name.starts_with(name.substr(0, dot + 1));
        };
        return dot != std::string::npos && std::none_of(all.begin(), all.end(), shares_namespace);
    }

    std::shared_ptr<const Level> level_;
    const WorldOptions& options_;
    Origin origin_;
    std::unique_ptr<Engine> engine_;
    std::unique_ptr<CrashGuard> guard_ = guard_for(options_.mods, setup_patience());
};

std::unique_ptr<Engine> Engine::assemble(const std::shared_ptr<const Level>& level, const WorldOptions& options) {
    constexpr std::int64_t clock_limit = std::int64_t{1} << 53U;
    if (options.clock > clock_limit || options.clock < -clock_limit)
        throw Error{
            fmt::format("the clock cannot start at {}. Keep it within {} of zero.", options.clock, clock_limit)};
    for (const ModCode& mod : options.mods)
        if (mod.description == nullptr || mod.description->id == nullptr)
            throw Error{"a mod has no description or no id"};
    WorldOptions whole = options;
    std::erase_if(whole.mods, [](const ModCode& mod) { return mod.origin.is_of_level; });
    for (const ModCode& script : level != nullptr && level->scripts ? level->scripts->mods : std::vector<ModCode>{}) {
        if (std::ranges::count(options.failed_scripts, script.origin) > 0) continue;
        // The level's own takes the place of an installed copy.
        std::erase_if(whole.mods, [&](const ModCode& mod) { return !mod.essential && mod.id() == script.id(); });
        whole.mods.push_back(script);
    }
    return Assembly{level, whole, {whole.mods, {}, {}}}.build();
}

} // namespace steeple::host
