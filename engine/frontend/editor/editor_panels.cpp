#include "frontend/editor/editor_panels.hpp"

#include "base/run_time.hpp"
#include "frontend/draw/cards.hpp"
#include "frontend/inspector/widgets.hpp"

#include <steeple/strings.hpp>

#include <fmt/format.h>

namespace steeple::host {
namespace {

constexpr int bar_height = 36, status_height = 40, tools_width = 196, facts_width = 290;

ImVec2 to_vector(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

void in_panel(const char* id, Canvas& canvas, Box box, const std::function<void()>& show) {
    canvas.fill(box, rgb(0x171426));
    canvas.outline(box, rgb(0x2A2542));
    ImGui::SetNextWindowPos(to_vector(box.x, box.y));
    ImGui::SetNextWindowSize(to_vector(box.width, box.height));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground);
    show();
    ImGui::End();
}

bool lit_button(const std::string& label, bool is_lit, float width = 0) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? IM_COL32(168, 120, 56, 255) : ImGui::GetColorU32(ImGuiCol_Button));
    const bool is_pressed = ImGui::Button(label.c_str(), {width, 0});
    ImGui::PopStyleColor();
    return is_pressed;
}

bool section(const char* title) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

void show_bar(Editor& editor) {
    const auto command = [&](const char* label, const char* help, const std::function<void()>& run,
                             bool is_lit = false) {
        if (lit_button(label, is_lit)) editor.attempt(run);
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", help);
        ImGui::SameLine();
    };
    command(
        "Save", "Ctrl+S", [&] { editor.save(); }, editor.document.is_modified());
    command("Undo", "Ctrl+Z", [&] { editor.document.undo(); });
    command("Redo", "Ctrl+Y", [&] { editor.document.redo(); });
    command("Play", "From the start. Tab plays from the cursor, and Tab returns", [&] { editor.wants_to_play = true; });
    command("Pack", "Ctrl+E: one zip, with a picture and the route", [&] { editor.pack(); });
    command("Revert", "Back to what is on disk", [&] { editor.has_conflict = editor.document.is_modified(); });
    command("Close", "Ctrl+Q. Unsaved work is kept for the next time", [&] { editor.wants_to_leave = true; });
    ImGui::SameLine(0, 3 * ImGui::GetFontSize());
    command("See all", "Home. Ctrl and the wheel, or + and -, zoom. The right button drags the map",
            [&] { editor.bench.show_all(); });
    for (const auto& [label, is_on] : {std::pair{"Jumps", &editor.overlays.fan},
                                       {"Reach", &editor.overlays.reach},
                                       {"Route", &editor.overlays.route},
                                       {"Tiles", &editor.overlays.tiles}}) {
        ImGui::SameLine();
        ImGui::Checkbox(label, is_on);
    }
}

void show_blocks(Editor& editor, Canvas& canvas, int scale) {
    Workbench& bench = editor.bench;
    for (const PaletteEntry& entry : editor.palette) {
        const bool is_named = !bench.ink.empty() && !bench.ink.has_colour();
        const auto& names = editor.document.level()->named_blocks;
        const bool is_ink = is_named
                                ? bench.ink.name_index() < names.size() && names[bench.ink.name_index()] == entry.id
                                : bench.ink == MapTile{entry.colour};
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(&entry);
        if (ImGui::Selectable("##block", is_ink, 0, to_vector(0, swatch_size.y * scale))) {
            bench.ink = editor.document.tile_for(entry.id, entry.colour);
            if (bench.tool > Tool::fill) bench.choose(Tool::brush);
        }
        ImGui::PopID();
        const Box box{to_pixel(corner.x), to_pixel(corner.y), swatch_size.x * scale, swatch_size.y * scale};
        const float top = ImGui::GetWindowPos().y;
        if (corner.y < top || ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight()) continue;
        canvas.for_each_pixel(box, [&](int x, int y, Pixel& pixel) {
            pixel = entry.swatch.at((x - box.x) / scale, (y - box.y) / scale);
        });
        std::string name = entry.id.substr(entry.id.starts_with("steeple.") ? 8 : 0);
        constexpr std::size_t longest = 19;
        if (name.size() > longest) name.erase(0, name.find('.') + 1);
        ImGui::GetWindowDrawList()->AddText(to_vector(box.x + box.width + 6 * scale, box.y + scale),
                                            is_ink ? ink::lit : ink::plain, name.c_str());
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", entry.id.c_str());
    }
}

