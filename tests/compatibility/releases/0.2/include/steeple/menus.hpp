// Pages of the menus, and what a mod may ask of the game round it. steeple/c/menus.h has the contracts.
#pragma once

#include <steeple/c/menus.h>
#include <steeple/hook_place.hpp>

#include <optional>
#include <string>
#include <vector>

namespace steeple {

enum class GameRequest : std::uint32_t {
    /// After the game's last level, it is the title screen.
    next_level = STEEPLE_REQUEST_NEXT_LEVEL,
    new_run = STEEPLE_REQUEST_NEW_RUN,
    pause = STEEPLE_REQUEST_PAUSE,
    resume = STEEPLE_REQUEST_RESUME,
    quit = STEEPLE_REQUEST_QUIT,
};

/// What a page's hook adds rows to. Each call tells what the player has just done to its row.
class MenuPage {
public:
    explicit MenuPage(const WorldView& world) : world_{world.c_world()} {}

    [[nodiscard]] WorldView world() const { return WorldView{world_}; }
    void fact(const std::string& label, const std::string& value = {}) const {
        detail::call(world_, world_->menus->fact, label.c_str(), value.c_str());
    }
    [[nodiscard]] bool action(const std::string& label) const {
        return detail::call(world_, world_->menus->action, label.c_str());
    }
    /// These two are empty unless the player has changed it.
    [[nodiscard]] std::optional<std::uint32_t> choice(const std::string& label, std::vector<const char*> choices,
                                                      std::uint32_t chosen) const {
        choices.push_back(nullptr);
        const std::uint32_t now = detail::call(world_, world_->menus->choice, label.c_str(), choices.data(), chosen);
        return now != chosen ? std::optional{now} : std::nullopt;
    }
    [[nodiscard]] std::optional<std::string> field(const std::string& label, const std::string& text) const {
        const char* typed = detail::call(world_, world_->menus->field, label.c_str(), text.c_str());
        return typed != nullptr ? std::optional<std::string>{typed} : std::nullopt;
    }

private:
    steeple_world* world_;
};

class Menus {
public:
    explicit Menus(const WorldView& world) : world_{world.c_world()} {}

    /// Is carried out after this tick or frame, if that is live.
    void request(GameRequest request) const { detail::call(world_, world_->menus->request, detail::raw(request)); }
    /// `fill(const MenuPage&)` is copied as a layer's hook is. Disable or destroy the result to take the page away.
    template <std::invocable<const MenuPage&> Fill>
    Ref<Object> add_page(const HookPlace& place, const std::string& title, Fill fill) const {
        const auto hear = [fill](const Event& event) { fill(MenuPage{event.world()}); };
        return detail::add_hook(world_, world_->menus->add_page, place, hear, title.c_str());
    }

private:
    steeple_world* world_;
};

} // namespace steeple
