// Named numbers that a level, a mod or `--set` can change. Their values are state.
#pragma once

#include <steeple/object.hpp>

#include <limits>

namespace steeple {

struct TunableInfo {
    std::string name = {};
    float value = 0;
    std::string description = {};
    float minimum = std::numeric_limits<float>::lowest();
    float maximum = std::numeric_limits<float>::max();
    /// It is 0 or 1, written false or true.
    bool is_switch = false;
};

class Tunables {
public:
    explicit Tunables(steeple_world* world) : world_{world} {}

    /// Legal before the first tick. Classes read it through a `Tunable` member.
    void declare(const TunableInfo& info) const {
        const steeple_tunable plain{sizeof(steeple_tunable),
                                    info.name.c_str(),
                                    info.description.c_str(),
                                    info.value,
                                    info.minimum,
                                    info.maximum,
                                    info.is_switch};
        detail::call(world_, world_->rules->declare_tunable, &plain);
    }
    [[nodiscard]] float get(const std::string& name) const {
        return detail::call(world_, world_->rules->tunable, name.c_str());
    }
    /// Throws for an unknown name or a value out of range.
    void set(const std::string& name, float value) const {
        detail::call(world_, world_->rules->set_tunable, name.c_str(), value);
    }
    /// With their present values, in the order they were declared.
    [[nodiscard]] std::vector<TunableInfo> list() const {
        std::vector<TunableInfo> all;
        while (const auto* next = world_->rules->tunable_at(world_, static_cast<std::uint32_t>(all.size())))
            all.push_back({next->name, next->value, next->description, next->minimum, next->maximum, next->is_switch});
        return all;
    }

private:
    steeple_world* world_;
};

inline Tunables WorldView::tunables() const { return Tunables{world_}; }

} // namespace steeple
