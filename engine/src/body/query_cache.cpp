#include "body/query_cache.hpp"

namespace steeple::host {

const Collision& QueryCache::start_over(const Body& body) {
    newest_->pixel = older_->pixel = nowhere;
    is_terrain_all_ = !obstacles_.is_dynamic();
    clear_ = {};
    screen_ = body.screen;
    size_ = pair(body.width, body.height);
    rules_ = {std::bit_cast<float>(classic_slopes_) != 0, body.upside_down, 0};
    return query_moved(body);
}

const Collision& QueryCache::query_moved(const Body& body) {
    position_ = std::bit_cast<std::uint64_t>(body.position);
    const std::int32_t x = to_pixel(body.position.x);
    const std::int32_t y = to_pixel(body.position.y);
    if (pair(x, y) == newest_->pixel) return *answer_;
    std::swap(newest_, older_);
    return std::exchange(newest_->pixel, pair(x, y)) == pair(x, y) ? *(answer_ = newest_->answer)
                                                                   : ask_terrain(body, x, y);
}

const Collision& QueryCache::ask_terrain(const Body& body, std::int32_t x, std::int32_t y) {
    if (!is_terrain_all_ && !clear_.holds(x, y)) [[unlikely]]
        return ask_obstacles(body);
    answer_ = &terrain_->query({x, y, body.width, body.height}, body.screen, rules_, newest_->room);
    return *(newest_->answer = answer_);
}

const Collision& QueryCache::ask_obstacles(const Body& body) {
    const Box box = hitbox(body);
    clear_ = obstacles_.clearing_for(box);
    if (!obstacles_.query(box, body.screen, body.upside_down, newest_->room)) forget();
    return *(newest_->answer = answer_ = &newest_->room);
}

} // namespace steeple::host
