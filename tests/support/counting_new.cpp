#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

// A sanitizer brings its own version of each form, so every form that this delete frees must be replaced.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++steeple::test::allocations;
    return std::malloc(size > 0 ? size : 1);
}
void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
