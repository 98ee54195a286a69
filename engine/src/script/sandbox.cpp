#include "script/sandbox.hpp"

#include "base/strings.hpp"
#include "script/bindings.hpp"
#include "script/lua_prelude.hpp"

#include <steeple/outside.hpp>

#include <fmt/format.h>
#include <lualib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace steeple::script {
namespace {

using nlohmann::json;

constexpr std::int64_t step_budget = 1'000'000;
constexpr int steps_between_counts = 500;
constexpr std::size_t bytes_a_step = 16;
/// With room for Lua's own header.
constexpr std::size_t string_limit = 8192 + 32;
constexpr std::size_t name_limit = 1024;
constexpr auto out_of_steps =
    "it took more than 1,000,000 steps of work and memory at once. Look for a loop or a recursion that never ends";

/// The file and the line of the innermost call that is the script's own.
std::string place_in_script(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; level < 16 && lua_getstack(lua, level, &frame) != 0; ++level)
        if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.source[0] == '@')
            return fmt::format("{}:{}", frame.short_src, frame.currentline);
    return {};
}

int push_place(lua_State* lua) {
    lua_pushstring(lua, place_in_script(lua).c_str());
    return 1;
}

int push_upvalues(lua_State* lua) {
    lua_newtable(lua);
    for (int index = 1; lua_getupvalue(lua, 1, index) != nullptr; ++index) lua_rawseti(lua, 2, index);
    return 1;
}

int charge_steps(lua_State* lua) {
    Sandbox::of(lua).charge(luaL_checknumber(lua, 1));
    return 0;
}

/// Of the value on top. `room` is how many more values the declarations may hold.
json to_json(lua_State* lua, int depth, int& room) {
    if (--room < 0 || depth > 8) throw Error{"its declarations hold more than 50,000 values, or nest more than 8 deep"};
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN: return lua_toboolean(lua, -1) != 0;
    case LUA_TNUMBER: return lua_isinteger(lua, -1) != 0 ? json(lua_tointeger(lua, -1)) : json(lua_tonumber(lua, -1));
    case LUA_TSTRING: return lua_tostring(lua, -1);
    case LUA_TTABLE: break;
    default: return true;
    }
    json result;
    for (int index = 1; lua_rawgeti(lua, -1, index) != LUA_TNIL; ++index, lua_pop(lua, 1))
        result.push_back(to_json(lua, depth + 1, room));
    for (const bool is_list = result.is_array(); lua_next(lua, -2) != 0; lua_pop(lua, 1))
        if (!is_list && lua_type(lua, -2) == LUA_TSTRING) result[lua_tostring(lua, -2)] = to_json(lua, depth + 1, room);
    return result;
}

} // namespace

Sandbox::Sandbox(const Source& source, steeple_world* world, json* declarations) : source_{source} {
    lua_.reset(lua_newstate(allocate, this));
    lua_State* const lua = lua_.get();
    if (lua == nullptr) throw std::bad_alloc{};
    *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
    for (const auto& [name, open] : {luaL_Reg{LUA_GNAME, luaopen_base},
                                     {LUA_STRLIBNAME, luaopen_string},
                                     {LUA_TABLIBNAME, luaopen_table},
                                     {LUA_MATHLIBNAME, luaopen_math}})
        luaL_requiref(lua, name, open, 1);
    lua_settop(lua, 0);
    lua_checkstack(lua, 64);

    enum Slot { handler = 1, require, declared, freeze };
    lua_pushcfunction(lua, explain_error);
    luaL_loadbufferx(lua, lua_prelude, std::string_view{lua_prelude}.size(), "=steeple", "t");
    push_bindings(lua);
    constexpr std::array<luaL_Reg, 5> own{{{"place", guarded<push_place>},
                                           {"upvalues", push_upvalues},
                                           {"charge", guarded<charge_steps, 0>},
                                           {"compile", guarded<compile>},
                                           {nullptr, nullptr}}};
    luaL_setfuncs(lua, own.data(), 0);
    refill();
    run(2, 3, handler);

    refill();
    lua_pushvalue(lua, require);
    lua_pushstring(lua, source.main.c_str());
    run(1, 0, handler);
    lua_pushvalue(lua, declared);
    if (int room = 50000; declarations != nullptr) *declarations = to_json(lua, 0, room);
    note_functions(declared);

    refill();
    steps_left_ *= 64; // it is bounded by what the file has made
    lua_pushvalue(lua, freeze);
    run(0, 1, handler);
    lua_replace(lua, handler);
    lua_settop(lua, 1);
    watch_upvalues(1);
    refill();
    world_ = world;
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    if (size == 0) {
        std::free(block);
        return nullptr;
    }
    // Nothing is refused here, where an error would have no line. No one instruction can take much.
    if (auto& sandbox = *static_cast<Sandbox*>(self); sandbox.is_counting_) {
        sandbox.steps_left_ -=
            static_cast<std::int64_t>((block == nullptr ? size : size - std::min(size, old_size)) / bytes_a_step);
        if (sandbox.steps_left_ < 0) sandbox.stop(out_of_steps);
        if (block == nullptr && old_size == LUA_TSTRING && size > string_limit)
            sandbox.stop("it made a string of more than 8,192 bytes");
    }
    return std::realloc(block, size);
}

