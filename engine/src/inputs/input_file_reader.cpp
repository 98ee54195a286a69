// Reads an input file and those that it includes, within limits.
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/text_encoding.hpp"
#include "base/text_file.hpp"
#include "features/input_names.hpp"
#include "inputs/input_file_line.hpp"

#include <fmt/format.h>

namespace steeple {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t include_depth_limit = 32;
/// 500 hours, at 17 changes of input a second.
constexpr std::ptrdiff_t own_line_limit = 32'000'000;
// These are for what is included. They count a line each time, so that a few small files cannot multiply without end.
constexpr std::size_t inclusion_limit = 10'000;
constexpr std::size_t line_limit = 2'000'000;
constexpr std::size_t byte_limit = 64 * host::mebibyte;

std::string label_of(std::string_view text) {
    text = trim(text);
    return lower_case(trim(text.substr(text.starts_with('#') ? 1 : 0)));
}

struct Source {
    fs::path path;
    std::string text;
    std::vector<std::string_view> lines;
    std::uint32_t index = 0;
    /// The numbers of the lines that hold each, rising. It is filled when a label is first asked for.
    mutable std::map<std::string, std::vector<std::size_t>> labels;
};

/// A line, counted from 1.
struct Place {
    const Source* source;
    std::size_t line;
    bool operator==(const Place&) const = default;
};

class Reader {
public:
    InputFile read(const fs::path& path, std::string text) {
        try {
            if (std::ranges::count(text, '\n') > own_line_limit)
                throw Error{fmt::format("the file goes past the limit of {} lines. Shorten it.", own_line_limit)};
            const Source& root = add_source(path, std::move(text));
            read_lines(root, 1, root.lines.size());
            if (!events_.empty())
                throw Error{
                    fmt::format("no tick follows the event '{}'. Add a line of ticks after it.", events_.back().name)};
        } catch (const Error& error) {
            throw Error{fmt::format("{}: {}{}", stack_.empty() ? path.string() : describe(stack_.back()), error.what(),
                                    stack_.size() > 1 ? " (Read from " + describe(stack_.front()) + ".)" : "")};
        }
        return std::move(inputs_);
    }

private:
    static std::string describe(const Place& place) {
        return fmt::format("{}: line {}", place.source->path.string(), place.line);
    }

    static fs::path identity(const fs::path& path) {
        std::error_code error;
        const fs::path canonical = fs::canonical(path, error);
        return error ? path : canonical;
    }

    struct Budget {
        std::size_t lines = 0;
        std::size_t bytes = 0;

        void spend(std::string_view line) {
            if (++lines > line_limit || (bytes += line.size()) > byte_limit)
                throw Error{fmt::format("what the input includes goes past the limit of {} lines or {} MiB. "
                                        "Shorten it.",
                                        line_limit, byte_limit / host::mebibyte)};
        }
    };

    const Source& add_source(const fs::path& path, std::string text) {
        Source& source = sources_[identity(path)];
        source.path = path;
        source.index = static_cast<std::uint32_t>(inputs_.sources.size());
        source.text = std::move(text);
        for (std::string_view rest = source.text; !rest.empty();) {
            const std::string_view line = source.lines.emplace_back(take_until(rest, '\n'));
            if (!stack_.empty()) loaded_.spend(line);
        }
        inputs_.sources.push_back(path);
        return source;
    }

    void read_lines(const Source& source, std::size_t first, std::size_t last) {
        for (std::size_t number = first; number <= last; ++number) {
            stack_.push_back({&source, number});
            if (stack_.size() > 1) played_.spend(source.lines[number - 1]);
            std::visit([this](const auto& line) { take(line); }, host::parse_input_line(source.lines[number - 1]));
            stack_.pop_back();
        }
    }

    void note_line() {
        inputs_.lines.push_back({ticks_, stack_.back().source->index, static_cast<std::uint32_t>(stack_.back().line),
                                 static_cast<std::uint32_t>(stack_.front().line)});
    }

    void take(std::monostate /*blank*/) {}
    void take(const InputComment& comment) { inputs_.comments.push_back({ticks_, comment.text}); }
    void take(const Breakpoint& stop) { inputs_.breakpoints.push_back({ticks_, stop.speed, stop.forced}); }

    void take(const OutsideEvent& event) {
        if (events_.size() == host::outside_event_limit)
            throw Error{fmt::format("a tick can have at most {} outside events. Spread them out.", events_.size())};
        if (events_.empty()) note_line();
        events_.push_back(event);
    }

