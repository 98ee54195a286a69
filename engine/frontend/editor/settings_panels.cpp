// The panels for a thing, a screen and the whole level.
#include "frontend/editor/editor_panels.hpp"

#include "base/json.hpp"
#include "frontend/editor/screen_markers.hpp"
#include "frontend/inspector/widgets.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

using nlohmann::json;

bool text_field(const char* label, std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0) {
    constexpr std::size_t room = 512;
    text.resize(text.size() + room);
    const bool has_changed = ImGui::InputTextWithHint(label, hint, text.data(), text.size(), flags);
    text.resize(text.find('\0'));
    return has_changed;
}

/// Fields for a value of any type.
void show_value(const std::string& label, json& value) {
    if (value.is_boolean()) {
        if (bool is_on = value.get<bool>(); ImGui::Checkbox(label.c_str(), &is_on)) value = is_on;
    } else if (value.is_number()) {
        if (double number = value.get<double>();
            ImGui::InputDouble(label.c_str(), &number, 0, 0, "%g") && std::abs(number) <= coordinate_limit)
            value = number == std::floor(number) ? json(static_cast<int>(number)) : json(number);
    } else if (value.is_string()) {
        if (std::string text = value.get<std::string>(); text_field(label.c_str(), text)) value = text;
    } else if (value.is_structured()) {
        for (const auto& item : value.items())
            show_value(value.is_array() ? fmt::format("{} {}", label, std::stoi(item.key()) + 1)
                                        : label + " " + item.key(),
                       item.value());
        if (!value.is_array() || value.empty() || !value.back().is_string()) return;
        ImGui::PushID(label.c_str());
        if (ImGui::SmallButton("One more")) value.push_back("...");
        ImGui::SameLine();
        if (ImGui::SmallButton("One fewer") && value.size() > 1) value.erase(value.size() - 1);
        ImGui::PopID();
    }
}

/// Gives `show` a copy of the settings, and takes on what it has done to them.
void edit_settings(Editor& editor, const std::function<void(json&)>& show) {
    json settings = editor.document.settings();
    show(settings);
    editor.attempt([&] { editor.document.set_settings(std::move(settings)); });
}

void show_wind(Editor& editor, int screen) {
    // The kinds from 192 on are three runs of 16 strengths. All others gust at the level's own strength.
    constexpr int first_graded = 192, strengths = 16, usual_strength = 8;
    const std::optional<int> kind = marker_on(*editor.document.level(), screen, Marker::wind);
    const bool is_graded = kind >= first_graded && kind < first_graded + 3 * strengths;
    int way = !kind ? 0 : is_graded ? (*kind - first_graded) / strengths + 1 : 1;
    int strength = is_graded ? *kind % strengths + 1 : usual_strength;
    bool has_changed = ImGui::Combo("Wind", &way, "None\0Gusts\0To the left\0To the right\0");
    if (way != 0) has_changed |= ImGui::SliderInt("Strength", &strength, 1, strengths);
    if (has_changed)
        editor.attempt([&] {
            set_marker(editor.document, screen, Marker::wind,
                       way == 0 ? std::nullopt : std::optional{first_graded + (way - 1) * strengths + strength - 1});
        });
}

void show_area(Editor& editor, int screen) {
    const std::shared_ptr<const Level> level = editor.document.level();
    const Area* area = level->area_of(screen);
    edit_settings(editor, [&](json& settings) {
        const auto begin_area = [&](int last) {
            settings["areas"].insert(
                settings["areas"].begin() +
                    std::ranges::count_if(level->areas, [&](const Area& it) { return it.first_screen < screen; }),
                json{{"name", "New area"}, {"first_screen", screen + 1}, {"last_screen", last + 1}});
        };
        if (area == nullptr) {
            if (!ImGui::Button("Make it an area")) return;
            if (level->areas.empty()) settings["areas"] = json::array();
            return begin_area(screen);
        }
        const auto index = static_cast<std::size_t>(area - level->areas.data());
        if (std::string name = area->name; text_field("Area", name)) settings["areas"][index]["name"] = name;
        if (!editor.themes.empty() &&
            ImGui::BeginCombo("Theme", std::ranges::count(editor.themes, area->name) > 0 ? area->name.c_str()
                                                                                         : "The next in turn")) {
            for (const std::string& theme : editor.themes)
                if (ImGui::Selectable(theme.c_str())) settings["areas"][index]["name"] = theme;
            ImGui::EndCombo();
        }
        if (screen > area->first_screen) {
            if (!ImGui::Button("Begin a new area here")) return;
            settings["areas"][index]["last_screen"] = screen;
            begin_area(area->last_screen);
        } else if (const Area* below = level->area_of(screen - 1);
                   below != nullptr && ImGui::Button("Join the area below")) {
            settings["areas"][below - level->areas.data()]["last_screen"] = area->last_screen + 1;
            settings["areas"].erase(index);
        }
    });
}

