// Which save is a level's. docs/saves-and-replays.md gives the rules.
#pragma once

#include <steeple/level.hpp>

#include <set>

namespace steeple::host {

/// What a level is known by. The label in its save's folder has what it was known by when it was last played.
class LevelIdentity {
public:
    explicit LevelIdentity(const Level& level);

    /// The folder that is the level's, or else one that is nobody's.
    [[nodiscard]] std::filesystem::path find_folder(const std::filesystem::path& saves) const;
    /// The one that is labelled as this very level's, if any. It writes nothing.
    [[nodiscard]] std::optional<std::filesystem::path> own_folder(const std::filesystem::path& saves) const;
    /// Throws if it cannot.
    void write_label(const std::filesystem::path& folder) const;

private:
    LevelIdentity() = default;
    /// None if there is no label, or it is damaged.
    static std::optional<LevelIdentity> read_label(const std::filesystem::path& folder);

    /// Whether this is the very level that was labelled, wherever it has gone and whatever has been done to it.
    [[nodiscard]] bool is(const LevelIdentity& labelled) const;
    /// Whether it may be, after a move that made its files anew.
    [[nodiscard]] bool resembles(const LevelIdentity& labelled, const std::filesystem::path& folder) const;
    /// Whether the level that was labelled is to be found somewhere else than at `here`.
    [[nodiscard]] bool is_elsewhere_than(const std::filesystem::path& here) const;
    [[nodiscard]] std::string folder_prefix() const;
    [[nodiscard]] std::filesystem::path free_folder(const std::filesystem::path& saves) const;

    std::string fingerprint_;
    /// Of its map. Empty for a level that a program made.
    std::filesystem::path path_;
    /// A label of release 0.1.0 has only the two above.
    bool is_old_label_ = false;
    std::string title_;
    /// Its path among the program's own assets, if it is there.
    std::string asset_;
    /// The `file_identity` of its map's folder, and of its map.
    std::string folder_id_;
    std::string file_id_;
    /// The least hashes of its tiles with their places. Two maps share about as many of these as they do of tiles.
    std::set<std::uint64_t> sketch_;
};

} // namespace steeple::host
