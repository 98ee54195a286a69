// Reads a WAV, Ogg Vorbis or FLAC file a piece at a time.
#pragma once

#include "frontend/audio/mixer.hpp"

#include <optional>
#include <string>

namespace steeple::host {

enum class AtEnd { stop, repeat };

/// Empty if the file cannot be read, or holds no sound.
std::optional<SoundSource> open_sound_file(const std::string& path, AtEnd at_end);

} // namespace steeple::host
