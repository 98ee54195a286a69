#include "inputs/recording.hpp"

#include <steeple/player.hpp>

namespace steeple::host {
namespace {

template <class Events>
auto first_from(Events& events, std::int64_t tick) {
    return std::partition_point(events.begin(), events.end(), [&](const auto& event) { return event.tick < tick; });
}

bool is_same(const TickInput& a, const TickInput& b) {
    const auto place = [](const TickInput& it) {
        return it.spawn ? std::optional{std::pair{it.spawn->position, it.spawn->facing_right}} : std::nullopt;
    };
    return a.buttons == b.buttons && a.mod_buttons == b.mod_buttons && a.events == b.events && place(a) == place(b);
}

} // namespace

void Edit::apply_to(World& world) const {
    if (target == Target::step)
        world.player()->get<BodyComp>()->enable(name, value != 0);
    else
        world.tunables().set(name, value);
}

std::size_t Recording::span_after(std::int64_t finished) const {
    return static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end(), finished) - ends_.begin());
}

void Recording::turn_to(std::int64_t finished) const {
    const std::size_t span = span_after(finished);
    asked_until_ = ends_.at(span);
    asked_from_ = span == 0 ? 0 : ends_[span - 1];
    asked_span_ = span;
}

std::int64_t Recording::next_mark_after(std::int64_t finished) const {
    const auto next = [&](const auto& marks) {
        const auto found = first_from(marks, finished + 1);
        return found != marks.end() ? found->tick : INT64_MAX;
    };
    static_cast<void>(input_after(finished));
    return std::min({asked_until_, next(edits_), next(checkpoints_)});
}

std::vector<InputSpan> Recording::spans() const {
    std::vector<InputSpan> all;
    for (std::size_t i = 0; i < ends_.size(); ++i) all.push_back({inputs_[i], ends_[i] - (i == 0 ? 0 : ends_[i - 1])});
    return all;
}

void Recording::append(const TickInput& input, std::int64_t count) {
    if (count <= 0) return;
    if (!inputs_.empty() && input.continues(inputs_.back())) {
        ends_.back() += count;
        return;
    }
    ends_.push_back(ticks() + count);
    inputs_.push_back(input);
}

std::span<const Edit> Recording::edits_at(std::int64_t tick) const {
    return {first_from(edits_, tick), first_from(edits_, tick + 1)};
}

const Checkpoint* Recording::checkpoint_at(std::int64_t tick) const {
    const auto found = first_from(checkpoints_, tick);
    return found != checkpoints_.end() && found->tick == tick ? &*found : nullptr;
}

void Recording::add(Edit edit) {
    const auto end = first_from(edits_, edit.tick + 1);
    const auto twin = std::find_if(first_from(edits_, edit.tick), end, [&](const Edit& other) {
        return other.target == edit.target && other.name == edit.name;
    });
    if (twin != end)
        *twin = std::move(edit);
    else
        edits_.insert(end, std::move(edit));
}

void Recording::add(Checkpoint checkpoint) {
    const auto place = first_from(checkpoints_, checkpoint.tick);
    if (place != checkpoints_.end() && place->tick == checkpoint.tick)
        *place = checkpoint;
    else
        checkpoints_.insert(place, checkpoint);
}

std::optional<std::string> Recording::apply_edits(World& world) const {
    std::optional<std::string> trouble;
    if (edits_.empty()) return trouble;
    for (const Edit& edit : edits_at(world.ticks())) {
        try {
            edit.apply_to(world);
        } catch (const Error& error) {
            trouble = error.what();
        }
    }
    return trouble;
}

void Recording::forget_checkpoints_after(std::int64_t tick) {
    checkpoints_.erase(first_from(checkpoints_, tick + 1), checkpoints_.end());
}

void Recording::truncate(std::int64_t tick) {
    asked_until_ = 0;
    forget_checkpoints_after(tick);
    edits_.erase(first_from(edits_, tick + 1), edits_.end());
    if (tick >= ticks()) return;
    const std::size_t kept = tick == 0 ? 0 : span_after(tick - 1) + 1;
    inputs_.resize(kept);
    ends_.resize(kept);
    if (kept != 0) ends_.back() = tick;
}

Recording Recording::slice(std::int64_t from, std::int64_t to) const {
    Recording part;
    for (std::size_t span = span_after(from); span < ends_.size() && from + part.ticks() < to; ++span)
        part.append(inputs_[span], std::min(ends_[span], to) - from - part.ticks());
    part.edits_.assign(first_from(edits_, from), first_from(edits_, to + 1));
    part.checkpoints_.assign(first_from(checkpoints_, from + 1), first_from(checkpoints_, to + 1));
    return part;
}

bool Recording::is_start_of(const Recording& other) const {
    if (ticks() > other.ticks()) return false;
    for (std::size_t i = 0; i < ends_.size(); ++i)
        if (!is_same(inputs_[i], other.inputs_[i]) ||
            (i + 1 < ends_.size() ? ends_[i] != other.ends_[i] : ends_[i] > other.ends_[i]))
            return false;
    return true;
}

bool Recording::restarts_timer() const {
    return std::ranges::any_of(inputs_, [](const TickInput& input) {
        return std::ranges::count(input.events, event::restart.text, &OutsideEvent::name) > 0;
    });
}

bool Recording::is_staged() const {
    return restarts_timer() ||
           std::ranges::any_of(inputs_, [](const TickInput& input) { return input.spawn.has_value(); });
}

void Recording::extend(const Recording& next) {
    for (const InputSpan& span : next.spans()) append(span.input, span.ticks);
    for (const Edit& edit : next.edits_) add(edit);
    for (const Checkpoint& checkpoint : next.checkpoints_) add(checkpoint);
}

} // namespace steeple::host
