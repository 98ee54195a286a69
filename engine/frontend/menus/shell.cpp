#include "frontend/menus/shell.hpp"

#include "base/run_time.hpp"
#include "frontend/levels.hpp"
#include "frontend/menus/pages.hpp"
#include "frontend/notebook.hpp"
#include "session/session_tools.hpp"
#include "world/mod_sets.hpp"
#include "world/presentation/mod_pages.hpp"
#include "world/surroundings.hpp"

#include <fmt/format.h>

#include <steeple/strings.hpp>

namespace steeple::host {
namespace {

namespace fs = std::filesystem;

constexpr auto options_file = "settings.json";
constexpr int frames_before_repeat = 22, frames_between_repeats = 5;
constexpr int end_screen_deaf_frames = 30;

/// A save is DATA/saves/LEVEL/save.json.
fs::path data_folder_of(const Session& session) {
    const fs::path save = session.save_path();
    return save.empty() ? save : fs::absolute(save).parent_path().parent_path().parent_path();
}

void require_playable(const World& world) {
    for (const std::string& id : world.level()->required_mods)
        if (std::ranges::find(world.mods(), id, &ModCode::id) == world.mods().end())
            throw Error{fmt::format("'{}' cannot be played without the mod '{}'.", world.level()->title, id)};
    if (const std::vector<std::string> missing = world.missing_blocks(); !missing.empty())
        throw Error{fmt::format("'{}' cannot be played without the mod that provides the block '{}'.",
                                world.level()->title, missing.front())};
}

} // namespace

Shell::Shell(const Game& game, Session& session, const PlayOptions& launch, int largest_scale)
    : launch_{launch}, largest_scale_{largest_scale}, data_folder_{data_folder_of(session)}, game_{game, session,
                                                                                                   launch} {
    std::vector<std::string> messages;
    Options options = data_folder_.empty() ? Options{} : load_options(data_folder_ / options_file, messages);
    if (launch.scale != 0) {
        options.scale = launch.scale;
        options.fullscreen = false;
    }
    game_.set_options(options);
    game_.announce(messages);
    if (launch.watcher != nullptr)
        for (const ModStatus& mod : launch.watcher->mods().statuses)
            if (mod.state == ModState::failed)
                game_.say(fmt::format("Mod '{}' is left out. The Mods menu says why.", mod.id));
    if (!launch.level_path.empty()) watch(launch.level_path);
    inspecting_ = launch.inspector;
    if (launch.title) go_to_title();
    game_.set_covered(in_menu());
}

void Shell::watch(const fs::path& level) {
    is_edited_outside_ = false;
    if (launch_.set_up_session) last_visit(data_folder_).set("level", fs::absolute(level).string());
    level_watcher_.emplace(level, [this](const Level& next) { game_.scene().vet(next, session().world().mods()); });
}

void Shell::open(Page (*make)(Shell&)) {
    menus_.push([this, make] { return make(*this); });
}

void Shell::change(const std::function<void(Options&)>& edit) {
    Options changed = options();
    edit(changed);
    if (changed == options()) return;
    std::vector<std::string> messages;
    if (!data_folder_.empty()) save_options(data_folder_ / options_file, options(), changed, messages);
    game_.set_options(changed);
    game_.announce(messages);
}

void Shell::rebind(Device device, const std::function<void(KeyMap&)>& edit) {
    KeyMap keys = game_.controls().keys(device);
    edit(keys);
    for (const Shortcut& shortcut : shortcuts())
        for (const std::string& key : game_.controls().keys(device).of(shortcut.name))
            if (const std::string holder = keys.action_of(key);
                !holder.empty() && holder != shortcut.name && keys.of(shortcut.name).empty())
                game_.say(fmt::format("{} was the key for '{}', which now has none. Give it one under {}.",
                                      game_.controls().label(device, key), shortcut.label,
                                      device == Device::pad ? "Gamepad" : "Shortcuts"));
    if (keys != game_.controls().keys(device)) change([&](Options& it) { it.keys(device) = keys; });
}

void Shell::start_new_run() {
    game_.start_new_run();
    resume();
}

void Shell::go_to_title() {
    if (session().playing() || session().practising()) game_.stop_playing();
    menus_.clear();
    open(title_page);
    at_title_ = true;
}

void Shell::reopen(const std::shared_ptr<const Level>& level) {
    game_.set_watcher(nullptr); // the old one may be gone, whatever comes of making the next
    const SessionSetup setup = launch_.set_up_session();
    game_.set_watcher(setup.watcher);
    const World trial{level, setup.options.world};
    require_playable(trial);
    game_.replace_session(trial, setup.options);
}

void Shell::open_level(const fs::path& path) {
    const auto level = std::make_shared<const Level>(load_level(path));
    if (std::error_code ignored; session().playing() || session().world().player()->progress().won ||
                                 !fs::equivalent(level->source, session().world().level()->source, ignored)) {
        reopen(level);
        watch(path);
    }
    resume();
}

std::optional<fs::path> Shell::next_level() const {
    const std::vector<fs::path> levels = levels_of(game_.definition());
    for (std::size_t i = 1; i < levels.size() && launch_.set_up_session; ++i)
        if (is_map_of(session().world().level()->source, levels[i - 1])) return levels[i];
    return {};
}

void Shell::serve_slots() {
    for (const SlotRequest& request : std::exchange(surroundings_of(session().world())->slot_requests, {}))
        respond([&] {
            if (!request.loads)
                host::save_named(session(), request.name);
            else if (game_.load_named(request.name))
                resume();
            else
                throw Error{fmt::format("There is no slot {}.", excerpt(request.name))};
            return Response::nothing;
        });
}

void Shell::serve_questions() {
    if (in_menu()) return;
    if (unanswered_) session().post({*std::exchange(unanswered_, std::nullopt), -1});
    const std::optional<Question> question = take_question(session().world());
    if (!question || session().playing()) return;
    Page page{.title = question->line.speaker, .text = question->line.text, .look = PageStyle::card};
    for (const std::string& choice : question->choices)
        page.rows.push_back(action(game_.font().shorten(choice, page.width - 60),
                                   [this, index = static_cast<double>(page.rows.size())] {
                                       session().post({*std::exchange(unanswered_, std::nullopt), index});
                                       menus_.pop();
                                   }));
    unanswered_ = question->answer;
    deaf_frames_ = end_screen_deaf_frames / 2;
    menus_.push([page] { return page; });
}

void Shell::serve_requests() {
    for (const GameRequest request : take_game_requests(session().world())) {
        if (session().playing()) return;
        respond([&] {
            switch (request) {
            case GameRequest::next_level: next_level() ? open_level(*next_level()) : go_to_title(); break;
            case GameRequest::new_run: start_new_run(); break;
            case GameRequest::pause:
                if (!in_menu()) open(pause_page);
                break;
            case GameRequest::resume: resume(); break;
            case GameRequest::quit: quit(); break;
            }
            return Response::nothing;
        });
    }
}

void Shell::switch_mod(const std::string& id, bool on) {
    if (on) pardon_mod(data_folder_, id);
    save_mod_choice(data_folder_, id, on);
    // The watcher would take the choice on by itself, but that marks the run even for a mod that only watches.
    if (!launch_.set_up_session || session().playing()) return;
    try {
        reopen(session().world().level());
    } catch (const Error&) {
        save_mod_choice(data_folder_, id, !on);
        game_.set_watcher(launch_.set_up_session().watcher);
        throw;
    }
}

void Shell::watch_level() {
    if (level_watcher_ && level_watcher_->update(session())) {
        game_.say("The level has changed, and was read again.");
        is_edited_outside_ = true;
        if (std::exchange(paused_unasked_, false)) resume();
    }
    game_.set_alert(level_watcher_ ? level_watcher_->error() : "");
}

void Shell::watch_for_win() {
    const World& world = session().world();
    has_shown_win_ &= world.player()->progress().won;

    if (in_menu() || has_shown_win_ || !world.player()->progress().won || game_.modes().rewinding ||
        session().proving() || game_.shows_ending())
        return;
    has_shown_win_ = true;
    deaf_frames_ = end_screen_deaf_frames;
    open(end_page);
}

void Shell::advance() {
    ++frame_;
    deaf_frames_ = std::max(deaf_frames_ - 1, 0);
    if (capture_ && --capture_->frames_left == 0) end_capture({Device::keyboard, "Escape", true, 0});
    if (held_ && ++held_->frames >= frames_before_repeat && held_->frames % frames_between_repeats == 0)
        respond([this] { return menus_.move(held_->move); });
    watch_level();
    game_.set_at_title(at_title_);
    game_.advance();
    serve_slots();
    serve_questions();
    serve_requests();
    watch_for_win();
    game_.set_covered(in_menu());
}

void Shell::shake(Pads& pads) const {
    if (const auto rumble = std::exchange(surroundings_of(session().world())->rumble, std::nullopt))
        pads.rumble(rumble->strength, rumble->ticks * tick_length);
}

int Shell::speed() const { return in_menu() || session().playing() ? 100 : options().speed; }

std::vector<Hint> Shell::hints_for(const Page& page) const {
    if (capture_) return {{{"Esc"}, "Cancel"}};
    if (typing_) return {{{"Enter"}, "Done"}, {{"Esc"}, "Cancel"}};
    const Device device = game_.modes().device;
    const auto hint = [&](const char* key, const char* button, const char* text) {
        return Hint{{game_.controls().label(device, device == Device::pad ? button : key)}, text};
    };
    std::vector<Hint> hints{{{"↑", "↓"}, "Choose"}};
    if (!page.rows.empty()) {
        const Row& row = page.rows[menus_.cursor().row];
        if (row.adjust) hints.push_back({{"←", "→"}, "Change"});
        if (row.accept || row.accept_cell) hints.push_back(hint("Enter", "South", "Select"));
        if (row.clear_cell) hints.push_back(hint("Delete", "West", "Remove"));
    }
    if (page.look != PageStyle::title) hints.push_back(hint("Escape", "East", "Back"));
    return hints;
}

const Canvas& Shell::draw() {
    if (!in_menu()) return game_.draw();
    canvas_ = game_.draw();
    if (at_title_) game_.scene().draw_menu(canvas_, MenuPart::title_picture, canvas_.area(), frame_);
    const Page page = menus_.page();
    painter_.draw(canvas_, page, menus_.cursor(), frame_);
    std::vector<Hint> hints = hints_for(page);
    for (Hint& hint : hints) hint.text = reword(game_.definition().wording, hint.text);
    painter_.draw_hints(canvas_, hints);
    game_.draw_notices(canvas_, painter_.floor());
    return canvas_;
}

} // namespace steeple::host
