#include "world/api/tables.hpp"

#include <fmt/format.h>

namespace steeple::host {

steeple_world host_tables() {
    steeple_world world{};
    world.size = sizeof world;
#define STEEPLE_SET(name) world.name = &name##_table;
    STEEPLE_TABLES(STEEPLE_SET)
    world.find_table = [](steeple_world* asked, const char* wanted, std::uint32_t version) -> const void* {
        if (wanted == nullptr || version != 1) return nullptr;
#define STEEPLE_FIND(name)                                                                                             \
    if (std::string_view{wanted} == "steeple." #name) return asked->name;
        STEEPLE_TABLES(STEEPLE_FIND)
        return nullptr;
    };
    return world;
}

const char* required(const char* text, const char* what) {
    if (text == nullptr) throw Error{fmt::format("{} is null", what)};
    return text;
}

void set_error(Owner& owner, const char* message) noexcept {
    owner.store->errors_raised = true;
    if (owner.error != nullptr) return; // the first one that nobody dealt with is the cause of the rest
    owner.error_text = message;
    owner.error = owner.error_text.c_str();
}

} // namespace steeple::host
