#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace steeple::host::published {

/// Unpacks an XNB's frames to exactly `size` bytes. Empty if they are damaged.
std::optional<std::string> unpack_lzx(std::string_view frames, std::size_t size);

} // namespace steeple::host::published
