#pragma once

#include "core/search/search.h"

#include <random>

namespace idemlab::testing {

/// A handler put together from sound and unsound choices, with a small cast and bounds to search it in.
struct RandomSearch {
    explicit RandomSearch(unsigned seed);

    std::string source;
    Scenario scenario;
    SearchOptions options;
};

} // namespace idemlab::testing
