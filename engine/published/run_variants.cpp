#include "published/published.hpp"

namespace steeple::host::published {

std::vector<std::map<std::string, std::string>> run_variants(const InputFile& inputs) {
    std::vector<std::map<std::string, std::string>> variants(1);
    const auto vary = [&](const char* tunable, std::initializer_list<const char*> values) {
        const auto plain = variants;
        for (const char* value : values)
            for (const auto& variant : plain) variants.emplace_back(variant)[tunable] = value;
    };
    vary("teleport.truncate", {"false"});
    if (std::ranges::any_of(inputs.spans, [](const InputSpan& span) { return !span.input.mod_buttons.empty(); }))
        vary("jk_items.owns_boots_and_ring", {"true"});
    vary("timer.restart_clock", {"-3", "-2", "0", "-4", "1"});
    variants.erase(variants.begin());
    return variants;
}

} // namespace steeple::host::published
