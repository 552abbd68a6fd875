#pragma once

#include "core/values/files.h"

#include <QTest>

#include <functional>
#include <memory>

namespace idemlab::testing {

bool registerSuite(std::function<std::unique_ptr<QObject>()> make);

/// Runs every registered class, or only the one that the first argument names.
int runSuites(int argc, char** argv);

/// A file of the checkout.
[[nodiscard]] Path sourcePath(const Path& relative);

/// A file of the test data kept beside the checkout. Tests skip when it is absent.
[[nodiscard]] Path sharedPath(const Path& relative);

/// One of the programs under test, such as "idemlab".
[[nodiscard]] QString programPath(const QString& name);

} // namespace idemlab::testing

/// Adds a Qt Test class to its folder's test program.
#define IDEMLAB_SUITE(Class)                                                                                 \
    [[maybe_unused]] const bool registered##Class =                                                          \
        ::idemlab::testing::registerSuite([] { return std::make_unique<Class>(); })

/// Defines main() for a test program, given QCoreApplication or QApplication.
#define IDEMLAB_TEST_MAIN(Application)                                                                       \
    int main(int argc, char** argv) {                                                                        \
        const Application application(argc, argv);                                                           \
        return ::idemlab::testing::runSuites(argc, argv);                                                    \
    }

/// Fails with the error's text unless the Expected holds a value.
#define VERIFY_OK(expected) QVERIFY2((expected), (expected) ? "" : (expected).error().describe().c_str())

#define SKIP_WITHOUT(path)                                                                                   \
    if (!std::filesystem::exists(path)) {                                                                    \
        QSKIP(("the test data is absent: " + (path).string()).c_str());                                      \
    }
