#include "frontend/editor/editor.hpp"

#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/terminal.hpp"
#include "base/text_file.hpp"
#include "frontend/editor/packing.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

namespace fs = std::filesystem;

constexpr auto stock_patterns = R"({
    "goal": [{"width": 64, "height": 48}],
    "props": [
        {"kind": "crate", "size": [24, 24]}, {"kind": "box", "size": [24, 24]}, {"kind": "circle", "radius": 10},
        {"kind": "seesaw", "size": [112, 6], "tilt": 18}, {"kind": "pendulum", "size": [56, 8], "length": 120, "swing": 25},
        {"kind": "lantern", "length": 48}, {"kind": "chain", "length": 64}, {"kind": "rope", "length": 64},
        {"kind": "banner", "size": [24, 56]}, {"kind": "debris", "count": 5}]})";

std::vector<std::string> themes_in(const fs::path& file) {
    std::vector<std::string> names;
    for (const AssetSection& section : read_asset(file))
        if (const std::string_view name = trim(section.heading.text); lower_case(name) != "scenery")
            names.emplace_back(name);
    return names;
}

} // namespace

Editor::Editor(EditorSetup given)
    : setup{std::move(given)}, document{setup.level, setup.data / "drafts"}, font{Assets{{setup.game.assets}} /
                                                                                  "font.txt"} {
    if (document.is_modified()) message = "Your unsaved work is back. Revert gives it up.";
    has_conflict = document.has_changed_on_disk();
    attempt([&] { read_catalogue(); });
    const Level& level = *document.level();
    const Point start{to_pixel(level.start.x), to_pixel(level.start.y)};
    bench.look_at(level.is_free()
                      ? start
                      : Point{screen_width / 2, 20 - screen_at(start.y, level.screen_count()) * screen_height});
}

Editor::~Editor() {
    try {
        if (draft_job_.valid()) draft_job_.wait();
        document.commit();
        document.draft_job()();
    } catch (const Error& error) {
        print_message(error.what());
    }
}

void Editor::read_catalogue() {
    const Level& level = *document.level();
    const Assets assets = assets_of(setup.game, level, setup.world.mods);
    palette = palette_of(setup.game, level, setup.world);
    placeables.clear();
    const auto add = [&](const std::string& text, const std::string& source) {
        const nlohmann::json lists = parse_json(text, source);
        for (const auto& list : lists.items())
            for (const nlohmann::json& pattern : list.value()) {
                if (!pattern.is_object() || (pattern.contains("kind") && !pattern["kind"].is_string()))
                    throw Error{source + R"(: write lists of things, as in {"entities": [{"kind": "coin"}]}.)"};
                placeables.push_back({list.key(), pattern.value("kind", list.key()), pattern});
            }
    };
    if (const auto file = assets.find("editor.json")) add(read_bytes(*file, mebibyte), file->string());
    add(stock_patterns, "");
    themes.clear();
    for (const fs::path& folder : assets.folders)
        if (const auto file = find_ignoring_case(folder, "themes.txt"))
            std::ranges::move(themes_in(*file), std::back_inserter(themes));
}

void Editor::attempt(const std::function<void()>& edit) {
    try {
        edit();
    } catch (const Error& error) {
        document.roll_back();
        bench.let_go();
        message = error.what();
    }
}

void Editor::handle(const WindowEvent& event) {
    if (const auto* layout = std::get_if<DeviceLayout>(&event); layout != nullptr && layout->device == Device::keyboard)
        layout_ = *layout;
    if (std::holds_alternative<FocusChanged>(event)) bench.control = bench.shift = false;
    const auto* press = std::get_if<Press>(&event);
    if (press != nullptr && press->device == Device::keyboard) {
        if (press->control.ends_with("Control"))
            bench.control = press->down;
        else if (press->control.ends_with("Shift"))
            bench.shift = press->down;
        else if (press->down)
            attempt([&] { on_key(press->control); });
    }
    if (const auto* click = std::get_if<Click>(&event);
        click != nullptr && click->down && holds(bench.view.area, click->at)) {
        message.clear();
        for (const LevelMistake& mistake : insight.findings().report.mistakes) {
            const Point marker = bench.view.to_window(middle_of(mistake.place.value_or(TilePlace{})));
            if (!mistake.place || !holds({marker.x - 7, marker.y - 7, 15, 15}, click->at)) continue;
            message = mistake.message;
            if (bench.tool != Tool::eraser) return;
        }
    }
    attempt([&] { bench.handle(event); });
}

