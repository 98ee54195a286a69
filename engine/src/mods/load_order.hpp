#pragma once

#include "mods/discovery.hpp"

namespace steeple::host {

/// Orders the candidates in use, whose ids must differ: at each point the lowest id whose dependencies have all gone
/// before. Marks the rest as failed, each with the dependency or the loop that holds it back.
std::vector<ModCode> order_mods(std::vector<Candidate>& candidates);

} // namespace steeple::host
