// One script's own Lua state in one world, and the limits on it. docs/scripts.md states them.
#pragma once

#include <steeple/object.hpp>

#include <lauxlib.h>
#include <lua.h>
#include <nlohmann/json_fwd.hpp>

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace steeple::script {

/// Lua text by the name that `require` knows it by.
struct Source {
    std::string main;
    std::map<std::string, std::string> files;
};

class Sandbox {
public:
    /// Runs the file, and freezes what it leaves. Throws an Error with the file and the line. `declarations` is given
    /// each as {what, place, given}, with `true` in place of a function.
    Sandbox(const Source& source, steeple_world* world, nlohmann::json* declarations = nullptr);
    Sandbox(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    [[nodiscard]] lua_State* lua() const { return lua_.get(); }
    [[nodiscard]] bool has_world() const { return world_ != nullptr; }
    /// Throws while the file itself is running.
    [[nodiscard]] WorldView world() const;

    /// A reference to a declaration's function, or LUA_NOREF. That of an event is "events.NAME".
    [[nodiscard]] int function_of(std::size_t declaration, const std::string& key) const;

    /// Calls a function with what `push` puts on the stack, and gives what `read` makes of its result. If that fails,
    /// it is a fault of the object's and the result is `fallback`.
    template <class Result, class Push, class Read>
    Result call(Handle object, int function, Result fallback, const Push& push, const Read& read) noexcept {
        const Unwatched unwatched{*this};
        const int base = lua_gettop(lua());
        try {
            begin_call(function);
            push();
            finish_call(base);
            fallback = read();
        } catch (const std::exception& error) {
            report(object, error.what());
        }
        lua_settop(lua(), base);
        return fallback;
    }

    /// Counts work that is not an instruction. Throws once the budget is spent.
    void charge(double steps);
    void refill();
    /// Throws if the script has used too many names that the world would keep for ever.
    const char* keep_name(const char* name);

    /// While the host uses the state, nothing is counted.
    struct Unwatched {
        explicit Unwatched(Sandbox& its) : sandbox{its}, was_counting{std::exchange(its.is_counting_, false)} {}
        Unwatched(const Unwatched&) = delete;
        ~Unwatched() { sandbox.is_counting_ = was_counting; }
        Sandbox& sandbox;
        bool was_counting;
    };

    /// How many of the script's objects there are.
    int object_count = 0;

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void count_instructions(lua_State* lua, lua_Debug* where);
    static int explain_error(lua_State* lua);
    static int compile(lua_State* lua);
    /// Makes every instruction from here on an error, so that no `pcall` gets past it.
    void stop(const char* why);
    void run(int arguments, int results, int handler);
    void begin_call(int function);
    void finish_call(int base);
    void report(Handle object, const char* message);
    void note_functions(int declarations);
    void watch_upvalues(int functions);
    void check_upvalues();

    const Source& source_;
    steeple_world* world_ = nullptr;
    bool is_counting_ = false;
    int depth_ = 0;
    std::int64_t steps_left_ = 0;
    const char* stopped_by_ = nullptr;
    std::vector<std::map<std::string, int>> functions_;
    /// The index of each watched upvalue. Its function and its value lie on the stack, from the bottom.
    std::vector<int> upvalues_;
    std::set<std::string> names_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_{nullptr, lua_close};
};

/// The lua_CFunction for one that may throw an Error. Lua's own errors are exceptions too, and pass through.
template <int (*function)(lua_State*), int cost = 20>
int guarded(lua_State* lua) {
    try {
        if constexpr (cost > 0) Sandbox::of(lua).charge(cost);
        return function(lua);
    } catch (const std::exception& error) {
        lua_pushstring(lua, error.what());
    }
    return lua_error(lua);
}

} // namespace steeple::script
