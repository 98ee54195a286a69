#pragma once

#include <catch2/catch.hpp>

#include <initializer_list>
#include <string>

namespace steeple::test {

/// Matches a message of one line that holds each of the parts: `CHECK_THROWS_WITH(f(), says({"line 3", "twice"}))`.
class Says : public Catch::MatcherBase<std::string> {
public:
    explicit Says(std::vector<std::string> parts) : parts_{std::move(parts)} {}

    bool match(const std::string& message) const override {
        const auto is_held = [&](const std::string& part) { return message.find(part) != std::string::npos; };
        const std::size_t line_end = message.find('\n');
        const bool one_line = line_end == std::string::npos || line_end + 1 == message.size();
        return one_line && std::all_of(parts_.begin(), parts_.end(), is_held);
    }
    std::string describe() const override { return "is one line that holds " + Catch::Detail::stringify(parts_); }

private:
    std::vector<std::string> parts_;
};

inline Says says(std::initializer_list<std::string> parts) { return Says{parts}; }

} // namespace steeple::test
