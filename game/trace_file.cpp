#include "trace_file.hpp"

#include <steeple/trace.hpp>

#include <fmt/core.h>

#include <cerrno>

namespace steeple::game {
namespace fs = std::filesystem;

TraceFile::TraceFile(fs::path path, const std::vector<fs::path>& inputs) : path_{std::move(path)} {
    for (const fs::path& input : inputs)
        if (std::error_code ignored; fs::equivalent(path_, input, ignored))
            throw Error{
                fmt::format("{}: the run reads this file, and the trace would overwrite it. Give --trace another "
                            "name.",
                            path_.string())};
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

} // namespace steeple::game
