// The tables for settings, input, items and services, and what their systems need of a new world and of a fork.
#pragma once

#include "world/tables.hpp"

namespace steeple::host {

const steeple_settings_table* settings_table();

} // namespace steeple::host
