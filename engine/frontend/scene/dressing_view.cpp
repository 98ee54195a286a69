#include "frontend/scene/dressing_view.hpp"

#include "base/run_time.hpp"
#include "body/clearing.hpp"
#include "frontend/scene/map_art.hpp"
#include "frontend/scene/precipitation.hpp"
#include "level/formats/picture.hpp"

#include <steeple/noise.hpp>

#include <numeric>

namespace steeple::host {
namespace {

using Role = Decoration::Role;

constexpr float veil_ticks = 12;
constexpr int puff_ticks = 20;

int cell_at(const Flipbook& book, double seconds) {
    const auto cycled = [](double value, double period) { return value - std::floor(value / period) * period; };
    if (const double total = std::accumulate(book.seconds.begin(), book.seconds.end(), 0.0); total > 0) {
        int cell = 0;
        for (double left = cycled(seconds, total); cell + 1 < std::ssize(book.seconds) && left >= book.seconds[cell];)
            left -= book.seconds[cell++];
        return cell;
    }
    const int count = book.columns * book.rows;
    return std::clamp(static_cast<int>(cycled(seconds * book.cells_a_second, count)), 0, count - 1);
}

} // namespace

void DressingView::update(const World& world, int screen) {
    if (screen_ != screen || whole_ != world.level()->dressing) {
        whole_ = world.level()->dressing;
        screen_ = screen;
        dressing_ = dressing_of(*world.level(), screen);
        is_settled_ = false;
        load_pictures();
    }
    if (std::exchange(is_settled_, true) || dressing_ == nullptr) return;
    puff_.reset();
    opacities_.clear();
    for (const Decoration& it : dressing_->decorations)
        opacities_.push_back(it.role == Role::veil && is_touched(it, world) ? 0 : 1);
}

void DressingView::load_pictures() {
    if (dressing_ == nullptr) return pictures_.clear();
    const std::set<std::filesystem::path> wanted = dressing_->pictures();
    std::erase_if(pictures_, [&](const auto& held) { return !wanted.contains(held.first); });
    std::int64_t room = dressing_pixel_limit;
    for (const auto& held : pictures_) room -= std::ssize(held.second.pixels);
    for (const std::filesystem::path& file : wanted) {
        const auto [held, is_new] = pictures_.try_emplace(file);
        try {
            if (is_new) room -= std::ssize((held->second = load_dressing_picture(file, room)).pixels);
        } catch (const Error&) { // it stays empty
        }
    }
}

const Image* DressingView::picture(const std::filesystem::path& file) const {
    const auto found = pictures_.find(file);
    return found != pictures_.end() && !found->second.pixels.empty() ? &found->second : nullptr;
}

Box DressingView::box_of(const Decoration& decoration) const {
    const Flipbook& book = decoration.pictures;
    const Image* sheet = picture(book.file);
    if (sheet == nullptr) return {};
    return {to_pixel(decoration.corner.x), to_pixel(decoration.corner.y), sheet->width / book.columns,
            sheet->height / book.rows};
}

bool DressingView::is_touched(const Decoration& veil, const World& world) const {
    const Box player = shifted(hitbox(world.player()->body()), 0, *screen_ * screen_height);
    const auto touches = [&](Box trigger) { return overlap(player, trigger); };
    return veil.triggers.empty() ? touches(box_of(veil)) : std::ranges::any_of(veil.triggers, touches);
}

bool DressingView::tick(const World& world, int screen) {
    update(world, screen);
    if (dressing_ == nullptr) return false;
    bool opens = false;
    for (std::size_t i = 0; i < opacities_.size(); ++i) {
        const Decoration& veil = dressing_->decorations[i];
        const bool fades = veil.role == Role::veil && is_touched(veil, world);
        opens |= fades && opacities_[i] == 1;
        opacities_[i] = std::clamp(opacities_[i] + (fades ? -1.0F : 1.0F) / veil_ticks, 0.0F, 1.0F);
    }
    if (puff_ && ++puff_->age == puff_ticks) puff_.reset();
    for (const Cue& cue : world.cues())
        if (dressing_->puff && (cue.name.id == cue::jump.id || cue.name.id == cue::land.id) &&
            world.player()->body().on_snow)
            puff_ = {cue.position};
    return opens;
}

float DressingView::opacity_of(std::size_t index) const {
    const std::vector<Decoration>& all = dressing_->decorations;
    if (all[index].role != Role::on_veil) return opacities_[index];
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].role == Role::veil && overlap(box_of(all[i]), box_of(all[index]))) return opacities_[i];
    return *std::ranges::min_element(opacities_);
}

void DressingView::draw_decoration(Canvas& canvas, std::size_t index, Point corner, double seconds) const {
    const Decoration& it = dressing_->decorations[index];
    const Box box = box_of(it);
    if (box.width == 0 || box.height == 0) return;
    const int cell =
        cell_at(it.pictures, seconds + (it.starts_anywhere ? 1000 * noise(static_cast<int>(index), *screen_) : 0));
    const Box part{cell % it.pictures.columns * box.width, cell / it.pictures.columns * box.height, box.width,
                   box.height};
    const bool across = it.role == Role::band_across, down = it.role == Role::band_down;
    // A band is laid again and again, from before the screen's edge to the other.
    const int stride = down ? box.height : box.width;
    const int first =
        across || down ? wrap(static_cast<int>(std::fmod(std::floor(seconds * it.speed), stride)), stride) - stride : 0;
    for (int along = first; along < (across ? screen_width : down ? screen_height : 1); along += stride)
        draw_over(canvas, *picture(it.pictures.file),
                  {corner.x + box.x + (down ? 0 : along), corner.y + box.y + (down ? along : 0)}, part,
                  opacity_of(index), it.is_mirrored);
}

void DressingView::draw(Canvas& canvas, Depth depth, const Shot& shot) const {
    if (dressing_ == nullptr) return;
    const Point corner{-shot.view.x, -shot.screen * screen_height - shot.view.y};
    const double seconds = std::chrono::duration<double>{tick_length}.count() * static_cast<double>(shot.world.clock());
    for (std::size_t i = 0; i < dressing_->decorations.size(); ++i)
        if (dressing_->decorations[i].depth == depth) draw_decoration(canvas, i, corner, seconds);
    for (const Precipitation& weather : dressing_->weather)
        if (weather.depth == depth) draw_precipitation(canvas, weather, picture(weather.mask), corner, seconds);
    if (depth == Depth::cover && puff_)
        draw_puff(canvas, {to_pixel(puff_->place.x) - shot.view.x, to_pixel(puff_->place.y) - shot.view.y},
                  *dressing_->puff, static_cast<float>(puff_->age) / puff_ticks);
}

void DressingView::shake(Canvas& canvas, std::int64_t clock) const {
    if (dressing_ == nullptr || !dressing_->shakes) return;
    const int width = canvas.width();
    for (int y = 0; y < canvas.height(); ++y)
        if (Pixel* row = canvas.row(y); (clock & 4) != 0)
            std::shift_left(row, row + width, 1);
        else
            std::shift_right(row, row + width, 1);
}

} // namespace steeple::host
