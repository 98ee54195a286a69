// Where state is kept, and the description that lets it be walked by name.
#pragma once

#include <steeple/state.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <span>

namespace steeple::host {

/// The bytes of one element of a STEEPLE_FIELD_ type; 0 for an unknown type.
std::size_t field_size(std::uint32_t type);

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32U) * 0xD6E8FEB86659FD93U;
    return (hash ^ hash >> 32U) + 1;
}

/// In bytes.
inline constexpr std::size_t piece_limit = 1U << 20U;

/// One `State<T>`, or one list, of a kind.
struct Piece {
    /// Of the piece, or of one element of a list.
    std::size_t size;
    bool is_list;
    std::vector<std::byte> initial;

    [[nodiscard]] std::size_t padded_size() const { return (size + 7) / 8 * 8; }
};

struct Field {
    std::string name;
    steeple_id id;
    std::uint32_t type;
    std::uint32_t piece;
    std::uint32_t offset;
    std::uint32_t count;
    Meaning meaning;
};

/// The state of a kind. Its first object defines it.
struct Layout {
    std::vector<Piece> pieces;
    /// Sorted by name.
    std::vector<Field> fields;
    /// Equal for layouts whose raw bytes mean the same.
    std::uint64_t fingerprint = 0;

    /// Throws if a field lies outside the piece or repeats a name.
    void add(Piece piece, std::span<const steeple_field> its_fields);
    [[nodiscard]] const Field* find(std::string_view name) const;
};

/// State whose length changes. Its memory is kept, so a steady tick does not allocate.
struct RawList {
    std::vector<std::byte> bytes;
};

template <class T>
class List : public RawList {
public:
    [[nodiscard]] bool empty() const { return bytes.empty(); }
    [[nodiscard]] std::size_t size() const { return bytes.size() / sizeof(T); }
    T* begin() { return reinterpret_cast<T*>(bytes.data()); }
    T* end() { return reinterpret_cast<T*>(bytes.data() + bytes.size()); }
    [[nodiscard]] const T* begin() const { return reinterpret_cast<const T*>(bytes.data()); }
    [[nodiscard]] const T* end() const { return reinterpret_cast<const T*>(bytes.data() + bytes.size()); }
    T& operator[](std::size_t index) { return begin()[index]; }
    const T& operator[](std::size_t index) const { return begin()[index]; }

    void push_back(T value) {
        const auto* first = reinterpret_cast<const std::byte*>(&value);
        bytes.resize(bytes.size() + sizeof(T));
        std::copy_n(first, sizeof(T), bytes.end() - sizeof(T));
    }
    T pop_front() {
        const T first = *begin();
        bytes.erase(bytes.begin(), bytes.begin() + sizeof(T));
        return first;
    }
    void clear() { bytes.clear(); }
    [[nodiscard]] bool contains(const T& value) const { return std::find(begin(), end(), value) != end(); }
    /// Whether it removed any.
    template <class Predicate>
    bool erase_if(const Predicate& predicate) {
        const std::size_t before = bytes.size();
        bytes.resize(static_cast<std::size_t>(std::remove_if(begin(), end(), predicate) - begin()) * sizeof(T));
        return bytes.size() != before;
    }
    bool erase(const T& value) {
        return erase_if([&](const T& other) { return other == value; });
    }
};

/// Hands out pieces that never move, so that hooks can hold references while they make more objects. Pieces made in a
/// row lie in a row, which lets a snapshot copy many at once.
class FieldMemory {
public:
    /// `size` is a multiple of 8.
    std::byte* allocate(std::size_t size);
    void release(std::byte* piece, std::size_t size) { released_[size].push_back(piece); }

private:
    std::vector<std::vector<std::byte>> chunks_;
    std::size_t used_ = 0;
    std::map<std::size_t, std::vector<std::byte*>> released_;
};

} // namespace steeple::host
