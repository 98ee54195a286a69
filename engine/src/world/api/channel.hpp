// What the tables for sound and for text share: each is a queue of requests and a chain of filters.
#pragma once

#include "world/api/tables.hpp"
#include "world/presentation/presentation.hpp"

namespace steeple::host {

/// A world that nobody listens to must not fill memory.
inline constexpr std::size_t request_limit = 64;

template <auto channel, auto checked, class Plain>
void request(Caller caller, const Plain* given) {
    auto item = checked(given);
    Presentation& show = caller.store.system<Presentation>();
    if (caller.store.is_copy) return;
    auto& requests = (show.*channel).requests;
    if (requests.size() == request_limit) requests.pop_front();
    requests.push_back({&caller.owner, std::move(item)});
}

template <auto channel>
Handle add_filter(Caller caller, const steeple_placement* placement) {
    return (caller.store.system<Presentation>().*channel).filters.add(caller.owner, placement);
}

template <auto channel>
auto& filtering(Caller caller, const char* what) {
    auto& running = caller.store.system<Presentation>().*channel;
    running.filters.require_running(what);
    return running;
}

template <auto channel>
void veto(Caller caller) {
    filtering<channel>(caller, "a veto").vetoed = true;
}

/// `prepare` sees the item before each filter does.
template <class Item, class Prepare>
std::optional<Item> run_filters(Channel<Item>& channel, Name event, Item item, const Prepare& prepare) {
    for (const HookChain::Link& link : channel.filters.links()) {
        channel.replacement.reset();
        channel.vetoed = false;
        prepare(item);
        const auto plain = item.to_c();
        if (!channel.filters.run(link.hook, event, &plain)) continue;
        if (channel.vetoed) return {};
        if (channel.replacement) item = *std::move(channel.replacement);
    }
    return item;
}

} // namespace steeple::host
