#include "damage.hpp"

#include <steeple/basics.hpp>

#include <catch2/catch.hpp>

#include <random>

namespace steeple::test {
namespace {

using namespace std::string_view_literals;

/// What is at the edge of a number's range, or of a syntax.
constexpr std::array awkward{"0"sv,
                             "-1"sv,
                             "2147483647"sv,
                             "-2147483648"sv,
                             "4294967296"sv,
                             "9223372036854775807"sv,
                             "-9223372036854775808"sv,
                             "99999999999999999999"sv,
                             "1e38"sv,
                             "-1e300"sv,
                             "1e-50"sv,
                             "nan"sv,
                             "null"sv,
                             "true"sv,
                             "[]"sv,
                             "{}"sv,
                             R"("")"sv,
                             R"("\n")"sv,
                             "%"sv,
                             "\n"sv,
                             "\0\0\0\0"sv,
                             "\xFF\xFF\xFF\xFF"sv,
                             "\xFF\xFF\xFF\x7F"sv,
                             "\xF0\x9F"sv};

/// The number or quoted text at or after a place, so that a file can be wrong in meaning and still right in syntax.
std::pair<std::size_t, std::size_t> value_near(const std::string& bytes, std::size_t at) {
    const std::size_t first = std::min(bytes.find_first_of("0123456789\"", at), bytes.size() - 1);
    const std::size_t end =
        bytes[first] == '"' ? bytes.find('"', first + 1) + 1 : bytes.find_first_not_of("0123456789.", first);
    return {first, end > first ? end - first : 1};
}

void damage(std::string& bytes, const std::string& good, std::mt19937& random) {
    const std::size_t at = random() % bytes.size();
    const std::string_view word = awkward[random() % awkward.size()];
    const std::size_t from = random() % good.size();
    switch (random() % 10) {
    case 0: bytes[at] = static_cast<char>(random()); break;
    case 1: bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8); break;
    case 2: bytes.erase(at, 1 + random() % 8); break;
    case 3: bytes.insert(at, good, from, 1 + random() % 40); break;
    case 4: bytes.resize(at); break;
    case 5: bytes.replace(at, word.size(), word); break;
    case 6: bytes[at % 200] = static_cast<char>(random()); break; // a binary file's header
    default: const auto [first, length] = value_near(bytes, at); bytes.replace(first, length, word);
    }
}

} // namespace

void check_survives_damage(const std::string& good, const Callback<void, const std::string&>& read) {
    REQUIRE_NOTHROW(read(good));
    const char* asked = std::getenv("STEEPLE_DAMAGE_ROUNDS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 300;
    std::mt19937 random{20 + Catch::rngSeed()};
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        std::string bytes = good;
        for (int edits = 1 + round % 3; edits > 0 && !bytes.empty(); --edits) damage(bytes, good, random);
        CAPTURE(round);
        try {
            read(bytes);
        } catch (const Error& error) {
            ++refused;
            CHECK_THAT(error.what(), !Catch::Contains("\n"));
        }
    }
    CHECK(refused > 0);
    CHECK(refused < rounds);
}

} // namespace steeple::test
