#include "frontend/cli/trace_file.hpp"

#include <steeple/trace.hpp>

#include <fmt/format.h>

#include <cerrno>

namespace steeple::cli {
namespace fs = std::filesystem;

void refuse_to_overwrite(std::string_view option, const fs::path& output, const std::vector<fs::path>& inputs) {
    for (const fs::path& input : inputs)
        if (std::error_code ignored; fs::equivalent(output, input, ignored))
            throw Error{fmt::format("{}: the run reads this file, and the {} would overwrite it. Give {} another name.",
                                    output.string(), option.substr(2), option)};
}

TraceFile::TraceFile(fs::path path, const std::vector<fs::path>& inputs) : path_{std::move(path)} {
    refuse_to_overwrite("--trace", path_, inputs);
    file_.open(path_, std::ios::binary);
    file_ << trace_header;
    check();
}

void TraceFile::add_row(const WorldView& world) {
    file_ << trace_row(world);
    check();
}

void TraceFile::finish() {
    file_.close();
    check();
}

void TraceFile::check() const {
    if (file_) return;
    const std::string cause = std::generic_category().message(errno);
    throw Error{
        fmt::format("{}: the trace cannot be written: {}. Check that the folder exists, its permissions and its "
                    "free space.",
                    path_.string(), cause)};
}

} // namespace steeple::cli