void Sandbox::count_instructions(lua_State* lua, lua_Debug* /*where*/) {
    Sandbox& sandbox = of(lua);
    if ((sandbox.steps_left_ -= steps_between_counts) < 0) sandbox.stop(out_of_steps);
    if (sandbox.stopped_by_ == nullptr) return;
    lua_pushstring(lua, sandbox.stopped_by_);
    lua_error(lua);
}

void Sandbox::stop(const char* why) {
    if (stopped_by_ != nullptr) return;
    stopped_by_ = why;
    lua_sethook(lua(), count_instructions, LUA_MASKCOUNT, 1);
}

void Sandbox::charge(double steps) {
    if (!(steps <= static_cast<double>(steps_left_))) {
        stop(out_of_steps);
        throw Error{stopped_by_};
    }
    steps_left_ -= static_cast<std::int64_t>(std::max(steps, 0.0));
}

void Sandbox::refill() {
    if (depth_ > 0) return; // a script can emit an event of any name
    steps_left_ = step_budget;
    stopped_by_ = nullptr;
    lua_sethook(lua(), count_instructions, LUA_MASKCOUNT, steps_between_counts);
}

const char* Sandbox::keep_name(const char* name) {
    if (names_.size() == name_limit && !names_.contains(name))
        throw Error{fmt::format("a script may use {} names of items, events, sounds and pictures", name_limit)};
    return names_.emplace(name).first->c_str();
}

WorldView Sandbox::world() const {
    if (world_ == nullptr)
        throw Error{"there is no world yet while the file runs. Do this in a hook, such as the mod's `setup`"};
    return WorldView{world_};
}

int Sandbox::explain_error(lua_State* lua) {
    const Unwatched unwatched{of(lua)};
    std::string message =
        lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "it raised an error that is not text";
    if (const std::string place = place_in_script(lua); message.find(".lua:") == std::string::npos)
        message = (place.empty() ? of(lua).source_.main + ".lua" : place) + ": " + message;
    lua_Debug frame;
    for (int level = 1, shown = 0; shown < 6 && lua_getstack(lua, level, &frame) != 0 && level < 32; ++level)
        if (lua_getinfo(lua, "Sln", &frame) != 0 && frame.source[0] == '@')
            message += fmt::format("{}{}:{}{}", shown++ == 0 ? ". Traceback: " : ", from ", frame.short_src,
                                   frame.currentline, frame.name != nullptr ? fmt::format(" in {}", frame.name) : "");
    lua_pushstring(lua, message.c_str());
    return 1;
}

int Sandbox::compile(lua_State* lua) {
    const std::string name = luaL_checkstring(lua, 1);
    const auto& files = of(lua).source_.files;
    if (!files.contains(name)) throw Error{fmt::format("there is no module {} in the mod's own folder", excerpt(name))};
    const auto compiles = [&](const std::string& text) {
        return luaL_loadbufferx(lua, text.data(), text.size(), ("@" + name + ".lua").c_str(), "t") == LUA_OK;
    };
    std::string text = files.at(name);
    if (!compiles(text)) return lua_error(lua);
    // In a string or a comment the change makes no difference.
    if (const bool has_caret = text.find('^') != std::string::npos; has_caret) {
        std::ranges::replace(text, '^', '$');
        if (!compiles(text)) {
            const std::string_view message = lua_tostring(lua, -1);
            throw Error{fmt::format("{}: ^ rounds differently on different systems. Multiply, or use math.sqrt",
                                    message.substr(0, message.find(": ")))};
        }
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, 2);
    lua_setupvalue(lua, -2, 1);
    return 1;
}

