#include "tests/support/fuzzing/fuzz_targets.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

/// The inputs that the fuzzers start from, and those with which they once found a fault.
class KeptInputsTest : public QObject {
    Q_OBJECT

    static void replay(const char* folder, void (*target)(std::string_view)) {
        const std::vector<Path> inputs = listFolder(sourcePath("tests/fuzz/inputs") / folder);
        QVERIFY(!inputs.empty());
        for (const Path& input : inputs) {
            try {
                target(readBytes(input, maxTextFileBytes).value());
            } catch (const std::exception& broken) {
                QFAIL((pathText(input) + ": " + broken.what()).c_str());
            }
        }
    }

private Q_SLOTS:
    void designsBreakNoPromise() { replay("design", fuzzDesign); }
    void scenariosBreakNoPromise() { replay("scenario", fuzzScenario); }
    void keysBreakNoPromise() { replay("key", fuzzKey); }
    void formsBreakNoPromise() { replay("form", fuzzForm); }
};

IDEMLAB_SUITE(KeptInputsTest);

} // namespace idemlab::testing

#include "kept_inputs_test.moc"
