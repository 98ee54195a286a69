#include "frontend/inspector/imgui_layer.hpp"

#include <imgui.h>
#include <imgui_impl_opengl2.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace steeple::host {
namespace {

/// The keys that edit a text field.
constexpr auto editing_keys = std::to_array<std::pair<std::string_view, ImGuiKey>>({
    {"Left", ImGuiKey_LeftArrow},
    {"Right", ImGuiKey_RightArrow},
    {"Home", ImGuiKey_Home},
    {"End", ImGuiKey_End},
    {"Delete", ImGuiKey_Delete},
    {"Backspace", ImGuiKey_Backspace},
    {"Enter", ImGuiKey_Enter},
    {"NumEnter", ImGuiKey_Enter},
    {"Escape", ImGuiKey_Escape},
});

void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(key, down);
#else
    io.KeyMap[key] = key;
    io.KeysDown[key] = down;
#endif
}

void set_mouse(ImGuiIO& io, int x, int y, std::optional<bool> down = {}) {
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(static_cast<float>(x), static_cast<float>(y));
    if (down) io.AddMouseButtonEvent(ImGuiMouseButton_Left, *down);
#else
    io.MousePos = {static_cast<float>(x), static_cast<float>(y)};
    if (down) io.MouseDown[ImGuiMouseButton_Left] = *down;
#endif
}

void scroll(ImGuiIO& io, float lines) {
#if IMGUI_VERSION_NUM >= 18700
    io.AddMouseWheelEvent(0, lines);
#else
    io.MouseWheel += lines;
#endif
}

/// True if the event needs the rest of the frame to itself.
bool feed(ImGuiIO& io, const WindowEvent& event) {
    if (const auto* moved = std::get_if<PointerMoved>(&event)) set_mouse(io, moved->at.x, moved->at.y);
    if (const auto* scrolled = std::get_if<Scrolled>(&event)) scroll(io, scrolled->lines);
    if (const auto* typed = std::get_if<Typed>(&event)) {
        io.AddInputCharacter(typed->character);
        return true;
    }
    if (const auto* click = std::get_if<Click>(&event); click != nullptr && click->button == MouseButton::left) {
        set_mouse(io, click->at.x, click->at.y, click->down);
        return true;
    }
    if (const auto* press = std::get_if<Press>(&event))
        for (const auto& [name, key] : editing_keys)
            if (name == press->control) {
                set_key(io, key, press->down);
                return true;
            }
    return false;
}

} // namespace

ImGuiLayer::ImGuiLayer(int scale, const Font& wider_font) : context_{ImGui::CreateContext()} {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = const_cast<Font*>(&wider_font);
    ImFontConfig font;
    font.SizePixels = 13.0F * static_cast<float>(scale);
    font.OversampleH = font.OversampleV = 1;
    font.PixelSnapH = true;
    io.Fonts->AddFontDefault(&font);
    ImGuiStyle& style = ImGui::GetStyle();
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.065F, 0.11F, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.6F, 0.59F, 0.68F, 1};
    style.FramePadding = {4, 2};
    style.ScaleAllSizes(static_cast<float>(scale));
    ImGui_ImplOpenGL2_Init();
}

ImGuiLayer::~ImGuiLayer() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui::DestroyContext(context_);
}

bool ImGuiLayer::take(const WindowEvent& event) {
    waiting_.push_back(event);
    const auto* press = std::get_if<Press>(&event);
    return press != nullptr && press->down && ImGui::GetIO().WantTextInput;
}

void ImGuiLayer::begin_frame(Point window_size) {
    ImGuiIO& io = ImGui::GetIO();
    for (bool full = false; !full && !waiting_.empty(); waiting_.pop_front()) full = feed(io, waiting_.front());
    const auto now = std::chrono::steady_clock::now();
    io.DeltaTime = std::max(std::chrono::duration<float>{now - std::exchange(last_frame_, now)}.count(), 0.001F);
    io.DisplaySize = {static_cast<float>(window_size.x), static_cast<float>(window_size.y)};
    ImGui_ImplOpenGL2_NewFrame();
    ImGui::NewFrame();
}

void ImGuiLayer::end_frame() { ImGui::Render(); }

void ImGuiLayer::draw() { ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData()); }

std::size_t ImGuiLayer::digest() const {
    const ImDrawData& frame = *ImGui::GetDrawData();
    std::size_t sum = 0;
    for (int i = 0; i < frame.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& corners = frame.CmdLists[i]->VtxBuffer;
        const std::string_view bytes{reinterpret_cast<const char*>(corners.Data), sizeof(ImDrawVert) * corners.Size};
        sum = sum * 31 + std::hash<std::string_view>{}(bytes);
    }
    return sum;
}

} // namespace steeple::host
