#include "support/files.hpp"
#include "support/one_of.hpp"
#include "support/says.hpp"

#include <steeple/input_file.hpp>

#include <fmt/format.h>

#include <random>

namespace steeple::test::input_file_test {
namespace {

/// The spans alone, as "3,L 2".
std::string spans_of(InputFile inputs) {
    inputs.comments.clear();
    inputs.breakpoints.clear();
    std::string text = format_inputs(inputs);
    std::erase(text, ' ');
    std::replace(text.begin(), text.end(), '\n', ' ');
    return text.substr(0, text.size() - 1);
}

std::vector<std::tuple<Buttons, float, float>> ticks_of(const InputFile& inputs) {
    std::vector<std::tuple<Buttons, float, float>> ticks;
    for (const auto& [input, count] : inputs.spans) {
        const Vec2 position = input.spawn ? input.spawn->position : Vec2{};
        ticks.insert(ticks.end(), count, {input.buttons, position.x, position.y});
    }
    return ticks;
}

} // namespace

TEST_CASE("a line holds its buttons for its ticks, however it is spelt") {
    const InputFile inputs = parse_inputs(ONE_OF("35,L,J", "  35 , l , j \r\n", "35,JL", "35\tL J", "035,L,J,",
                                                 "35,L,J # go, R", "35,L,J// go", "35,L,R,J,r", "35,L,P,C,K,J",
                                                 "\xEF\xBB\xBF"
                                                 "35,L,J",
                                                 "0,R\n\n30,L,J\r5,J,L"));
    REQUIRE(inputs.spans.size() == 1);
    CHECK(inputs.spans[0].input.buttons == Buttons{.left = true, .jump = true});
    CHECK(inputs.ticks() == 35);
}

TEST_CASE("each letter is its own button") {
    const InputFile inputs = parse_inputs("1,R\n1,U\n1,D\n1");
    CHECK(inputs.spans.at(0).input.buttons == Buttons{.right = true});
    CHECK(inputs.spans.at(1).input.buttons == Buttons{.up = true});
    CHECK(inputs.spans.at(2).input.buttons == Buttons{.down = true});
    CHECK(inputs.spans.at(3).input.buttons == Buttons{});
    CHECK(parse_inputs("").ticks() == 0);
}

TEST_CASE("an @ line takes one tick, at the floats nearest to its hundredths") {
    const InputFile inputs = parse_inputs("@33058,-44029,1\n @ -5 , -20000003 , 0 # far\n@1,2\n3");
    REQUIRE(inputs.spans.size() == 4);
    CHECK(inputs.ticks() == 6);
    CHECK(inputs.spans[0].input.spawn.value().position == Vec2{330.58F, -440.29F});
    CHECK(inputs.spans[0].input.spawn.value().facing_right);
    CHECK(inputs.spans[1].input.spawn.value().position == Vec2{-0.05F, -200000.03F});
    CHECK_FALSE(inputs.spans[1].input.spawn.value().facing_right);
    CHECK_FALSE(inputs.spans[2].input.spawn.value().facing_right);
    CHECK_FALSE(inputs.spans[3].input.spawn);
}

TEST_CASE("comments and breakpoints take no ticks and keep their place") {
    const std::string text = "# Start\n   3,J\n***\n   4,J\n#End, # really\n***10\n***!\n";
    const InputFile inputs = parse_inputs(text);
    CHECK(spans_of(inputs) == "7,J");
    CHECK(inputs.comments.at(0).text == " Start");
    CHECK(inputs.comments.at(1).tick == 7);
    CHECK(inputs.breakpoints.at(0).tick == 3);
    CHECK(inputs.breakpoints.at(1).speed == 10);
    CHECK(inputs.breakpoints.at(2).forced);
    CHECK(format_inputs(inputs) == text);
}

TEST_CASE("a bad line is refused with its number and the cause") {
    CHECK_THROWS_WITH(parse_inputs("1\n\n5,?", "a.tas"), says({"a.tas: line 3", "'?'", "not a button"}));
    CHECK_THROWS_WITH(parse_inputs("1.5,J"), says({"line 1", "whole number"}));
    CHECK_THROWS_WITH(parse_inputs("1,000,J"), says({"line 1", "'0'"}));
    for (const char* line : {"L,J", "-5,J", "Ready"}) CHECK_THROWS_WITH(parse_inputs(line), says({"number of ticks"}));
    for (const char* line : {"@", "@1", "@1.5,2,1", "@1,2,x", "@1,2,1,4"})
        CHECK_THROWS_WITH(parse_inputs(line), says({"not a position", "@23100,30200,1"}));
    CHECK_THROWS_WITH(parse_inputs("@0,-9223372036854775808"), says({"too far"}));
    CHECK_THROWS_WITH(parse_inputs("***fast"), says({"not a breakpoint"}));
    CHECK_THROWS_WITH(parse_inputs("Read,"), says({"Read,file"}));
    CHECK_THROWS_WITH(parse_inputs("99999999999999999999999"), says({"limit of 1000000000."}));
    CHECK_THROWS_WITH(parse_inputs("600000000\n600000000"), says({"line 2", "limit of 1000000000 "}));
    CHECK_THROWS_WITH(parse_inputs(std::string(32'000'001, '\n')), says({"inputs.tas", "32000000 lines"}));
}

TEST_CASE("Read includes a file, or the lines between two numbers or labels") {
    const TempFolder folder;
    write_file(folder / "Parts" / "Upper Half.tas", "1,L\n#Mid\n2,R\n# The End\n3,J\n#mid\n4,U");
    write_file(folder / "a, b.tas", "9");
    const auto read = [&](const std::string& line) {
        return spans_of(load_inputs(write_file(folder / "main.tas", line)));
    };
    CHECK(read("5\nRead,Parts/Upper Half.tas\n6") == "5 1,L 2,R 3,J 4,U 6");
    CHECK(read(R"( read , parts\upper half.TAS , 2 , 5 # a note)") == "2,R 3,J");
    CHECK(read(R"(Read,.\Parts\Upper Half,4)") == "3,J 4,U");
    CHECK(read("Read,Parts/Upper Half.tas,mid,the end") == "2,R");
    CHECK(read("Read,Parts/Upper Half.tas, #The End,Mid") == "3,J");
    CHECK(read("Read,Parts/Upper Half.tas,0,999") == "1,L 2,R 3,J 4,U");
    CHECK(read("Read \"a, b.tas\"") == "9");
    CHECK(read("Read,Parts/upp,1") == "2,R 3,J 4,U");
    CHECK(read("Read,Parts/Upper Half.tas,Mi,The") == "2,R");
    CHECK(read("1,L\n2\nRead,main.tas,0,2") == "1,L 2 1,L 2");

    write_file(folder / "top #1.tas", "8,D");
    write_file(folder / "Parts" / "nested.tas", "Read,Upper Half.tas,0,1\nRead,\"top #1.tas\"");
    CHECK(read("Read,Parts/nested.tas") == "1,L 8,D");
    CHECK(load_inputs(folder / "main.tas").sources.size() == 4);

    CHECK_THROWS_WITH(read("1\nRead,gone.tas"), says({"main.tas: line 2", "'gone.tas'"}));
    CHECK_THROWS_WITH(read("Read,Parts/Upper Half.tas,Mud"), says({"no label 'Mud'", "Did you mean 'mid'?"}));
    CHECK_THROWS_WITH(read("Read,Parts/Upper Half.tas,5,3"), says({"backward"}));
    CHECK_THROWS_WITH(read("Read,Parts/Upper Half.tas,50"), says({"only 7 lines"}));
    write_file(folder / "bad.tas", "1\n1,?");
    CHECK_THROWS_WITH(read("\n\nRead,bad.tas"), says({"bad.tas: line 2", "main.tas: line 3"}));
    CHECK_THROWS_WITH(load_inputs(folder / "none.tas"), says({"none.tas", "No such file"}));
    CHECK_THROWS_WITH(load_inputs(folder.path()), says({"folder"}));
}

TEST_CASE("Read lines cannot loop or multiply without end") {
    const TempFolder folder;
    write_file(folder / "b.tas", "Read,./a.tas");
    CHECK_THROWS_WITH(load_inputs(write_file(folder / "a.tas", "1\nRead,b.tas")), says({"a.tas: line 2", "loop"}));

    for (int i = 0; i < 40; ++i)
        write_file(folder / fmt::format("{}.tas", i), fmt::format("Read,{0}\nRead,{0}", i + 1));
    write_file(folder / "40.tas", "1");
    CHECK(load_inputs(folder / "30.tas").ticks() == 1024);
    CHECK_THROWS_WITH(load_inputs(folder / "10.tas"), says({"10000 Read lines"}));
    CHECK_THROWS_WITH(load_inputs(folder / "0.tas"), says({"limit of 32"}));
}

TEST_CASE("what is written reads back the same") {
    std::mt19937 random{3};
    const auto chance = [&](unsigned one_in) { return random() % one_in == 0; };
    const auto coordinate = [&] {
        return static_cast<float>((static_cast<double>(random() % 4000000) - 2000000) / 100);
    };
    InputFile inputs;
    TickInput input;
    for (int tick = 0; tick < 5000; ++tick) {
        if (chance(5)) input.buttons = {chance(2), chance(2), chance(2), chance(2), chance(2)};
        inputs.append(chance(20) ? TickInput{.spawn = steeple_spawn{{coordinate(), coordinate()}, chance(2)}} : input);
        if (chance(50)) inputs.comments.push_back({tick, " 5,J # Read,x "});
        if (chance(50)) inputs.breakpoints.push_back({tick, static_cast<int>(random() % 3), chance(2)});
    }
    const InputFile back = parse_inputs(format_inputs(inputs));
    CHECK(back.spans.size() == inputs.spans.size());
    CHECK((ticks_of(back) == ticks_of(inputs)));
    CHECK(format_inputs(back) == format_inputs(inputs));
}

TEST_CASE("writing never turns text into input, or moves a position") {
    InputFile inputs;
    inputs.comments.push_back({0, "title\n5,J\r6,L"});
    CHECK(parse_inputs(format_inputs(inputs)).ticks() == 0);
    inputs.append({.spawn = steeple_spawn{{0.001F, 0}, true}});
    CHECK_THROWS_WITH(format_inputs(inputs), says({"hundredths"}));
}

TEST_CASE("stray lines and unknown letters are skipped, each with a message") {
    const InputFile inputs = parse_inputs("Any% route\n5,R,N\n3,q,J", "a.tas");
    CHECK(spans_of(inputs) == "5,R 3,J");
    REQUIRE(inputs.warnings.size() == 3);
    CHECK_THAT(inputs.warnings[0], says({"a.tas: line 1", "'Any% route'", "skipped"}));
    CHECK_THAT(inputs.warnings[1], says({"line 2", "'N'"}));
    std::string noisy = "1\n";
    for (int i = 0; i < 1000; ++i) noisy += "x\n";
    CHECK(parse_inputs(noisy).warnings.size() == 17);
}

TEST_CASE("buttons between two P lines are the menu's, and take no time once the timer runs") {
    CHECK(spans_of(parse_inputs("2,R\n1,P\n4,D\n1,J\n1,P\n3,L")) == "2,R 7 3,L");
    const InputFile inputs = parse_inputs("1,P\n1,X\n2,R\n1,P\n4,D\n***\n1,P\n3,R");
    CHECK(spans_of(inputs) == "1 !steeple.restart,0 1 5,R");
    CHECK(inputs.breakpoints.at(0).tick == 4);
    CHECK(inputs.warnings.size() == 1);
    CHECK(spans_of(parse_inputs("1,B,S")) == "1,+jk_items.boots,+jk_items.ring");
}

} // namespace steeple::test::input_file_test
