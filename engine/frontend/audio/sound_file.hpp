// Reads a WAV, Ogg Vorbis, FLAC or XNB file a piece at a time.
#pragma once

#include "frontend/audio/mixer.hpp"

#include <optional>
#include <string>

namespace steeple::host {

enum class AtEnd { stop, repeat };

/// How many frames of a file have been read.
using Bookmark = std::shared_ptr<std::atomic<std::int64_t>>;

/// Empty if the file cannot be read, or holds no sound. It begins at the bookmark, and keeps that up to date.
std::optional<SoundSource> open_sound_file(const std::string& path, AtEnd at_end, const Bookmark& bookmark = {});

} // namespace steeple::host