    void take(InputSpan span) {
        if (span.ticks == 0) return;
        if (events_.empty()) note_line();
        ticks_ += span.ticks;
        if (ticks_ > host::input_tick_limit)
            throw Error{fmt::format("the input goes past the limit of {} ticks. Shorten it.", host::input_tick_limit)};
        if (!events_.empty()) {
            TickInput first = span.input;
            first.events = std::exchange(events_, {});
            inputs_.append(first);
            if (--span.ticks == 0) return;
        }
        inputs_.append(span.input);
        inputs_.spans.back().ticks += span.ticks - 1;
    }

    void take(const host::Inclusion& inclusion) {
        // A file may read another part of itself, so only coming back to the same line is a loop.
        if (std::count(stack_.begin(), stack_.end(), stack_.back()) > 1)
            throw Error{fmt::format("reading {} leads back to this line in a loop. Remove one of the Read lines.",
                                    excerpt(inclusion.file))};
        if (stack_.size() > include_depth_limit)
            throw Error{
                fmt::format("Read lines nest deeper than the limit of {}. Merge some files.", include_depth_limit)};
        if (++inclusions_ > inclusion_limit)
            throw Error{
                fmt::format("the input goes past the limit of {} Read lines. Merge some files.", inclusion_limit)};

        const fs::path path = find_file(inclusion.file);
        const auto known = sources_.find(identity(path));
        const Source& source = known != sources_.end() ? known->second : add_source(path, host::read_text(path));
        const std::size_t first = inclusion.from.empty() ? 1 : find_line(source, inclusion.from, 1);
        const std::size_t last = inclusion.to.empty() ? source.lines.size() : find_line(source, inclusion.to, first);
        if (!inclusion.from.empty() && first > source.lines.size())
            throw Error{
                fmt::format("{} has only {} lines. Start before line {}.", path.string(), source.lines.size(), first)};
        if (!inclusion.to.empty() && last < first)
            throw Error{fmt::format("the range runs backward, from line {} to line {}. Swap them.", first, last)};
        read_lines(source, first, std::min(last, source.lines.size()));
    }

    /// Looks beside the file that names it, and then beside the first file.
    [[nodiscard]] fs::path find_file(const std::string& name) const {
        std::error_code ignored;
        for (const Place& from : {stack_.back(), stack_.front()})
            for (const std::string& spelling : {name, name + ".tas"})
                if (const auto found = host::find_ignoring_case(from.source->path.parent_path(), spelling);
                    found && fs::is_regular_file(*found, ignored))
                    return *found;
        throw Error{
            fmt::format("there is no file {} to read. Put it beside this one, or correct the name.", excerpt(name))};
    }

    /// Of a label that occurs more than once, takes the first at or after the line `start`.
    static std::size_t find_line(const Source& source, const std::string& where, std::size_t start) {
        if (const auto number = host::parse_integer(where); number && *number >= 0)
            return static_cast<std::size_t>(std::max<std::int64_t>(*number, 1));
        if (source.labels.empty())
            for (std::size_t i = 0; i < source.lines.size(); ++i)
                if (trim(source.lines[i]).starts_with('#')) source.labels[label_of(source.lines[i])].push_back(i + 1);
        const auto label = source.labels.find(label_of(where));
        if (label == source.labels.end()) {
            std::vector<std::string> known;
            for (const auto& [name, lines] : source.labels)
                if (name.size() <= 64 && known.size() < 1000) known.push_back(name);
            throw Error{fmt::format("{} has no label {}.{}", source.path.string(), excerpt(where),
                                    known.empty() ? " Add it as a comment line." : did_you_mean(where, known))};
        }
        const auto next = std::lower_bound(label->second.begin(), label->second.end(), start);
        return next != label->second.end() ? *next : label->second.back();
    }

    InputFile inputs_;
    /// Those that wait for the next tick.
    std::vector<OutsideEvent> events_;
    std::map<fs::path, Source> sources_;
    /// The line being read, after the Read lines that led to it. An error leaves it as it was.
    std::vector<Place> stack_;
    std::int64_t ticks_ = 0;
    std::size_t inclusions_ = 0;
    Budget loaded_;
    Budget played_;
};

} // namespace

InputFile load_inputs(const fs::path& path) {
    return Reader{}.read(path, host::read_text(path, host::input_size_limit));
}

InputFile parse_inputs(std::string_view text, const fs::path& source) {
    return Reader{}.read(source, host::decode_text(text));
}

} // namespace steeple
