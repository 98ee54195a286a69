#include "verify/law_check.hpp"

#include "session/explain.hpp"
#include "state/snapshots.hpp"
#include "world/mod_sets.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host {
namespace {

/// Ticks are run straight through for a stretch and only then tried again, so that the restores reach back a way, and
/// what is kept outside the world has had time to move on.
constexpr std::int64_t stretch_length = 240;
/// Also how long a fork is used before a new one takes its place.
constexpr std::int64_t ticks_between_saved_states = 47;

struct PlayedTick {
    std::int64_t tick = 0;
    Snapshot before;
    Snapshot after;
    std::vector<StepReport> steps;
};

using OwnerHashes = std::map<std::string, std::uint64_t>;

/// The mod that an object is down to: the one that defined it or, if the engine did, the one that made it.
const std::string& responsible_for(const SavedObject& object) {
    return object.owner == "steeple" && !object.creator.empty() ? object.creator : object.owner;
}

OwnerHashes hash_by_owner(const SavedState& state) {
    std::map<std::string, Digest> digests;
    for (const SavedObject& object : state.objects) {
        if (object.unhashed) continue;
        Digest& digest = digests[responsible_for(object)];
        digest.add_all(object.kind, object.name, object.enabled);
        for (const SavedField& field : object.fields) {
            for (const std::uint64_t value : field.values) digest.add(value);
            for (const std::string& block : field.blocks) digest.add(block);
        }
    }
    OwnerHashes hashes;
    for (const auto& [owner, digest] : digests) hashes[owner] = digest.value();
    return hashes;
}

std::vector<std::string> differing_mods(const OwnerHashes& a, const OwnerHashes& b) {
    std::set<std::string> owners;
    for (const auto& [one, other] : {std::pair{&a, &b}, {&b, &a}})
        for (const auto& [owner, hash] : *one)
            if (owner != "steeple" && (!other->contains(owner) || other->at(owner) != hash)) owners.insert(owner);
    return {owners.begin(), owners.end()};
}

std::string first_difference(SavedState expected, SavedState found) {
    for (SavedState* state : {&expected, &found}) std::erase_if(state->objects, [](auto& it) { return it.unhashed; });
    const auto same_values = [](const SavedField& a, const SavedField& b) {
        return a.values == b.values && a.blocks == b.blocks;
    };
    for (std::size_t i = 0; i < std::min(expected.objects.size(), found.objects.size()); ++i) {
        const SavedObject& a = expected.objects[i];
        const SavedObject& b = found.objects[i];
        if (a.kind != b.kind || a.enabled != b.enabled) return fmt::format("the object '{}' differs", a.name);
        const auto field =
            std::mismatch(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(), same_values);
        if (field.first != a.fields.end())
            return fmt::format("the field '{}' of '{}' differs", field.first->name, a.name);
    }
    return "the list of objects differs";
}

/// The first step that was given the same body in both runs and made something else of it.
std::optional<Handle> first_differing_step(const std::vector<StepReport>& a, const std::vector<StepReport>& b) {
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (a[i].step != b[i].step || !describe_change(a[i].before, b[i].before).empty()) break;
        if (!describe_change(a[i].after, b[i].after).empty() || a[i].flow != b[i].flow || a[i].flags != b[i].flags)
            return a[i].step;
    }
    return std::nullopt;
}

class LawCheck {
public:
    LawCheck(const std::shared_ptr<const Level>& level, const WorldOptions& options, const Recording& recording)
        : options_{options}, recording_{recording}, world_{make_world_with_known_tunables(level, options)} {}

    LawReport run() {
        std::vector<PlayedTick> first;
        while (!report_.breach && world_.ticks() < recording_.ticks()) {
            std::vector<PlayedTick> stretch = run_straight();
            // A breach of the law explains a desync or a fault at the stretch's end, and so takes its place.
            run_again(stretch);
            if (first.empty()) first = std::move(stretch);
        }
        if (!report_.breach && recording_.ticks() > stretch_length) run_again(first);
        return report_;
    }

private:
    std::vector<PlayedTick> run_straight() {
        std::vector<PlayedTick> stretch;
        while (!report_.breach && std::ssize(stretch) < stretch_length && world_.ticks() < recording_.ticks()) {
            recording_.apply_edits(world_);
            PlayedTick seen{world_.ticks() + 1, world_.snapshot(), {}, {}};
            try {
                seen.steps = trace_tick(world_, recording_.input_after(seen.tick - 1), guard_);
            } catch (const Fault& fault) {
                report_.breach = {seen.tick, fault.what(), fault.owner};
                break;
            }
            seen.after = world_.snapshot();

            report_.ticks = seen.tick;
            note_progress();
            if (const Checkpoint* expected = recording_.checkpoint_at(seen.tick)) compare(*expected);
            stretch.push_back(std::move(seen));
        }
        return stretch;
    }

