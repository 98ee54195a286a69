#include "world/api/channel.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

TextLine checked_line(const steeple_line* given) {
    const steeple_line plain = read_sized(given, "the line");
    required(plain.text, "the line's text");
    if (plain.kind > STEEPLE_LINE_AREA_TITLE) throw Error{fmt::format("a line's kind cannot be {}", plain.kind)};
    TextLine line = TextLine::from_c(plain);
    if (std::max(line.text.size(), line.speaker.size()) > text_limit)
        throw Error{fmt::format("a line holds at most {} bytes. Say it in parts.", text_limit)};
    return line;
}

void replace_line(Caller caller, const steeple_line* given) {
    filtering<&Presentation::lines>(caller, "replacing a line").replacement = checked_line(given);
}

void ask_player(Caller caller, const steeple_line* line, const char* const* choices, const char* answer) {
    constexpr std::size_t choice_limit = 8;
    caller.owner.require_writer("ask a question");
    Question question{checked_line(line), {}, required(answer, "the answer's name")};
    check_outside_event({question.answer});
    for (; choices != nullptr && *choices != nullptr && question.choices.size() <= choice_limit; ++choices)
        question.choices.emplace_back(std::string_view{*choices}.substr(0, text_limit));
    if (question.choices.empty() || question.choices.size() > choice_limit)
        throw Error{fmt::format("a question needs from 1 to {} choices", choice_limit)};
    std::vector<Question>& waiting = caller.store.system<Presentation>().questions;
    if (waiting.size() < request_limit) waiting.push_back(std::move(question));
}

} // namespace

const steeple_text_table text_table{.size = sizeof text_table,
                                    .say = exported<request<&Presentation::lines, checked_line, steeple_line>>,
                                    .add_filter = exported<add_filter<&Presentation::lines>>,
                                    .veto = exported<veto<&Presentation::lines>>,
                                    .replace = exported<replace_line>,
                                    .ask = exported<ask_player>};

std::optional<Question> take_question(const World& world) {
    std::vector<Question>& waiting = presentation_of(world).questions;
    if (waiting.empty()) return {};
    Question first = std::move(waiting.front());
    waiting.erase(waiting.begin());
    first.line = filter_line(world, first.line).value_or(first.line); // a veto would leave the asker waiting
    return first;
}

} // namespace steeple::host

namespace steeple {

std::optional<TextLine> filter_line(const World& world, TextLine line) {
    return host::run_filters(host::presentation_of(world).lines, "line", std::move(line),
                             [](const TextLine& /*next*/) {});
}

std::vector<TextLine> take_lines(const World& world) {
    std::vector<TextLine> shown;
    for (auto& request : std::exchange(host::presentation_of(world).lines.requests, {}))
        if (auto line = filter_line(world, std::move(request.item))) shown.push_back(*std::move(line));
    return shown;
}

} // namespace steeple
