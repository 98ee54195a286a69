#include "frontend/inspector/imgui_layer.hpp"

#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>

#include <array>

namespace steeple::host {
namespace {

using Key = sf::Keyboard;

/// The keys that edit a text field.
constexpr auto editing_keys = std::to_array<std::pair<Key::Key, ImGuiKey>>({
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Enter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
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
bool feed(ImGuiIO& io, const sf::Event& event) {
    switch (event.type) {
    case sf::Event::MouseMoved: set_mouse(io, event.mouseMove.x, event.mouseMove.y); return false;
    case sf::Event::MouseWheelScrolled: scroll(io, event.mouseWheelScroll.delta); return false;
    case sf::Event::TextEntered: io.AddInputCharacter(event.text.unicode); return true;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        if (event.mouseButton.button != sf::Mouse::Left) return false;
        set_mouse(io, event.mouseButton.x, event.mouseButton.y, event.type == sf::Event::MouseButtonPressed);
        return true;
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
        for (const auto& [key, imgui_key] : editing_keys)
            if (key == event.key.code) {
                set_key(io, imgui_key, event.type == sf::Event::KeyPressed);
                return true;
            }
        return false;
    default: return false;
    }
}

} // namespace

ImGuiLayer::ImGuiLayer(int scale) : context_{ImGui::CreateContext()} {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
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

bool ImGuiLayer::take(const sf::Event& event) {
    waiting_.push_back(event);
    return event.type == sf::Event::KeyPressed && ImGui::GetIO().WantTextInput;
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

void ImGuiLayer::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
}

} // namespace steeple::host
