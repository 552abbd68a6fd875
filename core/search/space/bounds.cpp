#include "core/search/space/bounds.h"

#include "core/trace/terms.h"

namespace idemlab {

std::string boundsText(const Bounds& bounds) {
    std::vector<std::string> parts{
        bounds.clients == 1 ? translate("Search", "%n attempt(s)", nullptr, bounds.attempts)
                            : translate("Search", "%n attempt(s) each", nullptr, bounds.attempts),
        bounds.providerDrops || bounds.drops == 0
            ? translate("Search", "%n lost message(s)", nullptr, bounds.drops)
            : translate("Search", "%n lost message(s) between client and server", nullptr, bounds.drops),
        translate("Search", "%n crash(es)", nullptr, bounds.crashes),
        translate("Search", "%n clock jump(s)", nullptr, bounds.jumps)};
    if (bounds.clients) {
        parts.insert(parts.begin(), translate("Search", "%n client(s)", nullptr, *bounds.clients));
    }
    return joinedWith(", ", parts);
}

} // namespace idemlab
