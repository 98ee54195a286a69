// A game with no window, for tests that need a process of their own: climber DATA_FOLDER TICK [unprivileged]
// It climbs the tower up to TICK, and prints its messages and the tick of each save that it has seen completed.
#include "support/climbing.hpp"

#include <fmt/format.h>

#include <thread>
#include <unistd.h>

int main(int argc, char** argv) {
    using namespace steeple;
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    if (arguments.size() < 2) return 2;
    // No permission keeps root from writing.
    constexpr uid_t nobody = 65534;
    if (arguments.size() > 2 && geteuid() == 0 && setuid(nobody) != 0) return 2;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);

    Session session{test::tower(), {.data = arguments[0]}};
    fmt::print("{}began {}\n", test::messages_of(session), session.world().ticks());
    const std::int64_t last = std::stoll(arguments[1]);
    while (session.world().ticks() < last) {
        test::climb_to(session, std::min(last, session.world().ticks() + 30));
        std::this_thread::sleep_for(std::chrono::microseconds{500});
        if (session.world().ticks() % 600 == 0 && session.flush()) fmt::print("saved {}\n", session.world().ticks());
    }
    session.flush();
    fmt::print("{}ended {}\n", test::messages_of(session), session.world().ticks());
}
