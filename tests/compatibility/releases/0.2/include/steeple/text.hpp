// Text: lines to show the player, and the chain of filters that each goes through. steeple/c/text.h has the contracts.
#pragma once

#include <steeple/c/text.h>
#include <steeple/hook_place.hpp>

namespace steeple {

enum class LineKind : std::uint32_t { dialogue = STEEPLE_LINE_DIALOGUE, area_title = STEEPLE_LINE_AREA_TITLE };

struct TextLine {
    std::string text;
    std::string speaker = {};
    LineKind kind = LineKind::dialogue;

    bool operator==(const TextLine&) const = default;

    static TextLine from_c(const steeple_line& plain) {
        return {plain.text, plain.speaker != nullptr ? plain.speaker : "", LineKind{plain.kind}};
    }
    /// Borrows the strings.
    [[nodiscard]] steeple_line to_c() const {
        return {sizeof(steeple_line), detail::raw(kind), text.c_str(), speaker.c_str()};
    }
};

class Texts {
public:
    explicit Texts(const WorldView& world) : world_{world.c_world()} {}

    void say(const TextLine& line) const {
        const steeple_line plain = line.to_c();
        detail::call(world_, world_->text->say, &plain);
    }
    /// The reply comes as the outside event `answer`, whose value is the index chosen, or -1 if the player backs out.
    void ask(const TextLine& line, std::vector<const char*> choices, const std::string& answer) const {
        const steeple_line plain = line.to_c();
        choices.push_back(nullptr);
        detail::call(world_, world_->text->ask, &plain, choices.data(), answer.c_str());
    }

    /// `filter(const WorldView&, TextLine&)` may change the line, and gives a Verdict. It is copied as a layer's hook
    /// is.
    template <class Filter>
    Ref<Object> add_filter(const HookPlace& place, Filter filter) const {
        return detail::add_filter<TextLine>(world_, world_->text, place, std::move(filter));
    }

private:
    steeple_world* world_;
};

} // namespace steeple