void Editor::on_key(const std::string& position) {
    // Shortcuts go by the letter on the key.
    const auto label = layout_.labels.find(position);
    const bool is_letter =
        label != layout_.labels.end() && label->second.size() == 1 && label->second >= "A" && label->second <= "Z";
    const std::string& key = is_letter ? label->second : position;
    if (key == "Tab")
        wants_to_play = true;
    else if (bench.control && key == "S")
        save();
    else if (bench.control && key == "E")
        pack();
    else if (bench.control && key == "Q")
        wants_to_leave = true;
    else
        bench.press(key);
}

bool Editor::save(bool overwrites) {
    bench.let_go();
    has_conflict = !overwrites && document.has_changed_on_disk();
    if (has_conflict) return false;
    document.save();
    message = "Saved in " + fs::absolute(document.level()->source).parent_path().string();
    return true;
}

void Editor::reload() {
    bench.choose(bench.tool);
    bench.chosen_thing.reset();
    static_cast<void>(LevelDocument{setup.level}); // nothing is given up for files that cannot be read
    if (draft_job_.valid()) draft_job_.wait();
    document.discard_draft();
    document = LevelDocument{setup.level, setup.data / "drafts"};
    bench.ink = MapTile{{0, 0, 0}}; // the names of blocks are numbered anew
    bench.forget_clipboard();
    has_conflict = false;
    read_catalogue();
    message = "This is the level as it is on disk.";
}

void Editor::pack() {
    insight.update(document.level(), bench.screen());
    const Findings& findings = insight.findings();
    if (findings.stage < Findings::Stage::rough_route || findings.solution.verdict != SolveVerdict::solved)
        throw Error{
            insight.is_working()
                ? "The search for a route goes on. Pack when it has one."
                : "There is no route to pack as proof. The command `pack --unproven` packs a level without one."};
    if (!save()) return;
    fs::path zip = fs::weakly_canonical(document.level()->source).parent_path();
    zip += ".zip";
    pack_with_proof(setup.game, setup.level, World{document.level(), setup.world}, findings.solution, zip);
    message = "Packed as " + zip.string();
}

FileStamps Editor::stamps() const {
    const LevelFiles files{setup.level};
    std::vector<fs::path> watched = files.maps;
    watched.push_back(files.settings);
    return stamps_of(watched);
}

void Editor::watch_files() {
    if (!watch_.is_due() || !watch_.look(stamps()) || !document.has_changed_on_disk()) return;
    document.commit();
    if (document.is_modified())
        has_conflict = true;
    else
        reload();
}

void Editor::keep_draft() {
    if (!is_idle(draft_job_)) return;
    if (draft_job_.valid()) draft_job_.get();
    const std::pair state{document.level(), document.is_modified()};
    if (bench.is_dragging() || std::exchange(drafted_, state) == state) return;
    draft_job_ = std::async(std::launch::async, document.draft_job());
}

void Editor::update() {
    attempt([&] { watch_files(); });
    attempt([&] { keep_draft(); });
    const std::optional<Point> cursor = bench.is_dragging() || !overlays.fan ? std::nullopt : bench.cursor();
    pictures.update(document.level(), bench.view,
                    cursor ? std::optional{snap_to_ledge(document, *cursor)} : std::nullopt);
    const int screen = bench.cursor() ? screen_at(bench.cursor()->y, document.level()->screen_count()) : bench.screen();
    insight.update(document.level(), screen);
}

void Editor::draw_map(Canvas& canvas) const {
    canvas.fill(bench.view.area, rgb(0x0A0812));
    pictures.draw(canvas, *document.level(), bench.view, overlays.tiles);
    draw_overlays(canvas, font, bench, overlays, insight.findings(), pictures.fan(), trail);
}

} // namespace steeple::host
