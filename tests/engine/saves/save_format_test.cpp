#include "saves/save_format.hpp"
#include "support/climbing.hpp"
#include "support/linked_mods.hpp"

#include <catch2/catch.hpp>

#include <random>

namespace steeple::test::save_format_test {
using namespace steeple::host;

namespace {

Save save_of(SavedState state) {
    Save save;
    save.run_name = "2024-01-01_00-00-00_abcdef01";
    save.tail.info.emplace();
    save.state = std::move(state);
    return save;
}

std::string any_bytes(std::mt19937_64& random) {
    constexpr std::string_view awkward = "% =\"\\\n\t#41";
    std::string text(1 + random() % 12, ' ');
    for (char& byte : text)
        byte = random() % 2 == 0 ? awkward[random() % awkward.size()] : static_cast<char>(1 + random() % 255);
    return text;
}

} // namespace

TEST_CASE("a save keeps every bit of every type of field, and any bytes in names") {
    constexpr std::array<unsigned, STEEPLE_FIELD_BLOCKS> widths{1, 8, 8, 16, 16, 32, 32, 64, 64, 32, 64, 64};
    std::mt19937_64 random{11};
    for (int round = 0; round < 100; ++round) {
        SavedObject object;
        object.handle = {random()};
        object.name = any_bytes(random);
        object.kind = any_bytes(random);
        object.enabled = random() % 2 == 0;
        object.moved = random() % 2 == 0;
        object.arguments = {{}, true, -0.1, any_bytes(random), "", Handle{random()}, Vec2{1e-42F, 3.25F}};
        for (std::uint32_t type = 0; type < widths.size(); ++type) {
            SavedField field{static_cast<char>('a' + type) + any_bytes(random), type, {}, {}, random() % 2 == 0};
            // For floats these include a NaN, -0, infinities and the smallest number.
            const std::array<std::uint64_t, 7> patterns{random(),        random(),        ~0ULL, 1ULL << 63U,
                                                        0x7F8ULL << 52U, 0x7FFULL << 52U, 0};
            for (const std::uint64_t bits : patterns) field.values.push_back(bits >> (64 - widths[type]));
            field.values.push_back(1);
            object.fields.push_back(field);
        }
        object.fields.push_back({"z", STEEPLE_FIELD_BLOCKS, {}, {any_bytes(random)}, false});
        const SavedState state{{object}, {Handle{random()}}};
        REQUIRE((parse_save(format_save(save_of(state))).state == state));
    }
}

TEST_CASE("no change to one byte of a save is misread") {
    World world{test::tower(), {.mods = {test::lift_mod()}}};
    test::climb_to(world, 50);
    const std::string good = format_save(save_of(world.save_state()));
    std::mt19937_64 random{5};
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        std::string text = good;
        text[random() % text.size()] ^= static_cast<char>(1U << random() % 8);
        try {
            const bool means_the_same = format_save(parse_save(text)) == good;
            REQUIRE(means_the_same);
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 250);
}

TEST_CASE("slices of a recording join up again, and truncation keeps the start") {
    std::mt19937_64 random{3};
    for (int round = 0; round < 200; ++round) {
        Recording whole;
        for (int span = 0; span < 8; ++span) {
            whole.add(Edit{whole.ticks(), Edit::Target::tunable, any_bytes(random), 0.1F});
            whole.append({{.left = random() % 2 == 0}}, static_cast<std::int64_t>(1 + random() % 4));
            whole.add(Checkpoint{whole.ticks(), random()});
        }
        const auto text_of = [](const Recording& recording) { return format_replay({std::nullopt, recording}); };
        const auto cut = static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(whole.ticks() + 1));
        Recording joined = whole;
        joined.truncate(cut);
        REQUIRE(text_of(joined) == text_of(whole.slice(0, cut)));
        joined.extend(read_replay(parse_inputs(text_of(whole.slice(cut, whole.ticks())))).recording);
        REQUIRE(text_of(joined) == text_of(whole));
    }
}

} // namespace steeple::test::save_format_test
