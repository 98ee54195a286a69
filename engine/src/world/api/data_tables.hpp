// The tables for settings, input, items and services.
#pragma once

#include "world/api/tables.hpp"

namespace steeple::host {

const steeple_settings_table* settings_table();
const steeple_input_table* input_table();
const steeple_items_table* items_table();
const steeple_services_table* services_table();

} // namespace steeple::host