void Sandbox::run(int arguments, int results, int handler) {
    is_counting_ = true;
    ++depth_;
    const int status = lua_pcall(lua(), arguments, results, handler);
    --depth_;
    is_counting_ = false;
    if (status != LUA_OK) throw Error{lua_type(lua(), -1) == LUA_TSTRING ? lua_tostring(lua(), -1) : "it failed"};
    if (stopped_by_ != nullptr) throw Error{fmt::format("{}.lua: {}", source_.main, stopped_by_)};
}

void Sandbox::begin_call(int function) {
    if (lua_checkstack(lua(), 16) == 0) throw Error{out_of_steps};
    lua_pushcfunction(lua(), explain_error);
    lua_rawgeti(lua(), LUA_REGISTRYINDEX, function);
}

void Sandbox::finish_call(int base) {
    run(lua_gettop(lua()) - base - 2, 1, base + 1);
    if (depth_ == 0) check_upvalues();
}

void Sandbox::report(Handle object, const char* message) {
    try {
        if (depth_ == 0) check_upvalues();
    } catch (const Error&) { // they are put back, and the first error is the one to tell
    }
    world_->outside->log(world_, message);
    world_->objects->fail(world_, object, message);
}

void Sandbox::note_functions(int declarations) {
    lua_State* const lua = lua_.get();
    const auto note = [&](const std::string& prefix) {
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            if (lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1)) {
                const std::string key = prefix + lua_tostring(lua, -2);
                functions_.back()[key] = luaL_ref(lua, LUA_REGISTRYINDEX);
            } else {
                lua_pop(lua, 1);
            }
        }
    };
    for (int index = 1; lua_rawgeti(lua, declarations, index) == LUA_TTABLE; ++index, lua_pop(lua, 3)) {
        functions_.emplace_back();
        lua_getfield(lua, -1, "given");
        note("");
        if (lua_getfield(lua, -1, "events") == LUA_TTABLE) note("events.");
    }
}

int Sandbox::function_of(std::size_t declaration, const std::string& key) const {
    return declaration < functions_.size() && functions_[declaration].contains(key) ? functions_[declaration].at(key)
                                                                                    : LUA_NOREF;
}

void Sandbox::watch_upvalues(int functions) {
    constexpr std::size_t upvalue_limit = 1000;
    lua_State* const lua = lua_.get();
    std::set<void*> seen;
    for (int next = 1; lua_rawgeti(lua, functions, next) == LUA_TFUNCTION; ++next, lua_pop(lua, 1)) {
        for (int index = 1; lua_checkstack(lua, 4) != 0 && lua_getupvalue(lua, -1, index) != nullptr; ++index) {
            if (!seen.insert(lua_upvalueid(lua, -2, index)).second) {
                lua_pop(lua, 1);
                continue;
            }
            upvalues_.push_back(index);
            lua_pushvalue(lua, -2);
        }
        if (upvalues_.size() > upvalue_limit)
            throw Error{fmt::format(
                "{}.lua: its functions use more than {} variables from outside them. Gather them in tables.",
                source_.main, upvalue_limit)};
    }
    lua_pop(lua, 1);
    lua_remove(lua, functions);
}

void Sandbox::check_upvalues() {
    lua_State* const lua = lua_.get();
    std::string changed;
    int function = 1;
    for (const int index : upvalues_) {
        const char* name = lua_getupvalue(lua, function, index);
        const bool is_same = lua_rawequal(lua, -1, function + 1) != 0 ||
                             (lua_type(lua, -1) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, -1)) &&
                              std::isnan(lua_tonumber(lua, function + 1)));
        lua_pop(lua, 1);
        if (!is_same) {
            changed = changed.empty() ? name : std::min<std::string>(changed, name);
            lua_pushvalue(lua, function + 1);
            lua_setupvalue(lua, function, index);
        }
        function += 2;
    }
    if (!changed.empty())
        throw Error{fmt::format(
            "{}.lua: '{}' cannot be changed once the file has run. Declare it as state, or make it local to the hook",
            source_.main, changed)};
}

} // namespace steeple::script
