#include "tests/support/fuzzing/fuzz_targets.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    idemlab::testing::IDEMLAB_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}
