// Reads an input file and those that it includes, within limits.
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/text_encoding.hpp"
#include "base/text_file.hpp"
#include "features/input_names.hpp"
#include "inputs/input_file_line.hpp"

#include <fmt/format.h>

#include <steeple/player.hpp>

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
    /// The same for the beginnings of labels that have been asked for.
    mutable std::map<std::string, std::vector<std::size_t>> matches;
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
            if (ticks_ == 0 && first_stray_) {
                stack_ = {*first_stray_};
                throw Error{
                    "no line begins with a number of ticks. Write lines such as 35,L,J, and begin comments with '#'."};
            }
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

    void warn(const std::string& what) {
        constexpr std::size_t warning_limit = 16;
        if (inputs_.warnings.size() < warning_limit)
            inputs_.warnings.push_back(fmt::format("{}: {}", describe(stack_.back()), what));
        else if (inputs_.warnings.size() == warning_limit)
            inputs_.warnings.push_back(fmt::format("{}: more is skipped from here on.", describe(stack_.back())));
    }

    void take(const host::StrayLine& line) {
        if (!first_stray_) first_stray_ = stack_.back();
        warn(fmt::format("{} is skipped, since it does not begin with a number of ticks.", excerpt(line.text)));
    }

    void take(host::TickLine line) {
        if (!line.skipped_letters.empty())
            warn(fmt::format("{} is skipped. The buttons are L, R, U, D and J.", excerpt(line.skipped_letters)));
        if (line.span.ticks == 0) return;
        const std::int64_t from = ticks_;
        if (line.restarts) {
            add({line.span.input, std::exchange(line.span.ticks, 1) - 1});
            take(OutsideEvent{event::restart.text});
            has_restarted_ = true;
        }
        add(line.span);
        if (line.restarts || line.span.input.spawn)
            menu_from_.reset(); // giving up a run shuts the menu too
        else if (line.pauses && menu_from_)
            leave_out_menu(*std::exchange(menu_from_, std::nullopt));
        else if (line.pauses)
            menu_from_ = from;
    }

    /// The ticks from there on were spent in the pause menu. Once the timer runs they take no time.
    void leave_out_menu(std::int64_t from) {
        const std::int64_t length = std::exchange(ticks_, from) - from;
        for (std::int64_t left = length; left > 0;) {
            const std::int64_t cut = std::min(left, inputs_.spans.back().ticks);
            left -= cut;
            if ((inputs_.spans.back().ticks -= cut) == 0) inputs_.spans.pop_back();
        }
        const auto pull_back = [&](auto& marks) {
            for (auto mark = marks.rbegin(); mark != marks.rend() && mark->tick > from; ++mark) mark->tick = from;
        };
        pull_back(inputs_.comments);
        pull_back(inputs_.breakpoints);
        pull_back(inputs_.lines);
        if (!has_restarted_) return add({{}, length});
        warn(fmt::format("the {} ticks in the pause menu, up to here, are skipped.", length));
    }

    void add(InputSpan span) {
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
        const bool skips = host::parse_integer(inclusion.from) >= 0; // a number is how many lines to pass over
        const std::size_t first = inclusion.from.empty() ? 1 : find_line(source, inclusion.from, 1) + (skips ? 1 : 0);
        const std::size_t last = inclusion.to.empty() ? source.lines.size() : find_line(source, inclusion.to, first);
        if (first > source.lines.size() + 1)
            throw Error{fmt::format("{} has only {} lines. Skip fewer than {}.", path.string(), source.lines.size(),
                                    first - 1)};
        if (!inclusion.to.empty() && last + 1 < first)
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
        // As in JumpKingTAS, the beginning of a name will do.
        const fs::path wanted{name};
        if (const auto folder =
                wanted.has_parent_path()
                    ? host::find_ignoring_case(stack_.back().source->path.parent_path(), wanted.parent_path())
                    : fs::absolute(stack_.back().source->path, ignored).parent_path())
            for (const fs::path& file : host::sorted_entries(*folder))
                if (const std::string whole = lower_case(file.filename().string());
                    whole.starts_with(lower_case(wanted.filename().string())) && whole.ends_with(".tas"))
                    return file;
        throw Error{
            fmt::format("there is no file {} to read. Put it beside this one, or correct the name.", excerpt(name))};
    }

    /// Of the labels that begin with `where`, takes the first at or after the line `start`.
    static std::size_t find_line(const Source& source, const std::string& where, std::size_t start) {
        if (const auto number = host::parse_integer(where); number && *number >= 0)
            return static_cast<std::size_t>(*number);
        if (source.labels.empty())
            for (std::size_t i = 0; i < source.lines.size(); ++i)
                if (trim(source.lines[i]).starts_with('#')) source.labels[label_of(source.lines[i])].push_back(i + 1);
        const auto [label, is_new] = source.matches.try_emplace(label_of(where));
        for (auto next = source.labels.lower_bound(label->first);
             is_new && next != source.labels.end() && next->first.starts_with(label->first); ++next)
            label->second.insert(label->second.end(), next->second.begin(), next->second.end());
        if (is_new) std::ranges::sort(label->second);
        if (label->second.empty()) {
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
    /// The tick on which a P opened the pause menu.
    std::optional<std::int64_t> menu_from_;
    bool has_restarted_ = false;
    std::optional<Place> first_stray_;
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
