#include "core/export/json/open_run.h"

#include "core/sim/library.h"

namespace idemlab {

Expected<RunSource> openRunSource(std::string_view nameOrPath) {
    if (!lowerCase(nameOrPath).ends_with(".json")) {
        return loadScenario(nameOrPath).map([](LoadedScenario loaded) {
            return RunSource{std::move(loaded.scenario), std::nullopt, std::move(loaded.origin)};
        });
    }
    const Path path = pathFromText(nameOrPath);
    return readTextFile(path, maxTraceFileBytes)
        .and_then([&](const std::string& text) { return readJsonTrace(text, path); })
        .map([&](OpenedTrace opened) {
            auto live = opened.scenario ? std::nullopt : std::optional(std::move(opened.trace));
            return RunSource{std::move(opened.scenario), std::move(live), path};
        });
}

} // namespace idemlab
