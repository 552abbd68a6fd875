#include "core/search/space/bounds.h"

#include "core/values/text.h"

#include <fmt/format.h>

namespace idemlab {

std::string boundsText(const Bounds& bounds) {
    return fmt::format(
        "{}{}{}, {}{}, {} {}, {}", bounds.clients ? counted(*bounds.clients, "client") + ", " : "",
        counted(bounds.attempts, "attempt"), bounds.clients == 1 ? "" : " each",
        counted(bounds.drops, "lost message"),
        bounds.providerDrops || bounds.drops == 0 ? "" : " between client and server", bounds.crashes,
        bounds.crashes == 1 ? "crash" : "crashes", counted(bounds.jumps, "clock jump"));
}

} // namespace idemlab
