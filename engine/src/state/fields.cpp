#include "state/fields.hpp"

#include <fmt/format.h>

namespace steeple::host {

std::size_t field_size(std::uint32_t type) {
    constexpr std::array<std::size_t, STEEPLE_FIELD_BLOCKS + 1> sizes{1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 8, 8};
    return type < sizes.size() ? sizes[type] : 0;
}

void Layout::add(Piece piece, std::span<const steeple_field> its_fields) {
    fingerprint = mix(mix(fingerprint, piece.size), piece.is_list ? 1 : 0);
    for (const steeple_field& field : its_fields) {
        if (field.name == nullptr || *field.name == '\0') throw Error{"a field has no name"};
        const std::size_t size = field_size(field.type) * field.count;
        if (field_size(field.type) == 0 || field.offset + size > piece.size)
            throw Error{fmt::format("field '{}' has an unknown type, or lies outside its state", field.name)};
        if (find(field.name) != nullptr) throw Error{fmt::format("it has two fields named '{}'", field.name)};

        const auto place = std::partition_point(fields.begin(), fields.end(),
                                                [&](const Field& other) { return other.name < field.name; });
        const steeple_id id = steeple_id_of(field.name);
        fields.insert(place, {field.name, id, field.type, static_cast<std::uint32_t>(pieces.size()), field.offset,
                              field.count, Meaning{field.meaning, field.period}});
        fingerprint = mix(mix(mix(mix(fingerprint, id), field.type), field.offset), field.count);
    }
    pieces.push_back(std::move(piece));
}

const Field* Layout::find(std::string_view name) const {
    const auto found =
        std::partition_point(fields.begin(), fields.end(), [&](const Field& field) { return field.name < name; });
    return found != fields.end() && found->name == name ? &*found : nullptr;
}

std::byte* FieldMemory::allocate(std::size_t size) {
    if (const auto found = released_.find(size); found != released_.end() && !found->second.empty()) {
        std::byte* piece = found->second.back();
        found->second.pop_back();
        return piece;
    }
    if (chunks_.empty() || used_ + size > chunks_.back().size()) {
        constexpr std::size_t chunk_size = 16384;
        chunks_.emplace_back(std::max(size, chunk_size));
        used_ = 0;
    }
    return chunks_.back().data() + std::exchange(used_, used_ + size);
}

} // namespace steeple::host