void show_tools(Editor& editor, Canvas& canvas, int scale) {
    Workbench& bench = editor.bench;
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (std::size_t i = 0; i < tool_names.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        if (lit_button(fmt::format("{:<7}{}", tool_names.at(i).name, tool_names.at(i).key),
                       bench.tool == static_cast<Tool>(i), half))
            bench.choose(static_cast<Tool>(i));
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##size", &bench.brush_size, 1, 12, "Size %d");
    for (std::size_t i = section("Place") ? 0 : editor.placeables.size(); i < editor.placeables.size(); ++i) {
        const Placeable& thing = editor.placeables[i];
        if (i % 2 == 1) ImGui::SameLine();
        ImGui::PushID(&thing);
        if (lit_button(thing.name, bench.placing && bench.placing->pattern == thing.pattern, half)) {
            bench.choose(Tool::things);
            bench.placing = thing;
        }
        ImGui::PopID();
    }
    if (section("Blocks")) show_blocks(editor, canvas, scale);
}

void show_verdict(Editor& editor) {
    const Findings& findings = editor.insight.findings();
    const Solution& solution = findings.solution;
    const auto go_button = [&](const std::string& label, Point place) {
        if (ImGui::SmallButton(label.c_str())) editor.bench.look_at(place);
    };
    const auto place_of = [](Spot spot) { return Point{to_pixel(spot.position.x), to_pixel(spot.position.y)}; };
    if (findings.stage < Findings::Stage::rough_route)
        return print(editor.insight.is_working() ? "Looking for a route..." : "No search can be made. Check says why.",
                     ink::dim);
    if (solution.verdict != SolveVerdict::solved) {
        print(findings.stage == Findings::Stage::rough_route ? "No route so far. Looking closer..."
              : solution.verdict == SolveVerdict::no_route   ? "It cannot be climbed."
                                                             : "No route was found in a minute.",
              ink::bad);
        return go_button(fmt::format("It gets as far as screen {}", solution.effort.nearest.screen + 1),
                         place_of(solution.effort.nearest));
    }
    print(fmt::format("It can be climbed: {} jumps, {}", solution.jumps.size(), format_time(solution.route.ticks())),
          ink::good);
    if (const RouteJump* jump = solution.tightest_jump())
        go_button(fmt::format("Tightest window: {}, on screen {}", jump->window.size(), jump->from.screen + 1),
                  place_of(jump->from));
    if (solution.dead_ends.empty())
        return print(solution.surveyed             ? "No dead ends."
                     : editor.insight.is_working() ? "Looking for dead ends..."
                                                   : "Too large to search for dead ends.",
                     ink::dim);
    const Ledge& first = solution.dead_ends.front().front();
    go_button(fmt::format("Dead ends: {}, from screen {}", solution.dead_ends.size(), first.screen + 1),
              {first.left, first.y});
}

void show_findings(Editor& editor) {
    const LevelReport& report = editor.insight.findings().report;
    if (!editor.pictures.trouble().empty()) print(editor.pictures.trouble(), ink::bad);
    for (const LevelMistake& mistake : report.mistakes) {
        ImGui::PushID(&mistake);
        if (mistake.place && ImGui::SmallButton(fmt::format("Show, on screen {}", mistake.place->screen + 1).c_str()))
            editor.bench.look_at(middle_of(*mistake.place));
        ImGui::PopID();
        print(mistake.message, ink::bad);
    }
    for (const std::string& note : report.notes) print(note, ink::lit);
    if (report.mistakes.empty() && editor.insight.findings().stage >= Findings::Stage::checked)
        print("No mistakes.", ink::dim);
}

void show_status(Editor& editor) {
    const Workbench& bench = editor.bench;
    if (editor.has_conflict) {
        if (ImGui::Button("Save mine over them")) editor.attempt([&] { editor.save(true); });
        ImGui::SameLine();
        if (ImGui::Button("Give up mine")) editor.attempt([&] { editor.reload(); });
        ImGui::SameLine();
        if (ImGui::Button("Later")) editor.has_conflict = false;
        ImGui::SameLine();
        return print("The files on disk differ from your work here. " + editor.message, ink::lit);
    }
    if (!editor.message.empty()) return print(editor.message, ink::lit);
    std::string text = bench.placing ? "Click to place the " + bench.placing->name + "."
                                     : tool_names.at(static_cast<std::size_t>(bench.tool)).help;
    if (const auto cursor = bench.cursor()) {
        const int screen = screen_at(cursor->y, editor.document.level()->screen_count());
        text = fmt::format("Screen {:<3} x {:<4} y {:<4}   {}   Tab plays from here.", screen + 1, cursor->x,
                           cursor->y + screen * screen_height, text);
    }
    print(text, ink::dim);
}

} // namespace

Box room_for_map(Point window, int scale) {
    return {tools_width * scale, bar_height * scale, std::max(window.x - (tools_width + facts_width) * scale, 1),
            std::max(window.y - (bar_height + status_height) * scale, 1)};
}

void show_panels(Editor& editor, Canvas& canvas, int scale) {
    const Box map = editor.bench.view.area;
    const int right = map.x + map.width, bottom = map.y + map.height;
    ImVec4* const colours = ImGui::GetStyle().Colors;
    for (const int part : {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Header})
        colours[part] = {0.5F, 0.45F, 0.75F, 0.28F};
    for (const int part : {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered})
        colours[part] = {0.5F, 0.45F, 0.75F, 0.55F};
    colours[ImGuiCol_CheckMark] = colours[ImGuiCol_SliderGrab] = {0.85F, 0.66F, 0.3F, 1};
    ImGui::GetStyle().FrameRounding = 3;

    in_panel("bar", canvas, {0, 0, canvas.width(), map.y}, [&] { show_bar(editor); });
    in_panel("tools", canvas, {0, map.y, map.x, map.height}, [&] { show_tools(editor, canvas, scale); });
    in_panel("facts", canvas, {right, map.y, canvas.width() - right, map.height}, [&] {
        ImGui::PushItemWidth(-7 * ImGui::GetFontSize());
        const float top = ImGui::GetCursorPosY();
        show_verdict(editor);
        ImGui::SetCursorPosY(top + 3 * ImGui::GetTextLineHeightWithSpacing()); // so that the rest keeps its place
        if (section("Screen")) show_screen_panel(editor);
        if (section("Level")) show_level_panel(editor);
        if (editor.bench.chosen_thing && section("Thing")) show_thing_panel(editor);
        if (section("Check")) show_findings(editor);
        ImGui::PopItemWidth();
    });
    in_panel("status", canvas, {0, bottom, canvas.width(), canvas.height() - bottom}, [&] { show_status(editor); });
    // Typing in one field is one step.
    if (!ImGui::IsAnyItemActive() && !editor.bench.is_dragging()) editor.document.commit();
}

} // namespace steeple::host
