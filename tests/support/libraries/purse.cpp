// Two builds of a mod that cannot be unloaded. The first counts coins, and the second cents.
#include <steeple/migration.hpp>
#include <steeple/mod.hpp>

namespace {

/// Its destructor must be there when the thread ends, so the library stays.
thread_local std::string pin;

class Purse : public steeple::Mod {
#if VARIANT == 1
    steeple::State<std::int32_t> coins_{*this, "coins"};

    void earn() { ++*coins_; }
#else
    steeple::State<std::int64_t> cents_{*this, "cents"};

    void earn() { ++*cents_; }

public:
    void migrate(std::uint32_t old_version) override {
        const steeple::Migration old{world()};
        if (old_version == 1) *cents_ = old.read<std::int32_t>(handle(), "coins").value_or(0) * std::int64_t{100};
        if (old.read<bool>(handle(), "never_was") || old.objects().size() != 1) throw steeple::Error{"misread"};
    }
#endif

    void setup() override {
        pin = "pinned";
        listen("purse.earn");
    }
    void on_event(const steeple::Event& /*event*/) override { earn(); }
};

} // namespace

STEEPLE_MOD(Purse, .id = "purse", .version = "1.0.0", .state_version = VARIANT)
