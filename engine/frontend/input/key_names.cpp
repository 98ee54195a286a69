#include "frontend/input/key_names.hpp"

#include <SFML/Config.hpp>
#include <SFML/System/String.hpp>
#include <SFML/Window/Keyboard.hpp>

#include <algorithm>

#define STEEPLE_HAS_SCANCODES (SFML_VERSION_MAJOR > 2 || SFML_VERSION_MINOR >= 6)

namespace steeple::host {
namespace {

using SfmlKey = sf::Keyboard::Key;

struct NamedKey {
    std::string name;
    /// What a press reports.
    int code;
    /// Whether its letter or sign depends on the layout. Digits do not, though on some they need Shift.
    bool moves;
    /// What SFML calls the key that types the same as on a US keyboard.
    SfmlKey letter;
};

#if STEEPLE_HAS_SCANCODES
#define STEEPLE_KEY(name, moves, scancode, key, key_in_2_5)                                                            \
    NamedKey { name, static_cast<int>(sf::Keyboard::Scan::scancode), moves, SfmlKey::key }
#else
#define STEEPLE_KEY(name, moves, scancode, key, key_in_2_5)                                                            \
    NamedKey { name, SfmlKey::key_in_2_5, moves, SfmlKey::key_in_2_5 }
#endif
#define STEEPLE_FIXED(name, key) STEEPLE_KEY(name, false, key, key, key)
#define STEEPLE_MOVING(name, key) STEEPLE_KEY(name, true, key, key, key)

std::vector<NamedKey> list_keys() {
    std::vector<NamedKey> keys{
        STEEPLE_FIXED("Left", Left),
        STEEPLE_FIXED("Right", Right),
        STEEPLE_FIXED("Up", Up),
        STEEPLE_FIXED("Down", Down),
        STEEPLE_FIXED("Space", Space),
        STEEPLE_FIXED("Enter", Enter),
        STEEPLE_FIXED("Escape", Escape),
        STEEPLE_FIXED("Tab", Tab),
        STEEPLE_FIXED("Backspace", Backspace),
        STEEPLE_FIXED("Insert", Insert),
        STEEPLE_FIXED("Delete", Delete),
        STEEPLE_FIXED("Home", Home),
        STEEPLE_FIXED("End", End),
        STEEPLE_FIXED("PageUp", PageUp),
        STEEPLE_FIXED("PageDown", PageDown),
        STEEPLE_FIXED("Pause", Pause),
        STEEPLE_FIXED("LeftShift", LShift),
        STEEPLE_FIXED("RightShift", RShift),
        STEEPLE_FIXED("LeftControl", LControl),
        STEEPLE_FIXED("RightControl", RControl),
        STEEPLE_FIXED("LeftAlt", LAlt),
        STEEPLE_FIXED("RightAlt", RAlt),
        STEEPLE_FIXED("Num0", Numpad0),
        STEEPLE_KEY("NumPlus", false, NumpadPlus, Add, Add),
        STEEPLE_KEY("NumMinus", false, NumpadMinus, Subtract, Subtract),
        STEEPLE_KEY("NumTimes", false, NumpadMultiply, Multiply, Multiply),
        STEEPLE_KEY("NumSlash", false, NumpadDivide, Divide, Divide),
        STEEPLE_FIXED("0", Num0),
        STEEPLE_MOVING("LeftBracket", LBracket),
        STEEPLE_MOVING("RightBracket", RBracket),
        STEEPLE_MOVING("Comma", Comma),
        STEEPLE_MOVING("Period", Period),
        STEEPLE_MOVING("Semicolon", Semicolon),
        STEEPLE_MOVING("Slash", Slash),
        STEEPLE_MOVING("Backslash", Backslash),
        STEEPLE_MOVING("Minus", Hyphen),
        STEEPLE_MOVING("Equals", Equal),
        STEEPLE_KEY("Quote", true, Apostrophe, Apostrophe, Quote),
        STEEPLE_KEY("Tilde", true, Grave, Grave, Tilde),
        STEEPLE_KEY("NumEnter", false, NumpadEnter, Unknown, Unknown),
        STEEPLE_KEY("ExtraBackslash", true, NonUsBackslash, Unknown, Unknown),
    };
    const auto add_run = [&](const NamedKey& first, int count, const auto& name_of) {
        for (int i = 0; i < count; ++i)
            keys.push_back(
                {name_of(i), first.code + i, first.moves, static_cast<SfmlKey>(static_cast<int>(first.letter) + i)});
    };
    add_run(STEEPLE_MOVING("", A), 26, [](int i) { return std::string(1, static_cast<char>('A' + i)); });
    add_run(STEEPLE_FIXED("", Num1), 9, [](int i) { return std::to_string(i + 1); });
    add_run(STEEPLE_FIXED("", Numpad1), 9, [](int i) { return "Num" + std::to_string(i + 1); });
    add_run(STEEPLE_FIXED("", F1), 15, [](int i) { return "F" + std::to_string(i + 1); });
    return keys;
}

const std::vector<NamedKey>& named_keys() {
    static const std::vector<NamedKey> keys = list_keys();
    return keys;
}

#if STEEPLE_HAS_SCANCODES
/// For the alphabets that the font has: Latin-1 and Cyrillic.
char32_t capital_of(char32_t letter) {
    const auto within = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    if (within(U'ѐ', U'џ')) return letter - (U'ѐ' - U'Ѐ');
    return within('a', 'z') || within(U'à', U'þ') || within(U'а', U'я') ? letter - ('a' - 'A') : letter;
}
#endif

} // namespace

std::vector<std::string> key_names() {
    std::vector<std::string> names;
    for (const NamedKey& key : named_keys()) names.push_back(key.name);
    return names;
}

Press key_press(int code, bool down) {
    const auto key = std::ranges::find(named_keys(), code, &NamedKey::code);
    return {Device::keyboard, code >= 0 && key != named_keys().end() ? key->name : "", down, code};
}

DeviceLayout keyboard_layout() {
    DeviceLayout layout{Device::keyboard, has_scancodes()};
#if STEEPLE_HAS_SCANCODES
    for (const NamedKey& key : named_keys()) {
        const auto scancode = static_cast<sf::Keyboard::Scancode>(key.code);
        if (sf::String cap = sf::Keyboard::getDescription(scancode); key.moves && cap.getSize() == 1) {
            cap[0] = capital_of(cap[0]);
            const auto bytes = cap.toUtf8();
            layout.labels[key.name].assign(bytes.begin(), bytes.end());
        }
        const SfmlKey typed = sf::Keyboard::localize(scancode);
        const auto namesake = std::ranges::find(named_keys(), typed, &NamedKey::letter);
        if (typed != SfmlKey::Unknown && namesake != named_keys().end() && namesake->moves)
            layout.positions.emplace(namesake->name, key.name);
    }
#endif
    return layout;
}

bool has_scancodes() { return STEEPLE_HAS_SCANCODES; }

} // namespace steeple::host
