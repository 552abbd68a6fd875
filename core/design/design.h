#pragma once

#include "core/values/schema.h"

#include <memory>

namespace idemlab {

struct Program;

inline constexpr std::size_t maxDesignBytes = std::size_t{256} << 10;

/// A compiled handler. It never changes, so threads may share it.
struct Design {
    std::string file; // as errors name it
    std::string source;
    Schema schema;
    bool usesMemory = false; // whether any path can call Memory
    bool readsClock = false; // whether any path can call now()
    bool sleeps = false;     // whether any path can call sleep()
    std::shared_ptr<const Program> program;
};

/// Compiles the PHP subset and runs schema(). Anything outside the subset is refused here.
[[nodiscard]] Expected<std::shared_ptr<const Design>> compileDesign(std::string source, std::string file);

} // namespace idemlab
