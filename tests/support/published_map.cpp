#include "support/published_map.hpp"

#include "support/files.hpp"
#include "support/picture_files.hpp"

#include <cmath>
#include <numbers>

namespace steeple::test {
namespace {

void paint_over(Image& image, Pixel colour, Box box) {
    for (int y = box.y; y < box.y + box.height; ++y)
        std::fill_n(&image.pixels[y * image.width + box.x], box.width, std::bit_cast<Rgba>(colour));
}

Image with(Image image, Pixel colour, Box box) {
    paint_over(image, colour, box);
    return image;
}

/// A grid of 2 x 2 screens. The third has a floor of snow, and the second a timer's block and two of a sequence's.
Image salt_stair_grid() {
    Image grid = painted(120, 90, rgb(0), {{0, 41, 60, 4}, {0, 86, 60, 4}, {100, 17, 20, 2}});
    paint_over(grid, rgb(0xFFFF00), {60, 41, 60, 4});
    paint_over(grid, {238, 124, 10}, {20, 75, 4, 1});
    paint_over(grid, {238, 124, 60}, {30, 75, 4, 1});
    paint_over(grid, {60, 124, 238}, {40, 75, 4, 1});
    return grid;
}

} // namespace

Image painted(int width, int height, Pixel colour, const std::vector<Box>& boxes) {
    Image image = clear_image(width, height);
    for (const Box box : boxes) paint_over(image, colour, box);
    return image;
}

std::string sine_samples(double hz, double seconds, int channels) {
    std::vector<std::int16_t> samples;
    for (int frame = 0; frame < seconds * 44100; ++frame)
        samples.insert(samples.end(), channels,
                       static_cast<std::int16_t>(9000 * std::sin(2 * std::numbers::pi * hz * frame / 44100)));
    return {reinterpret_cast<const char*>(samples.data()), 2 * samples.size()};
}

const std::map<std::string, std::string>& published_map_xml() {
    static const std::map<std::string, std::string> files{
        {"level_settings.xml", R"(<?xml version="1.0" encoding="utf-8"?>
<LevelSettings><About><title>Salt Stair</title><ending_screen>3</ending_screen>
<LevelColor><red>120</red><green>240</green><blue>200</blue><alpha>255</alpha></LevelColor></About>
<Ending><MainBabe>Dawn</MainBabe><MainItem><item>Silver</item><image>dawn silver</image></MainItem></Ending>
<EndingLines><Credit><header>Map</header><people><string>its maker</string></people></Credit></EndingLines>
<Tags><string>MuteWarpTransitionSound</string><string>AnotherModsTag</string></Tags></LevelSettings>)"},
        {"gui/location_settings.xml", R"(<LocationSettings><locations>
<Location><start>1</start><end>1</end><unlock>0</unlock><name>The Flats</name></Location>
<Location><start>2</start><end>3</end><unlock>3</unlock><name>LOCATION_HIGH_PANS</name></Location>
</locations></LocationSettings>)"},
        {"gui/earthquake_settings.xml",
         R"(<EarthquakeSettings><screens><int>3</int><int>169</int></screens></EarthquakeSettings>)"},
        {"screens/scrolling/scroll1.xml",
         R"(<ScrollingBGdata><scroll_speed>10</scroll_speed><foreground>true</foreground><layers>
<Layer><texture>cloud</texture><position>40</position><scroll_multiplier>-2</scroll_multiplier>
<layer_mode>Background</layer_mode></Layer>
<Layer><texture>mist</texture><position>440</position><scroll_multiplier>1</scroll_multiplier>
<direction>Vertical</direction><animation><fps /></animation></Layer>
<Layer><texture>the game's own</texture></Layer></layers></ScrollingBGdata>)"},
        {"props/textures/prop_settings.xml", R"(<PropSettings><settings><PropSetting><name>lamp</name><fps>2</fps>
<sheet_cells><X>2</X><Y>1</Y></sheet_cells></PropSetting>
<PropSettings><name>plaque</name><frames><float>1</float></frames></PropSettings></settings></PropSettings>)"},
        {"props/prop1.xml", R"(<PropCollection><screen>7</screen><Props><PropData><type>Lamp</type>
<Position><X>300</X><Y>304</Y></Position><flipped>true</flipped></PropData></Props></PropCollection>)"},
        {"props/prop255.xml",
         R"(<PropCollection><Props><PropData><type>lamp</type></PropData></Props></PropCollection>)"},
        {"props/hidden_walls/hidden_wall1.xml",
         R"(<RaymanCollection><walls><RaymanData><texture_name>cellar</texture_name>
<Position><X>0</X><Y>248</Y></Position><hitboxes>
<Rectangle><X>0</X><Y>40</Y><Width>90</Width><Height>40</Height></Rectangle>
</hitboxes></RaymanData></walls></RaymanCollection>)"},
        {"props/hidden wall props/prop1.xml", R"(<PropCollection><Props><PropData><type>plaque</type>
<Position><X>30</X><Y>262</Y></Position></PropData></Props></PropCollection>)"},
        {"particles/weather.xml", R"(<WeatherEffect><weathers>
<Weather><name>rain</name><fps>12</fps><screens><int>2</int></screens></Weather>
<Weather><name>snow</name><foreground>true</foreground><screens><int>3</int></screens></Weather>
</weathers></WeatherEffect>)"},
        {"particles/snow_settings.xml", R"(<SnowSettings><sprite_spans>
<SpriteSpan><start>3</start><end>3</end><sprite>1</sprite></SpriteSpan></sprite_spans></SnowSettings>)"},
        {"audio/background/data/values.xml", R"(<AmbienceSaveValues><special_info>
<AmbienceInfo><name>organ</name><type>Music</type><fade_in_length>0.5</fade_in_length>
<fade_out_length>0.5</fade_out_length></AmbienceInfo></special_info><sections>
<AmbienceSave><ambience><Ambience><name>drips</name><volume>0.8</volume></Ambience></ambience>
<screens>1</screens></AmbienceSave>
<AmbienceSave><ambience><Ambience><name>organ</name><volume>1</volume></Ambience></ambience>
<screens>2</screens></AmbienceSave></sections></AmbienceSaveValues>)"},
        {"audio/music/event_music/events.xml", R"(<Events><events>
<Event><screen>3</screen><song_name>fanfare</song_name></Event></events></Events>)"},
        {"props/messages/gap.xml", R"(<RattmanSettings><screen>1</screen>
<hitbox><X>330</X><Y>280</Y><Width>20</Width><Height>48</Height></hitbox>
<text><lines><string>Mind the gap.</string><string>MESSAGE_OF_SALT</string></lines></text></RattmanSettings>)"},
        {"props/textures/old_man/lines/hermit.xml", R"(<OldManSettings><name>hermit</name><home_screen>2</home_screen>
<position><X>90</X><Y>328</Y></position><sprite_cells><X>2</X><Y>1</Y></sprite_cells>
<trigger_box><width>80</width><height>40</height><center_x>0.5</center_x><center_y>1</center_y></trigger_box>
<talk_animation><frames><AnimationFrame><sprite_index>1</sprite_index><duration>1</duration>
</AnimationFrame></frames></talk_animation>
<intro_quote><lines><string>Up, is it?</string></lines></intro_quote>
<looping_lines><OldManQuote><lines><string>Still here.</string></lines></OldManQuote></looping_lines>
<screens><OldManScreen><screen>3</screen><quotes>
<OldManQuote><lines><string>You saw the top.</string></lines></OldManQuote></quotes></OldManScreen></screens>
<items><OldManItem><item>Silver</item><quotes>
<OldManQuote><lines><string>A coin!</string></lines></OldManQuote></quotes></OldManItem></items>
<falls><OldManFall><fallStart>5</fallStart><fallEnd>9</fallEnd><quotes>
<OldManQuote><lines><string>Ouch.</string></lines></OldManQuote></quotes></OldManFall></falls></OldManSettings>)"},
        {"props/worlditems/worlditems.xml", R"(<WorldItemsSave><items>
<WorldItemState><item>Silver</item><screen>1</screen><_x>40</_x><_y>328</_y></WorldItemState>
<WorldItemState><item>GiantBoots</item><screen>2</screen><_x>400</_x><_y>328</_y></WorldItemState>
<WorldItemState><item>Cap</item><screen>0</screen></WorldItemState></items></WorldItemsSave>)"},
        {"switchBlocksMod/blocks.xml", R"(<Blocks><Auto><Duration>1.7</Duration><DurationOff>0.34</DurationOff>
<Warn><Count>1</Count></Warn></Auto><Sequence><DefaultActive>2, 3</DefaultActive>
<PlatformSideDisable>Left,Right</PlatformSideDisable></Sequence></Blocks>)"},
        {"switchBlocksMod/saves/seeds_sequence.sav", R"(<Seeds><_seeds>
<_seed><_position>23030</_position><_id>2</_id></_seed></_seeds></Seeds>)"},
    };
    return files;
}

std::filesystem::path write_published_map(const std::filesystem::path& folder) {
    using namespace salt_stair;
    for (const auto& [name, text] : published_map_xml()) write_file(folder / name, text);
    const auto picture = [&](const std::string& name, const Image& image, std::uint8_t flags = 0x40) {
        write_file(folder / (name + ".xnb"), xnb_of(image, {.flags = flags}));
    };
    const auto screen_of = [](Pixel colour, const std::vector<Box>& boxes) {
        return painted(screen_width, screen_height, colour, boxes);
    };
    picture("level", salt_stair_grid(), 0x80);
    for (const std::string number : {"1", "2", "3"}) {
        picture("screens/background/bg" + number, screen_of(sky, {whole_screen}));
        picture("screens/midground/" + number,
                screen_of(stone, {{0, 328, 480, 32}, number == "3" ? Box{320, 136, 160, 16} : Box{}}), 0x80);
    }
    picture("screens/foreground/fg1", screen_of(vine, {{430, 0, 30, 120}}));
    picture("screens/scrolling/textures/cloud", painted(600, 30, cloud, {{100, 10, 90, 20}, {120, 0, 40, 10}}), 0);
    picture("screens/scrolling/textures/mist", painted(10, 60, mist, {{0, 0, 10, 20}}));
    picture("screens/masks/rainmask2", screen_of({0, 148, 255}, {{240, 0, 240, 328}}));
    picture("props/textures/lamp",
            with(with(painted(32, 24, stone, {{6, 10, 4, 14}, {22, 10, 4, 14}}), flame, {0, 0, 10, 10}), ember,
                 {16, 2, 10, 8}));
    picture("props/textures/plaque", painted(24, 12, plaque, {{0, 0, 24, 12}}));
    picture("props/hidden_walls/textures/cellar", painted(96, 80, wall, {{0, 0, 96, 80}}));
    picture("props/textures/old_man/hermit",
            with(painted(48, 32, hermit, {{4, 12, 16, 20}, {7, 2, 10, 10}, {28, 12, 16, 20}, {31, 2, 10, 10}}), mouth,
                 {34, 8, 4, 2}));
    picture("props/worlditems/silver_coin", painted(10, 10, coin, {{2, 0, 6, 10}, {0, 2, 10, 6}}));
    picture("props/worlditems/shoes_iron", painted(16, 14, boots, {{0, 0, 8, 14}, {0, 8, 16, 6}}));
    picture("ending/dawn", with(screen_of(dawn, {whole_screen}), stone, {0, 280, 480, 80}));
    picture("ending/dawn silver", screen_of(reward, {whole_screen}));
    picture("king/base", painted(8, 8, stone, {}));
    write_file(folder / "props/textures/raven/raven.ravset", "<RavenSettings/>");
    write_file(folder / "audio/background/drips.xnb", xnb_of_sound(sine_samples(drips, 1), 1, 16));
    write_file(folder / "audio/background/Organ.xnb", xnb_of_sound(sine_samples(organ, 1, 2), 2, 16, 0x80));
    for (const auto& [name, hz] : {std::pair{"event_music/fanfare.xnb", fanfare},
                                   {"ending.xnb", finale},
                                   {"menu loop/menu_intro.xnb", overture}})
        write_file(folder / "audio/music" / name, xnb_of_sound(sine_samples(hz, 2), 1, 16));
    return folder;
}

} // namespace steeple::test