    void note_progress() {
        const Ref<PlayerEntity> player = world_.player();
        if (!player) return;
        if (const auto body = player->get<BodyComp>())
            note_split(*world_.level(), body->data(), world_.ticks(), report_.found.splits);
        if (const auto progress = player->get<ProgressComponent>(); progress && progress->data().won)
            report_.found.won_at = progress->data().won_at;
    }

    void compare(const Checkpoint& expected) {
        if (visible_hash(world_) == expected.hash) {
            ++report_.hashes;
            last_match_ = expected.tick;
            return;
        }
        report_.breach = {expected.tick,
                          fmt::format("the run's hash is not the one in the replay, with which it last agreed at "
                                      "tick {}",
                                      last_match_),
                          "",
                          {},
                          true};
    }

    void run_again(const std::vector<PlayedTick>& stretch) try {
        for (const PlayedTick& seen : stretch) {
            world_.restore(seen.before);
            std::optional<World> fresh;
            if (seen.tick % ticks_between_saved_states != 1) {
                fork_.restore(seen.before);
            } else {
                fork_ = world_.fork();
                fresh = unplayed_.fork();
                load_guarded(*fresh, world_.save_state());
            }
            if (!agrees(world_, seen, "after a restore") || !agrees(fork_, seen, "in a fork") ||
                (fresh && !agrees(*fresh, seen, "after a save and a load")))
                return;
        }
    } catch (const Fault& fault) {
        report_.breach = {world_.ticks() + 1, fmt::format("its state cannot be brought back: {}", fault.what()),
                          fault.owner};
    }

    bool agrees(World& world, const PlayedTick& seen, const char* how) {
        const TickInput& input = recording_.input_after(seen.tick - 1);
        // The first of the runs again is the likeliest to differ. The others are untraced, and so run the fused steps.
        std::vector<StepReport> steps;
        try {
            if (&world == &world_)
                steps = trace_tick(world, input, guard_);
            else
                guard_.run(world, input);
        } catch (const Fault& fault) {
            report_.breach = {seen.tick, fmt::format("run again {}, it fails: {}", how, fault.what()), fault.owner};
            return false;
        }
        world.snapshot(outcome_);
        if (Snapshots::are_alike(outcome_, seen.after)) return true;
        const std::uint64_t hash = world.hash();
        world_.restore(seen.after);
        if (hash == world_.hash()) return true;

        const SavedState expected = world_.save_state();
        world.restore(outcome_);
        const SavedState found = world.save_state();
        Breach breach{seen.tick, fmt::format("run again {}, {}", how, first_difference(expected, found)), "",
                      differing_mods(hash_by_owner(expected), hash_by_owner(found))};
        if (steps.empty()) {
            world.restore(seen.before);
            steps = trace_tick(world, input, guard_);
        }
        const Ref<steeple::Step> step{world_, first_differing_step(seen.steps, steps).value_or(Handle{})};
        if (step) {
            breach.message += fmt::format(", from the step '{}' on", step->name());
            if (step->owner() != "steeple") breach.culprit = step->owner();
        }
        report_.breach = std::move(breach);
        return false;
    }

    const WorldOptions& options_;
    const Recording& recording_;
    World world_;
    /// It has only what a setup gives. Its forks are fresh worlds that need no terrain of their own.
    const World unplayed_ = make_world_with_known_tunables(world_.level(), options_);
    World fork_ = world_.fork();
    Snapshot outcome_;
    TickGuard guard_{world_};
    LawReport report_;
    std::int64_t last_match_ = 0;
};

} // namespace

LawReport check_law(const std::shared_ptr<const Level>& level, const WorldOptions& options,
                    const Recording& recording) {
    return LawCheck{level, options, recording}.run();
}

} // namespace steeple::host
