// For mods whose description is text, and not a struct in a library.
#pragma once

#include <steeple/mod.h>

#include <nlohmann/json_fwd.hpp>

#include <deque>
#include <string>
#include <vector>

namespace steeple::host {

/// A steeple_mod with the strings that it points to. At first its recipe does nothing.
class OwnedDescription {
public:
    OwnedDescription();
    OwnedDescription(const OwnedDescription&) = delete;

    const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }
    /// Takes on what a mod.json says. Without an id there, it is made from `name`. Throws an Error that names `source`.
    void read(const nlohmann::json& manifest, const std::string& source, const std::string& name);

    steeple_mod plain{};
    steeple_recipe recipe{};

private:
    std::deque<std::string> texts_;
    std::deque<std::vector<const char*>> lists_;
};

} // namespace steeple::host
