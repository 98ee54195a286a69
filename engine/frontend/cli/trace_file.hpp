#pragma once

#include <steeple/world.hpp>

#include <fstream>

namespace steeple::cli {

/// Throws an Error if the file that an option such as "--trace" names is one of `inputs`.
void refuse_to_overwrite(std::string_view option, const std::filesystem::path& output,
                         const std::vector<std::filesystem::path>& inputs);

/// The file of --trace. Each function throws an Error if it cannot be written.
class TraceFile {
public:
    /// Refuses to overwrite any of `inputs`.
    TraceFile(std::filesystem::path path, const std::vector<std::filesystem::path>& inputs);

    void add_row(const WorldView& world);
    void finish();

private:
    void check() const;

    std::filesystem::path path_;
    std::ofstream file_;
};

} // namespace steeple::cli
