// Times the design language alone: the store and the provider answer at once.

#include "core/sim/library.h"
#include "tests/core/design/running_design.h"

#include <fmt/format.h>

#include <ctime>

namespace idemlab::testing {
namespace {

template <typename Job>
void report(std::string_view name, int times, const Job& job) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < times; ++i) {
        job();
    }
    fmt::print("{:<44}{:>10.2f} µs\n", name,
               1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / times);
}

void measure() {
    std::shared_ptr<const Design> design;
    report("load reference in a new process", 1, [&] { design = loadDesign("reference").value(); });
    report("compile reference", 1000, [&] { std::ignore = compileDesign(design->source, "reference.php"); });

    RecordingHost host;
    const auto request = sampleRequest();
    const Response charged{200, R"({"id":"ch_1","amount":5000,"currency":"USD"})"};
    report("a first request through reference", 100'000, [&] {
        for (Worker worker(*design, request, host); !std::holds_alternative<Answer>(worker.need());) {
            const bool executes = std::holds_alternative<ProviderExecute>(worker.need());
            worker.resume(executes ? Supplied(charged) : Supplied(StoreResult{.matched = 1}), host);
        }
    });

    Worker paused(*design, request, host);
    paused.resume(StoreResult{.matched = 1}, host);
    report("copy a worker that waits for the provider", 1'000'000,
           [&] { std::ignore = Worker(paused).line(); });
    report("stop an endless loop", 10,
           [&] { std::ignore = RunningDesign(designWith("for ($n = 0;; $n++) {}")).outcome(); });
}

} // namespace
} // namespace idemlab::testing

int main() {
    idemlab::testing::measure();
}
