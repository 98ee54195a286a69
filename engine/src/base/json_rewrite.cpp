#include "base/json_rewrite.hpp"

#include "base/strings.hpp"

#include <vector>

namespace steeple::host {
namespace {

using nlohmann::json;

json parse(std::string_view text) { return json::parse(text, nullptr, true, true); }

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

/// Spaces and comments.
std::string take_gap(std::string_view& text) {
    std::string gap;
    for (;;) {
        gap += take(text, text.find_first_not_of(" \t\n"));
        if (!text.starts_with('/')) return gap;
        gap += take(text, text.starts_with("//") ? text.find('\n') : text.find("*/", 2) + 2);
    }
}

std::string_view take_value(std::string_view& text) {
    std::string_view rest = text;
    int depth = 0;
    do {
        take_gap(rest);
        std::size_t length = 1;
        if (rest.front() == '"') {
            while (rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
            ++length;
        } else if (rest.front() == '{' || rest.front() == '[')
            ++depth;
        else if (rest.front() == '}' || rest.front() == ']')
            --depth;
        else
            length = std::max<std::size_t>(rest.find_first_of(" \t\n/,:]}"), 1);
        take(rest, length);
    } while (depth > 0);
    return take(text, text.size() - rest.size());
}

/// On one line, but for a list of objects.
std::string spell(const json& value, const std::string& line_start) {
    if (!value.is_structured() || value.empty()) return value.dump(-1, ' ', false, json::error_handler_t::replace);
    const std::string apart = value.is_array() && value.front().is_object() ? line_start + "  " : "";
    std::string text;
    for (const auto& item : value.items())
        text += (text.empty()    ? apart
                 : apart.empty() ? ", "
                                 : "," + apart) +
                (value.is_object() ? spell(item.key(), "") + ": " : "") + spell(item.value(), line_start);
    return value.is_object() ? "{" + text + "}" : "[" + text + (apart.empty() ? "" : line_start) + "]";
}

/// An element, or a member whose `key` has the colon after it.
struct SpeltItem {
    std::string gap, name, key;
    std::string_view value;
};

/// Leaves the gap before the closing bracket in `tail`.
std::vector<SpeltItem> items_of(std::string_view text, std::string& tail) {
    const bool is_object = take(text, 1) == "{";
    std::vector<SpeltItem> items;
    for (tail = take_gap(text); text.size() > 1;) {
        SpeltItem& item = items.emplace_back(SpeltItem{std::exchange(tail, {}), {}, {}, {}});
        if (is_object) {
            item.key = take_value(text);
            item.name = parse(item.key).get<std::string>();
            item.key += take_gap(text);
            item.key += take(text, 1);
            item.key += take_gap(text);
        }
        item.value = take_value(text);
        tail = take_gap(text);
        if (text.starts_with(',')) take(text, 1);
        tail += take_gap(text);
    }
    return items;
}

std::string rewrite(std::string_view text, const json& wanted, const std::string& outer_start) {
    const json old = parse(text);
    if (old == wanted) return std::string{text};
    if (old.type() != wanted.type() || !old.is_structured() ||
        (old.empty() && text.find('/') == std::string_view::npos))
        return spell(wanted, outer_start);

    std::string tail, out, comments;
    const std::vector<SpeltItem> items = items_of(text, tail);
    const std::size_t last_break = items.empty() ? std::string::npos : items.back().gap.rfind('\n');
    const std::string apart =
        last_break == std::string::npos
            ? " "
            : "\n" + items.back().gap.substr(last_break + 1, items.back().gap.find_first_not_of(" \t", last_break + 1) -
                                                                 last_break - 1);
    const std::string line_start = apart == " " ? outer_start : apart;
    const auto put = [&](const std::string& gap, const std::string& item) {
        out += (out.empty() ? "" : ",") + std::exchange(comments, {}) + gap + item;
    };
    const auto keep_comments = [&](const std::string& gap) {
        if (!trim(gap).empty()) comments += gap;
    };

    // The elements that a shorter list has lost are taken to be the first that differ.
    std::size_t next = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const SpeltItem& item = items[i];
        const bool is_lost = old.is_object() ? !wanted.contains(item.name)
                                             : next == wanted.size() ||
                                                   (items.size() - i > wanted.size() - next && old[i] != wanted[next]);
        if (is_lost)
            keep_comments(item.gap);
        else
            put(item.gap,
                item.key + rewrite(item.value, old.is_object() ? wanted[item.name] : wanted[next++], line_start));
    }
    const auto append = [&](const std::string& item) {
        if (!trim(tail).empty()) {
            const std::size_t spaces = tail.find_last_not_of(" \t\n") + 1;
            comments += tail.substr(0, spaces) + (apart == " " ? "\n" : "");
            tail.erase(0, spaces);
        }
        put(apart, item);
    };
    for (; old.is_array() && next < wanted.size(); ++next) append(spell(wanted[next], line_start));
    for (const auto& member : wanted.items())
        if (old.is_object() && !old.contains(member.key()))
            append(spell(member.key(), "") + ": " + spell(member.value(), line_start));
    return text.front() + out + comments + tail + text.back();
}

} // namespace

std::string rewrite_json(std::string_view text, const json& wanted) {
    std::string out = take_gap(text);
    out += rewrite(take_value(text), wanted, "\n");
    return out.append(text);
}

} // namespace steeple::host
