// One object of a script's, as its hooks and its `self` both see it.
#pragma once

#include "script/bindings.hpp"
#include "script/instance.hpp"
#include "state/store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace steeple::script {

inline constexpr auto self_type = "self";
inline constexpr steeple_id scripted_entity = steeple_id_of("steeple.scripted_entity");

struct Sandboxes final : host::System {
    explicit Sandboxes(host::Store& /*store*/) {}
    std::map<const Source*, Sandbox> by_source;
};

struct Instance {
    Instance(const Kind& its_kind, steeple_builder& builder)
        : kind{its_kind}, object{builder.world, builder.self}, sandbox{host::store_of(object)
                                                                           .system<Sandboxes>()
                                                                           .by_source
                                                                           .try_emplace(kind.source, *kind.source,
                                                                                        builder.world)
                                                                           .first->second} {
        std::vector<steeple_field> fields;
        for (const StateField& it : kind.fields)
            fields.push_back({it.name.c_str(), it.type, it.offset, it.type == STEEPLE_FIELD_U8 ? text_field_size : 1,
                              it.meaning.kind, it.meaning.period});
        if (!fields.empty())
            state = static_cast<std::byte*>(builder.state(&builder, kind.initial.data(),
                                                          static_cast<std::uint32_t>(kind.initial.size()),
                                                          fields.data(), static_cast<std::uint32_t>(fields.size())));
        for (const std::string& key : kind.hooks) functions.push_back(sandbox.function_of(kind.declaration, key));
        for (const std::string& event : kind.events)
            functions.push_back(sandbox.function_of(kind.declaration, "events." + event));

        const Sandbox::Unwatched unwatched{sandbox};
        if (lua_checkstack(lua, 4) == 0) throw Error{"the script's stack is full"};
        link = new (lua_newuserdatauv(lua, sizeof(void*), 0)) Instance* {this};
        luaL_setmetatable(lua, self_type);
        self = luaL_ref(lua, LUA_REGISTRYINDEX);
        view = &push_body(lua);
        view->user = object.handle();
        body = luaL_ref(lua, LUA_REGISTRYINDEX);
        ++sandbox.object_count;
    }
    Instance(const Instance&) = delete;
    ~Instance() {
        *link = nullptr;
        --sandbox.object_count;
        for (const int reference : {self, body}) luaL_unref(lua, LUA_REGISTRYINDEX, reference);
    }

    /// Calls a function of its with `self`, the body if there is a context, and what `more` pushes.
    template <class Result, class Read, class More = void (*)()>
    Result call(
        std::size_t function, steeple_context* context, Result fallback, const Read& read, const More& more = +[] {}) {
        if (functions[function] == LUA_NOREF) return fallback;
        steeple_context* const outer = std::exchange(view->context, context);
        const auto push_all = [&] {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, self);
            if (context != nullptr) lua_rawgeti(lua, LUA_REGISTRYINDEX, body);
            more();
        };
        fallback = sandbox.call(object.handle(), functions[function], fallback, push_all, read);
        view->context = outer;
        return fallback;
    }

    /// The index among `words` of the one that it returns. No word is the first.
    template <std::size_t count>
    std::uint32_t call_for_word(std::size_t function, steeple_context* context,
                                const std::array<const char*, count>& words) {
        return call(function, context, 0U, [&] {
            if (lua_isnil(lua, -1)) return 0U;
            const auto found = std::ranges::find(
                words, std::string_view{lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : ""});
            if (found == words.end())
                throw Error{fmt::format("{}.lua: its `{}` must return nothing, \"{}\"", kind.source->main,
                                        kind.hooks[function], fmt::join(words, "\" or \""))};
            return static_cast<std::uint32_t>(found - words.begin());
        });
    }

    void run(std::size_t function, steeple_context* context = nullptr) {
        call(function, context, 0, [] { return 0; });
    }

    const Kind& kind;
    const Object object;
    Sandbox& sandbox;
    lua_State* const lua = sandbox.lua();
    std::byte* state = nullptr;
    /// Its hooks, and then its events.
    std::vector<int> functions;
    /// The contents of the two userdata, and references to them.
    Instance** link;
    BodyView* view;
    int self, body;
};

inline Instance& instance_of(void* self) { return *static_cast<Instance*>(self); }

} // namespace steeple::script
