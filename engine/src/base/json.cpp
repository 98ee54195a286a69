#include "base/json.hpp"

#include "base/strings.hpp"
#include "base/text_encoding.hpp"

#include <steeple/basics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace steeple::host {
namespace {

using nlohmann::json;

/// A first pass that builds nothing, so that a bad file is refused in little memory and with its place.
class Checker final : public json::json_sax_t {
public:
    Checker(const std::string& text, const std::string& source, int depth_limit)
        : text_{text}, source_{source}, depth_limit_{depth_limit}, stream_{text} {}

    void check() { json::sax_parse(stream_, this, json::input_format_t::json, true, true); }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(std::int64_t /*value*/) override { return true; }
    bool number_unsigned(std::uint64_t /*value*/) override { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool string(std::string& /*value*/) override { return true; }
    bool binary(json::binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        if (!keys_.back().insert(name).second)
            fail(bytes_read(), fmt::format("the key {} is given twice. Remove one.", excerpt(name)));
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& error) override {
        // Each version of the library words this one in its own way.
        if (text_.empty()) fail(1, "this is not valid JSON: unexpected end of input. It is empty: begin it with { }.");
        if (const std::size_t at = position - 1; at > 0 && at < text_.size() && (text_[at] == '}' || text_[at] == ']'))
            if (const std::size_t last = text_.find_last_not_of(" \t\n", at - 1); last < at && text_[last] == ',')
                fail(last + 1, "this is not valid JSON: nothing follows this comma. Remove it.");
        // The library's message is "[id] parse error at …: syntax error while parsing … - CAUSE; last read: …".
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        fail(position, fmt::format("this is not valid JSON: {}. Check the commas, quotes and brackets up to here.",
                                   cause.substr(0, 200)));
    }

private:
    bool open() {
        if (std::ssize(keys_) >= depth_limit_)
            fail(bytes_read(), fmt::format("the nesting is deeper than the limit of {}. Flatten it.", depth_limit_));
        keys_.emplace_back();
        return true;
    }
    bool close() {
        keys_.pop_back();
        return true;
    }

    std::size_t bytes_read() { return static_cast<std::size_t>(stream_.tellg()); }

    /// `position` counts bytes from 1.
    [[noreturn]] void fail(std::size_t position, const std::string& message) const {
        const std::string_view before = std::string_view{text_}.substr(0, std::max<std::size_t>(position, 1) - 1);
        const auto line = std::count(before.begin(), before.end(), '\n') + 1;
        const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
        throw Error{fmt::format("{}: line {}, column {}: {}", source_, line, column, message)};
    }

    const std::string& text_;
    const std::string& source_;
    int depth_limit_;
    std::istringstream stream_;
    /// Those seen so far in each object or array that is open.
    std::vector<std::set<std::string>> keys_;
};

} // namespace

json parse_json(std::string_view text, const std::string& source, int depth_limit) {
    const std::string decoded = decode_text(text);
    Checker{decoded, source, depth_limit}.check();
    return json::parse(decoded, nullptr, true, true);
}

} // namespace steeple::host
