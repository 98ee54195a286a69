#include "base/strings.hpp"
#include "frontend/audio/loop_synth.hpp"
#include "frontend/audio/sound_file.hpp"
#include "frontend/audio/speaker.hpp"
#include "frontend/audio/synth.hpp"
#include "listening.hpp"
#include "support/desktop.hpp"
#include "support/one_of.hpp"
#include "support/paths.hpp"
#include "support/room.hpp"
#include "support/says.hpp"
#include "support/text_map.hpp"

#include <steeple/paths.hpp>
#include <steeple/wind.hpp>

#include <sndfile.hh>

#include <thread>

namespace steeple::test::sound_test {
using namespace steeple::host;
namespace fs = std::filesystem;

namespace {

Samples stock_sound(const std::string& name) {
    SoundLibrary sounds{Assets{{assets_folder()}}};
    return sounds.find(name)->samples;
}

Samples render(const LoopRecipe& recipe, SoundLibrary& sounds, std::size_t seconds) {
    Samples stereo(2 * seconds * sample_rate);
    LoopSynth{recipe, sounds, 0}.render(stereo);
    return left_channel(stereo);
}

void write_tone(const fs::path& path, double hz, unsigned rate = sample_rate, unsigned channels = 1) {
    create_directories(path.parent_path());
    Samples samples(std::size_t{rate} * channels);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::size_t frame = i / channels;
        samples[i] = static_cast<std::int16_t>(9000 * std::sin(6.283185307 * hz * static_cast<double>(frame) / rate));
    }
    const std::string type = lower_case(path.extension().string());
    const int format = type == ".ogg" ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
                                      : (type == ".flac" ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | SF_FORMAT_PCM_16;
    SndfileHandle file{path.string(), SFM_WRITE, format, static_cast<int>(channels), static_cast<int>(rate)};
    REQUIRE(file.write(samples.data(), std::ssize(samples)) == std::ssize(samples));
}

/// A copy of the game's sound files, to be changed.
struct SoundFiles {
    SoundFiles() {
        for (const char* name : {"sounds.txt", "loops.txt"}) fs::copy(assets_folder() / name, folder / name);
    }
    [[nodiscard]] Assets stack() const { return {{folder.path()}}; }
    TempFolder folder;
};

/// A speaker in this process, whose device writes to a file.
struct Recorded : SoundFiles {
    /// SDL may read its environment only once in a process. It begins the file anew each time that the device opens.
    static fs::path recording() {
        static const TempFolder home;
        setenv("SDL_AUDIODRIVER", "disk", 1);
        setenv("SDL_DISKAUDIOFILE", (home / "heard.raw").c_str(), 1);
        return home / "heard.raw";
    }
    Recorded() { fs::remove(recording()); }

    void run_frames(const World& world, int frames = 120) {
        if (!speaker) speaker.emplace(stack());
        while (frames-- > 0)
            for (const std::string& complaint : speaker->play_requests(world)) complaints.push_back(complaint);
    }
    /// What the device plays next, once changes have had time to reach it.
    static Samples listen(std::size_t length = sample_rate / 4) {
        const fs::path file = recording();
        const std::size_t start = read_recording(file).size() + sample_rate / 8;
        Samples all;
        REQUIRE(eventually([&] { return (all = read_recording(file)).size() >= start + length; }));
        return {all.begin() + static_cast<std::ptrdiff_t>(start),
                all.begin() + static_cast<std::ptrdiff_t>(start + length)};
    }
    /// A busy machine may starve a stream for a moment, so what should be there is listened for until it is.
    static bool hears(const Callback<bool, const Samples&>& condition) {
        return eventually([&] { return condition(listen()); });
    }

