// Finds objects by handle, and owns them.
#pragma once

#include "state/object.hpp"

namespace steeple::host {

/// Handles are already hashes, so their low bits pick the bucket. Every call of the interface starts with a look-up
/// here, which is why it is not a std::unordered_map with its division and its extra node.
class ObjectTable {
public:
    ObjectTable() = default;
    ObjectTable(const ObjectTable&) = delete;
    ObjectTable& operator=(const ObjectTable&) = delete;
    ~ObjectTable() {
        for (Object* next : buckets_)
            while (next != nullptr) delete std::exchange(next, next->next_in_bucket);
    }

    [[nodiscard]] Object* find(Handle handle) const {
        Object* next = buckets_[handle.id & mask_];
        while (next != nullptr && next->handle != handle) next = next->next_in_bucket;
        return next;
    }

    [[nodiscard]] std::size_t size() const { return count_; }

    Object& insert(std::unique_ptr<Object> object) {
        if (++count_ > buckets_.size() / 2) grow();
        return put(*object.release());
    }

    std::unique_ptr<Object> extract(Object& object) {
        Object** link = &buckets_[object.handle.id & mask_];
        while (*link != &object) link = &(*link)->next_in_bucket;
        *link = object.next_in_bucket;
        --count_;
        return std::unique_ptr<Object>{&object};
    }

private:
    Object& put(Object& object) {
        object.next_in_bucket = std::exchange(buckets_[object.handle.id & mask_], &object);
        return object;
    }
    void grow() {
        const std::vector<Object*> old = std::exchange(buckets_, std::vector<Object*>(buckets_.size() * 2));
        mask_ = buckets_.size() - 1;
        for (Object* next : old)
            while (next != nullptr) put(*std::exchange(next, next->next_in_bucket));
    }

    std::vector<Object*> buckets_ = std::vector<Object*>(256);
    std::size_t mask_ = 255;
    std::size_t count_ = 0;
};

} // namespace steeple::host
