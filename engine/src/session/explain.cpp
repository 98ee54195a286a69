#include "session/explain.hpp"

#include <fmt/ranges.h>

#include <array>

namespace steeple {
namespace {

constexpr std::array<const char*, 7> pose_names{"idle", "walk", "charge", "rise", "fall", "bump", "splat"};

std::string pose_name(Pose pose) {
    const auto index = static_cast<std::size_t>(pose);
    return index < pose_names.size() ? pose_names[index] : fmt::format("pose {}", index);
}

Pose pose_in(const World& world) {
    const auto component = world.player()->get<PoseComponent>();
    return component ? Pose{component->data().pose} : Pose::idle;
}

std::string describe_body(const Body& body) {
    return fmt::format("position ({:.9g}, {:.9g}), velocity ({:.9g}, {:.9g}), screen {}{}{}", body.position.x,
                       body.position.y, body.velocity.x, body.velocity.y, body.screen + 1,
                       body.grounded ? ", grounded" : "", body.knocked ? ", knocked" : "");
}

std::string describe_buttons(Buttons buttons, const std::vector<std::string>& mod_buttons) {
    std::string held;
    for (const auto& [down, name] : {std::pair{buttons.left, " left"},
                                     {buttons.right, " right"},
                                     {buttons.up, " up"},
                                     {buttons.down, " down"},
                                     {buttons.jump, " jump"}})
        if (down) held += name;
    for (const std::string& name : mod_buttons) held += " " + name;
    return held.empty() ? " nothing" : held;
}

std::string describe_step(const StepAccount& step, const std::vector<std::string>& flags_before) {
    if (!step.ran) return step.enabled ? "(skipped)" : "(switched off)";
    std::vector<std::string> parts;
    if (std::string change = describe_change(step.before, step.after); !change.empty()) parts.push_back(change);
    const auto add_flags_not_in = [&](const auto& flags, const auto& others, const char* verb) {
        for (const std::string& flag : flags)
            if (std::find(others.begin(), others.end(), flag) == others.end()) parts.push_back(verb + flag);
    };
    add_flags_not_in(step.flags, flags_before, "sets ");
    add_flags_not_in(flags_before, step.flags, "clears ");
    if (step.stopped) parts.emplace_back("stops the list");
    return fmt::to_string(fmt::join(parts, "; "));
}

} // namespace

std::string describe_change(const Body& before, const Body& after) {
    std::vector<std::string> parts;
    const auto number = [&](const char* name, double from, double to) {
        if (from != to) parts.push_back(fmt::format("{} {:+.6g}", name, to - from));
    };
    const auto flag = [&](const char* name, bool Body::*member) {
        if (before.*member != after.*member) parts.push_back(fmt::format("{} {}", name, after.*member ? "on" : "off"));
    };
    number("x", before.position.x, after.position.x);
    number("y", before.position.y, after.position.y);
    number("vx", before.velocity.x, after.velocity.x);
    number("vy", before.velocity.y, after.velocity.y);
    number("width", before.width, after.width);
    number("height", before.height, after.height);
    number("screen", before.screen, after.screen);
    flag("grounded", &Body::grounded);
    flag("knocked", &Body::knocked);
    flag("on_ice", &Body::on_ice);
    flag("on_snow", &Body::on_snow);
    flag("in_sand", &Body::in_sand);
    flag("in_water", &Body::in_water);
    flag("in_wind", &Body::in_wind);
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string format_account(const TickAccount& account) {
    constexpr std::string_view before_label = "(before the steps)";
    constexpr std::string_view after_label = "(controls and other logic)";
    std::size_t name_width = after_label.size();
    std::size_t owner_width = 0;
    for (const StepAccount& step : account.steps) {
        name_width = std::max(name_width, step.name.size());
        owner_width = std::max(owner_width, step.owner.size());
    }

    std::string text =
        fmt::format("Tick {}, holding{}\nBefore: {}\n", account.tick,
                    describe_buttons(account.buttons, account.mod_buttons), describe_body(account.start));
    const auto add_row = [&](std::string_view name, std::string_view owner, std::string time, std::string change) {
        text += fmt::format("  {:{}}  {:{}}  {:>9}  {}", name, name_width, owner, owner_width, time, change);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    };
    if (const std::string change = describe_change(account.start, account.before_steps); !change.empty())
        add_row(before_label, "", "", change);
    std::vector<std::string> flags;
    for (const StepAccount& step : account.steps) {
        add_row(step.name, step.owner, step.ran ? fmt::format("{} ns", step.nanoseconds) : "",
                describe_step(step, flags));
        if (step.ran) flags = step.flags;
    }
    std::string controls = describe_change(account.after_steps, account.end);
    if (account.pose_before != account.pose_after)
        controls += fmt::format("{}pose {} to {}", controls.empty() ? "" : "; ", pose_name(account.pose_before),
                                pose_name(account.pose_after));
    add_row(after_label, "", "", controls);
    return text + fmt::format("After:  {}\n", describe_body(account.end));
}

std::vector<StepReport> host::trace_tick(World& world, const TickInput& input, TickGuard& guard) {
    constexpr std::size_t usual_count = 24;
    std::vector<StepReport> reports;
    reports.reserve(usual_count);
    world.trace_steps([&](const StepReport& report) { reports.push_back(report); });
    try {
        guard.run(world, input);
    } catch (...) {
        world.trace_steps({});
        throw;
    }
    world.trace_steps({});
    return reports;
}

TickAccount host::account_for_tick(World& world, const TickInput& input, TickGuard& guard) {
    const Ref<BodyComp> body = world.player()->get<BodyComp>();
    TickAccount account;
    account.tick = world.ticks() + 1;
    account.buttons = input.buttons;
    account.mod_buttons = input.mod_buttons;
    account.start = account.before_steps = body->data();
    account.pose_before = pose_in(world);
    const std::vector<Ref<steeple::Step>> steps = body->steps();
    for (const Ref<steeple::Step>& step : steps)
        account.steps.push_back({step->name(), step->owner(), step->enabled()});

    const std::vector<StepReport> reports = trace_tick(world, input, guard);
    const auto first = std::find_if(reports.begin(), reports.end(), [&](auto& it) { return it.body == body.handle(); });
    if (first != reports.end()) account.before_steps = first->before;
    account.after_steps = account.before_steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        StepAccount& step = account.steps[i];
        step.before = step.after = account.after_steps;
        const auto report = std::find_if(first, reports.end(), [&](auto& it) { return it.step == steps[i].handle(); });
        if (report == reports.end()) continue;
        step.ran = true;
        step.stopped = report->flow == Flow::stop;
        step.before = report->before;
        step.after = account.after_steps = report->after;
        step.flags = report->flags;
        step.nanoseconds = report->nanoseconds;
    }
    account.end = body ? body->data() : account.after_steps;
    account.pose_after = pose_in(world);
    return account;
}

} // namespace steeple
