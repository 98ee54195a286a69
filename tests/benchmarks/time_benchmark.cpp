// Measures what rewinding and saving cost. Run build/tests/time_benchmark on an idle machine.
#include "support/climbing.hpp"

#include <fmt/format.h>

#include <chrono>
#include <malloc.h>
#include <random>

namespace {

using namespace steeple;
using Clock = std::chrono::steady_clock;

constexpr std::int64_t hour = 60 * 60 * 60;

template <class Work>
double seconds_for(const Work& work) {
    const auto start = Clock::now();
    work();
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double heap_megabytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

void print_spread(const char* what, std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    fmt::print("{}: median {:.3f} ms, 99th percentile {:.3f} ms, worst {:.3f} ms\n", what,
               seconds[seconds.size() / 2] * 1e3, seconds[seconds.size() * 99 / 100] * 1e3, seconds.back() * 1e3);
}

void measure_snapshots() {
    constexpr int rounds = 200'000;
    World world{test::tower()};
    test::climb_to(world, 100);
    Snapshot snapshot;
    double best = 1e9;
    for (int attempt = 0; attempt < 5; ++attempt)
        best = std::min(best, seconds_for([&] {
                            for (int round = 0; round < rounds; ++round) {
                                world.snapshot(snapshot);
                                world.restore(snapshot);
                            }
                        }));
    fmt::print("snapshot plus restore: {:.0f} ns, {} bytes\n", best / rounds * 1e9, snapshot.size_in_bytes());
}

void measure_an_hour() {
    World world{test::tower()};
    const double plain = seconds_for([&] { test::climb_to(world, hour); });
    const double before = heap_megabytes();
    Session session{test::tower()};
    const double recorded = seconds_for([&] { test::climb_to(session, hour); });
    fmt::print("a tick: {:.0f} ns in a world, {:.0f} ns in a session\n", plain / hour * 1e9, recorded / hour * 1e9);
    fmt::print("an hour's timeline: {:.1f} MB\n", heap_megabytes() - before);

    std::mt19937_64 random{1};
    std::vector<double> seeks(5000);
    for (double& seek : seeks) seek = seconds_for([&] { session.seek(static_cast<std::int64_t>(random() % hour)); });
    print_spread("a seek in it", seeks);
}

void measure_saves(const std::filesystem::path& data) {
    {
        Session session{test::tower(), {.data = data}};
        std::vector<double> saving;
        for (std::int64_t tick = 30; tick <= hour; tick += 30) {
            test::climb_to(session, tick - 1);
            saving.push_back(seconds_for([&] { test::climb_to(session, tick); }));
        }
        print_spread("a tick that starts a save", saving);
        session.flush();
        fmt::print("after an hour: a save of {} kB, a replay of {} kB\n", file_size(session.save_path()) / 1000,
                   file_size(session.replay_path()) / 1000);
    }
    std::optional<Session> resumed;
    fmt::print("resuming it: {:.1f} ms\n", seconds_for([&] {
                                               resumed = Session{test::tower(), {.data = data}};
                                           }) * 1e3);
    fmt::print("the first seek to before the restart: {:.1f} ms\n",
               seconds_for([&] { resumed->seek(hour / 2); }) * 1e3);
}

} // namespace

int main() {
    measure_snapshots();
    measure_an_hour();
    const auto data =
        std::filesystem::temp_directory_path() / fmt::format("steeple-benchmark-{:x}", std::random_device{}());
    measure_saves(data);
    std::filesystem::remove_all(data);
}