    std::optional<Speaker> speaker;
    std::vector<std::string> complaints;
};

struct NoMusic : Mod {
    void setup() override {
        Sounds{world()}.add_filter({"no_music"}, [](const WorldView&, Sound& sound) {
            return sound.name.starts_with("music_") ? Verdict::veto : Verdict::keep;
        });
    }
};

} // namespace

TEST_CASE("each sound is audible, below -6 dBFS, and soft at both ends") {
    for (const AssetSection& recipe : read_asset(assets_folder() / "sounds.txt")) {
        CAPTURE(recipe.heading.text);
        const Samples samples = synthesise(recipe);
        CHECK(peak(samples) > 0.03);
        CHECK(peak(samples) < 0.5);
        CHECK(peak(std::span{samples}.first(4)) < 0.005);
        CHECK(peak(std::span{samples}.last(4)) < 0.001);
    }
    for (const char* name : {"jump", "crouch", "step", "land", "bump", "splat", "splash", "teleport", "win",
                             "menu_move", "menu_accept", "menu_back"}) {
        CAPTURE(name);
        CHECK(brightness(stock_sound(name)) < 2400);
    }
}

TEST_CASE("each ambience and music is audible, and stays beneath the effects") {
    SoundLibrary sounds{Assets{{assets_folder()}}};
    const LoopBook book{assets_folder() / "loops.txt", sounds};
    const double landing = peak(stock_sound("land"));
    CHECK(book.recipes().size() == 15);
    for (const auto& [name, recipe] : book.recipes()) {
        CAPTURE(name);
        const Samples samples = render(recipe, sounds, 12);
        CHECK(loudness(samples) > 0.002);
        CHECK(loudness(samples) < landing / 8);
        CHECK(peak(samples) < landing / (name == "wind" ? 2 : 4));
    }
}

TEST_CASE("a tune's notes sound at their pitches and times, however the loop is cut into pieces") {
    const SoundFiles assets;
    write_file(assets.folder / "loops.txt", "[places]\na\n[ambience_a]\n[Music_A]\ninstrument harp 3000 0 0.5\n"
                                            "tune A4 bb3 F#5\n");
    SoundLibrary sounds{assets.stack()};
    const LoopRecipe recipe = LoopBook{assets.folder / "loops.txt", sounds}.recipes().at("music_a");
    const Samples whole = render(recipe, sounds, 10);
    const auto from = [&](double seconds) {
        return std::span{whole}.subspan(static_cast<std::size_t>(seconds * sample_rate), 4000);
    };
    CHECK(peak(from(2.4)) == 0);
    CHECK(share_at(from(2.6), 440) > 0.8);
    CHECK(share_at(from(5.6), 233.08) > 0.8);
    CHECK(share_at(from(8.6), 739.99) > 0.8);

    Samples pieces(2 * whole.size());
    LoopSynth synth{recipe, sounds, 0};
    for (std::size_t start = 0; start < pieces.size(); start += 490)
        synth.render(std::span{pieces}.subspan(start, 490));
    CHECK(std::ranges::equal(left_channel(pieces), whole));
}

TEST_CASE("an area's sound goes by a word of its name, or else by its turn") {
    const SoundLibrary sounds{Assets{{assets_folder()}}};
    const LoopBook book{assets_folder() / "loops.txt", sounds};
    Level level;
    CHECK(book.place_of(level, 0) == "churchyard");
    CHECK(book.place_of(level, 7) == "cistern");
    const auto [name, place] = ONE_FROM(Table<std::string, std::string>{{"The Churchyard", "churchyard"},
                                                                        {"The Buttresses", "buttresses"},
                                                                        {"The Cistern", "cistern"},
                                                                        {"The Leads", "leads"},
                                                                        {"The Belfry", "belfry"},
                                                                        {"The Spire", "spire"},
                                                                        {"The Crypt", "crypt"},
                                                                        {"OLD_SEWERS", "cistern"},
                                                                        {"Office", "buttresses"},
                                                                        {"塔", "buttresses"}});
    level.areas = {{"", 0, 0}, {name, 1, 1}};
    CHECK(book.place_of(level, 1) == place);
}

TEST_CASE("a bad sound asset is named, with its line") {
    const SoundFiles assets;
    const auto [file, text, place, cause] = ONE_FROM(Table<std::string, std::string, std::string, std::string>{

        {"sounds.txt", "[a]\nsaw 1 1 0 9 1", "sounds.txt:2", "no wave"},
        {"sounds.txt", "[a]\nsine 1 1 0 9 1\n[A]\nsine 1 1 0 9 1", "sounds.txt:3", "twice"},
        {"loops.txt", "[a]\ncall yeti 1 1", "loops.txt:2", "yeti"},
        {"loops.txt", "[a]\nair 100 200", "loops.txt:2", "takes 5 values"},
        {"loops.txt", "[a]\necho 100 1", "loops.txt:2", "from 0 to 0.8"},
        {"loops.txt", "[a]\ntune A4 H4", "loops.txt:2", "not a note"},
        {"loops.txt", "[a]\ntune A4++B4", "loops.txt:2", "not a note"},
        {"loops.txt", "[a]\ntune . .", "loops.txt:2", "no note"},
        {"loops.txt", "[a]\ntune A4", "loops.txt:1", "instrument"},
        {"loops.txt", "[a]\nhum", "loops.txt:2", "Begin it with"},
        {"loops.txt", "[a]", "loops.txt", "[places]"},
        {"loops.txt", "[places]\nattic = loft", "loops.txt:2", "ambience_attic"},
    });

    write_file(assets.folder / file, text);
    CHECK_THROWS_WITH(Speaker{assets.stack()}, says({place, cause}));
}

TEST_CASE("a game with no sounds of its own has the stock ones") {
    const TempFolder empty;
    CHECK(SoundLibrary{Assets{{empty.path()}}}.find("jump") != nullptr);
    CHECK_NOTHROW(Speaker{Assets{{empty.path()}}});
}

TEST_CASE("a file takes the place of the recipe of its name, unless it is damaged") {
    const SoundFiles assets;
    write_tone(assets.folder / "sounds" / ONE_OF("jump.wav", "Jump.OGG", "jump.flac"), 1000, 22050, 2);
    const std::string damaged = write_file(assets.folder / "sounds/land.wav", "RIFF").string();
    SoundLibrary sounds{assets.stack()};
    CHECK(sounds.find("jump")->rate == 22050);
    CHECK(share_at(left_channel(sounds.find("jump")->samples), 2000) > 0.9);
    for (int i = 0; i < 2; ++i) CHECK(std::ranges::equal(sounds.find("land")->samples, stock_sound("land")));
    const std::vector<std::string> complaints = sounds.take_complaints();
    REQUIRE(complaints.size() == 1);
    CHECK_THAT(complaints[0], says({damaged, "cannot be played"}));
}

TEST_CASE("the mixer plays any rate and any channels at the pitch asked for, to the end or round and round") {
    const TempFolder folder;
    const unsigned rate = ONE_OF(8000U, 96000U), channels = ONE_OF(1U, 2U, 6U);
    write_tone(folder / "tone.wav", 300, rate, channels);
    const auto listen = [](Mixer& mixer) {
        Samples stereo(sample_rate); // half a second
        mixer.render(stereo);
        return left_channel(stereo);
    };
    Mixer mixer;
    auto track = mixer.play(open_sound_file(folder / "tone.wav", AtEnd::stop).value(), 0.5F, 1.5F);
    const Samples first = listen(mixer);
    CHECK(share_at(first, 450) > 0.95);
    CHECK(peak(first) == Approx(0.5 * 9000 / 32768 * (channels == 2 ? 1 : std::sqrt(0.5))).epsilon(0.02));
    CHECK((peak(listen(mixer)) > 0.05 && track->has_ended() && peak(listen(mixer)) == 0));

    track = mixer.play(open_sound_file(folder / "tone.wav", AtEnd::repeat).value(), 1, 1);
    for (int half = 0; half < 5; ++half) CHECK(share_at(listen(mixer), 300) > 0.95);
    track.reset();
    CHECK(peak(listen(mixer)) == 0);
}

TEST_CASE("what is too loud is clipped, in a file of floats and in the mix") {
    const TempFolder folder;
    const std::vector<float> loud(1000, 1.5F);
    SndfileHandle{folder / "loud.wav", SFM_WRITE, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 2, sample_rate}.write(loud.data(),
                                                                                                         1000);
    Mixer mixer;
    const auto play = [&] { return mixer.play(open_sound_file(folder / "loud.wav", AtEnd::stop).value(), 1, 1); };
    const std::array tracks{play(), play()};
    Samples stereo(200);
    mixer.render(stereo);
    CHECK(stereo == Samples(200, 32767));
}

TEST_CASE_METHOD(Recorded, "a sound that the game needs and lacks is named once, and a mod's cue needs none") {
    const World world = Room{}.world();
    run_frames(world, 1);
    for (int i = 0; i < 2; ++i) {
        speaker->request("gong");
        speaker->offer("my_mod.cue");
        run_frames(world, 1);
    }
    REQUIRE(complaints.size() == 1);
    CHECK_THAT(complaints[0], says({"sounds.txt", "gong", "missing"}));
}

TEST_CASE_METHOD(Recorded, "one area's music fades into the next's, under the volumes and mods' vetoes") {
    write_tone(folder / "sounds/music_cistern.wav", 400);
    write_tone(folder / "sounds/music_belfry.wav", 1000);
    Room room{2};
    room.level.areas = {{"The Cistern", 0, 0}, {"The Belfry", 1, 1}};
    World world = room.world();
    run_frames(world);
    CHECK(hears([](const Samples& it) { return share_at(it, 400) > 0.9; }));

    world.player()->body().screen = 1;
    run_frames(world, 45);
    CHECK(hears([](const Samples& it) { return share_at(it, 400) > 0.4 && share_at(it, 1000) > 0.4; }));
    run_frames(world);
    CHECK(hears([](const Samples& it) { return share_at(it, 1000) > 0.9; }));

    const auto is_only_ambience = [](const Samples& it) { return loudness(it) > 0.001 && loudness(it) < 0.03; };
    speaker->set_volumes(1, 0);
    run_frames(world);
    CHECK(hears(is_only_ambience));
    speaker->set_volumes(0, 0);
    run_frames(world);
    speaker->request("win");
    run_frames(world, 1);
    CHECK(peak(listen()) == 0);

    speaker->set_volumes(1, 1);
    run_frames(room.world({.mods = {mod_from_class<NoMusic>({.id = "no_music"})}}));
    CHECK(hears(is_only_ambience));
    CHECK(complaints.empty());
}

TEST_CASE_METHOD(Recorded, "the wind is louder and higher in a gust than as it turns") {
    write_file(folder / "loops.txt", "[places]\na\n[ambience_a]\n[music_a]\n[wind]\n");
    write_tone(folder / "sounds/wind.wav", 1000);
    Room room;
    run_frames(room.world());
    CHECK(peak(listen()) == 0);

    room.tile(0, 0, {0, 255, 0});
    std::int64_t lull = 0;
    while (std::abs(gust_at(lull)) > 0.01F) ++lull;
    run_frames(room.world({.clock = 0}));
    double gust = 0;
    CHECK(hears([&](const Samples& it) { return gust = loudness(it), share_at(it, 1000) > 0.9; }));
    run_frames(room.world({.clock = lull}));
    CHECK(hears([&](const Samples& it) { return loudness(it) < gust / 5 && brightness(it) < 600; }));
}

TEST_CASE("the real game's jump reaches the sound device, unless a mod vetoes it", "[window]") {
    const bool vetoed = ONE_OF(false, true);
    const TempFolder folder;
    write_file(folder / "level/level.txt", floor_map());
    write_file(folder / "level/level.json", R"({"start": {"x": 100, "y": 302}, "goal": {"screen": 1, "x": 300}})");
    write_file(folder / "leap.tas", "30\n40,R,J\n200\n");
    create_directories(folder / "mods");
    if (vetoed) fs::copy(library_path("silent_jump"), folder / "mods");

    const Desktop desktop;
    Process game{{steeple_program(), folder / "level", "--inputs", folder / "leap.tas", "--mods", folder / "mods",
                  "--scale", "1"},
                 {.environment = {{"DISPLAY", desktop.name()},
                                  {"SDL_AUDIODRIVER", "disk"},
                                  {"SDL_DISKAUDIOFILE", folder / "heard.raw"}}}};
    // The leap wins, so the fanfare says that it is over.
    const Samples fanfare = stock_sound("win");
    Samples heard;
    const bool has_won = eventually([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{500});
        heard = read_recording(folder / "heard.raw");
        return likeness(heard, fanfare) > 0.6 || !game.running();
    });
    INFO(game.err());
    REQUIRE(has_won);
    REQUIRE(game.running());
    game.stop();

    // A full jump is 15% above the recipe's pitch, give or take 4%.
    const double jump = likeness(heard, stock_sound("jump"), 1.1, 1.2);
    CAPTURE(vetoed, jump);
    CHECK((vetoed ? jump < 0.6 : jump > 0.9));
    CHECK(peak(heard) < 0.5);
}

} // namespace steeple::test::sound_test
