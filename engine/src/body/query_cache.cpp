#include "body/query_cache.hpp"

namespace steeple::host {

const Collision& QueryCache::start_over(const Body& body) {
    newest_->pixel = older_->pixel = nowhere;
    if (obstacles_.is_dynamic()) {
        obstacles_.query(hitbox(body), body.screen, body.upside_down, newest_->room);
        return newest_->room;
    }
    screen_ = body.screen;
    size_ = pair(body.width, body.height);
    rules_ = {std::bit_cast<float>(classic_slopes_) != 0, body.upside_down, 0};
    return query_moved(body);
}

const Collision& QueryCache::query_moved(const Body& body) {
    position_ = std::bit_cast<std::uint64_t>(body.position);
    const Box box = hitbox(body);
    const std::uint64_t pixel = pair(box.x, box.y);
    if (pixel == newest_->pixel) return *newest_->answer;
    std::swap(newest_, older_);
    if (pixel == newest_->pixel) return *newest_->answer;
    newest_->pixel = pixel;
    return *(newest_->answer = &terrain_->query(box, body.screen, rules_, newest_->room));
}

} // namespace steeple::host
