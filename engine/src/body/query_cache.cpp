#include "body/query_cache.hpp"

namespace steeple::host {

const Collision& QueryCache::start_over(const Body& body) {
    newest_->pixel = older_->pixel = nowhere;
    is_terrain_all_ = !obstacles_.is_dynamic();
    clear_ = {};
    if (pair(body.width, body.height) != size_) forget();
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
    const Box box{x, y, body.width, body.height};
    answer_ = &terrain_->query(box, body.screen, rules_, newest_->room);
    if (answer_ == &terrain_->open_air()) note_air(box);
    return *(newest_->answer = answer_);
}

void QueryCache::note_air(Box box) {
    const Box air = terrain_->air_around(box);
    Box places{air.x, air.y, air.width - box.width + 1, air.height - box.height + 1};
    if (!is_terrain_all_) places = clear_.part_of(places);
    air_from_ = {static_cast<float>(places.x), static_cast<float>(places.y)};
    air_to_ = {static_cast<float>(places.x + places.width - 1), static_cast<float>(places.y + places.height - 1)};
}

const Collision& QueryCache::ask_obstacles(const Body& body) {
    const Box box = hitbox(body);
    clear_ = obstacles_.clearing_for(box);
    if (!obstacles_.query(box, body.screen, body.upside_down, newest_->room)) forget();
    return *(newest_->answer = answer_ = &newest_->room);
}

} // namespace steeple::host
