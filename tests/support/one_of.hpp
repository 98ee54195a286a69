// Running a case once for each of several values. Catch's GENERATE does the same, but makes some 250 functions for
// each type of value, which would add a quarter to the time that the tests take to compile. These generate only an
// index.
#pragma once

#include <catch2/catch.hpp>

#include <array>
#include <iterator>
#include <stdexcept>
#include <tuple>

namespace steeple::test {

template <class... Columns>
using Table = std::initializer_list<std::tuple<Columns...>>;

template <class Values>
auto chosen_from(const Values& values, int (*choose_index)(int count)) {
    if (values.size() == 0) throw std::logic_error{"there are no values to run this case for"};
    return *std::next(values.begin(), choose_index(static_cast<int>(values.size())));
}

} // namespace steeple::test

/// Takes a container or a `Table`, which must be the same in each run.
#define ONE_FROM(...)                                                                                                  \
    ::steeple::test::chosen_from(__VA_ARGS__, [](int count) { return GENERATE_COPY(range(0, count)); })
/// Takes values of one type.
#define ONE_OF(...) ONE_FROM(std::array{__VA_ARGS__})
