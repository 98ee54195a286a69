#pragma once

#include <steeple/basics.hpp>

#include <catch2/catch.hpp>

#include <functional>
#include <random>

namespace steeple::test {

/// Gives `read` seeded damaged copies of a good file. It must take each, or throw an Error of one line.
inline void check_survives_damage(const std::string& good, const std::function<void(const std::string&)>& read) {
    REQUIRE_NOTHROW(read(good));
    std::mt19937 random{20};
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        std::string bytes = good;
        for (int edits = 1 + round % 3; edits > 0 && !bytes.empty(); --edits) {
            const std::size_t at = random() % bytes.size();
            switch (random() % 4) {
            case 0: bytes[at] = static_cast<char>(random()); break;
            case 1: bytes.erase(at, 1); break;
            case 2: bytes.insert(at, good.substr(random() % good.size(), 12)); break;
            default: bytes.resize(at);
            }
        }
        CAPTURE(round);
        try {
            read(bytes);
        } catch (const Error& error) {
            ++refused;
            CHECK_THAT(error.what(), !Catch::Contains("\n"));
        }
    }
    CHECK(refused > 0);
}

} // namespace steeple::test
