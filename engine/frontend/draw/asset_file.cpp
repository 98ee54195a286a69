#include "base/strings.hpp"
#include "base/text_file.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include <steeple/assets.hpp>
#include <steeple/paths.hpp>

namespace steeple {

std::optional<std::filesystem::path> Assets::find(const std::filesystem::path& relative) const {
    for (const std::filesystem::path& folder : folders)
        if (auto found = host::find_ignoring_case(folder, relative)) return found;
    return {};
}

std::filesystem::path Assets::operator/(const std::filesystem::path& relative) const {
    return find(relative).value_or(assets_folder() / relative);
}

std::vector<std::string> AssetLine::words() const {
    std::istringstream stream{text};
    return {std::istream_iterator<std::string>{stream}, {}};
}

void AssetLine::reject(const std::string& cause) const { throw Error{fmt::format("{}: {}", place, cause)}; }

Pixel AssetLine::colour(const std::string& word) const {
    const auto hex = host::parse_number<std::uint32_t>(word, 16);
    if (word.size() != 6 || word.front() == '+' || !hex)
        reject(fmt::format("{} is not a colour. Write six hexadecimal digits, as in ff8a5c.", excerpt(word)));
    return rgb(*hex);
}

float AssetLine::number(const std::string& word, float minimum, float maximum) const {
    const std::optional<float> value = parse_float(word);
    if (!value || *value < minimum || *value > maximum)
        reject(fmt::format("{} does not fit here. Write a number from {} to {}.", excerpt(word), minimum, maximum));
    return *value;
}

AssetLine AssetSection::value(const std::string& key, std::size_t count) const {
    for (const AssetLine& line : lines) {
        const std::size_t equals = line.text.find('=');
        if (equals == std::string::npos || trim(line.text.substr(0, equals)) != key) continue;
        AssetLine found{line.place, std::string{trim(line.text.substr(equals + 1))}};
        if (count != 0 && found.words().size() != count)
            found.reject(fmt::format("'{}' has {} values. Give it {}.", key, found.words().size(), count));
        return found;
    }
    heading.reject(fmt::format("[{}] does not set '{}'. Add a line '{} = ...'.", heading.text, key, key));
}

std::vector<AssetSection> read_asset(const std::filesystem::path& path) {
    const AssetLine whole{path.string(), ""};
    std::error_code error;
    if (!exists(path, error)) whole.reject("this asset is missing. Restore it from Steeple's assets folder.");

    std::vector<AssetSection> sections;
    std::string text = host::read_text(path, host::mebibyte);
    // A no-break space, which text pasted from a page may have, counts as a space.
    constexpr std::string_view no_break = "\xC2\xA0";
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_space = std::string_view{text}.substr(at).starts_with(no_break);
        text[kept++] = is_space ? ' ' : text[at];
        at += is_space ? 1 : 0;
    }
    text.resize(kept);
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const AssetLine line{fmt::format("{}:{}", path.string(), number), std::string{trim(take_until(rest, '\n'))}};
        if (line.text.empty() || line.text.front() == ';') continue;
        if (line.text.front() == '[' && line.text.back() == ']')
            sections.push_back({{line.place, line.text.substr(1, line.text.size() - 2)}, {}});
        else if (sections.empty())
            line.reject("this line is in no section. Put a [name] above it.");
        else
            sections.back().lines.push_back(line);
    }
    if (sections.empty()) whole.reject("this asset is empty. Restore it from Steeple's assets folder.");
    return sections;
}

} // namespace steeple