void show_order(Editor& editor, int screen) {
    const int count = editor.document.level()->screen_count();
    using Order = std::vector<std::optional<int>>;
    const auto command = [&](const char* label, bool is_possible, int goes_to,
                             const std::function<void(Order&)>& change) {
        if (!ImGui::Button(label) || !is_possible) return;
        Order order;
        for (int i = 0; i < count; ++i) order.emplace_back(i);
        change(order);
        editor.attempt([&] {
            editor.bench.choose(editor.bench.tool);
            editor.bench.chosen_thing.reset();
            editor.document.arrange_screens(order);
            editor.bench.look_at({screen_width / 2, screen_height / 2 - goes_to * screen_height});
            if (!editor.document.level()->art.empty())
                editor.message = "The pictures in `screens` go by number, and have not moved.";
        });
    };
    command("Add above", true, screen + 1, [&](Order& order) { order.emplace(order.begin() + screen + 1); });
    ImGui::SameLine();
    command("Up", screen + 1 < count, screen + 1, [&](Order& order) { std::swap(order[screen], order[screen + 1]); });
    ImGui::SameLine();
    command("Down", screen > 0, screen - 1, [&](Order& order) { std::swap(order[screen], order[screen - 1]); });
    ImGui::SameLine();
    command("Delete", count > 1, screen, [&](Order& order) { order.erase(order.begin() + screen); });
}

} // namespace

void show_screen_panel(Editor& editor) {
    const std::shared_ptr<const Level> level = editor.document.level();
    if (!level->is_free()) {
        print(fmt::format("Screen {} of {}", editor.bench.screen() + 1, level->screen_count()));
        show_order(editor, editor.bench.screen());
    }
    const int screen = editor.bench.screen();
    show_wind(editor, screen);
    if (level->is_free()) return;
    for (const auto& [label, side] : {std::pair{"Left exit", Marker::left_exit}, {"Right exit", Marker::right_exit}}) {
        const Marker marker = side;
        int target = marker_on(*editor.document.level(), screen, marker).value_or(0);
        if (ImGui::SliderInt(label, &target, 0, std::min(level->screen_count(), 255),
                             target == 0 ? "No screen" : "Screen %d"))
            editor.attempt([&] {
                set_marker(editor.document, screen, marker, target == 0 ? std::nullopt : std::optional{target});
            });
    }
    show_area(editor, screen);
}

void show_level_panel(Editor& editor) {
    const std::shared_ptr<const Level> level = editor.document.level();
    edit_settings(editor, [&](json& settings) {
        if (std::string text = level->title; text_field("Title", text)) settings["title"] = text;
        if (std::string text = level->author; text_field("Author", text)) settings["author"] = text;
        if (std::string text = level->description; text_field("Description", text)) settings["description"] = text;
    });
}

void show_thing_panel(Editor& editor) {
    const ThingKey key = *editor.bench.chosen_thing;
    if (!editor.document.settings().contains(key) || !editor.document.settings()[key].is_object()) return;
    ImGui::PushID(key.to_string().c_str());
    edit_settings(editor, [&](json& settings) {
        for (const auto& item : settings[key].items()) show_value(item.key(), item.value());
        for (const Placeable& like : editor.placeables)
            for (const auto& item : like.pattern.items())
                if (json& thing = settings[key]; thing.contains("kind") && thing["kind"] == like.name &&
                                                 !thing.contains(item.key()) &&
                                                 ImGui::Button(("Add \"" + item.key() + '"').c_str()))
                    thing[item.key()] = item.value();
        if (std::string text; text_field("Another", text, "\"mass\": 2", ImGuiInputTextFlags_EnterReturnsTrue))
            editor.attempt([&] { settings[key].merge_patch(parse_json("{" + text + "}", "The new property")); });
    });
    if (ImGui::Button("Remove"))
        editor.attempt([&] { remove_thing(editor.document, *std::exchange(editor.bench.chosen_thing, std::nullopt)); });
    ImGui::PopID();
}

} // namespace steeple::host
