#include "tests/support/testing.h"

#include <QCoreApplication>
#include <QDir>

namespace idemlab::testing {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::vector<std::function<std::unique_ptr<QObject>()>> registered;
    return registered;
}

} // namespace

bool registerSuite(std::function<std::unique_ptr<QObject>()> make) {
    suites().push_back(std::move(make));
    return true;
}

int runSuites(int argc, char** argv) {
    QStringList arguments(argv, argv + argc);
    const QString only = argc > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto& make : suites()) {
        const auto suite = make();
        if (only.isEmpty() || QString(suite->metaObject()->className()).section("::", -1) == only) {
            ++ran;
            failed += QTest::qExec(suite.get(), arguments);
        }
    }
    if (ran == 0) {
        qCritical("no test class is named %s", qPrintable(only));
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}

Path sourcePath(const Path& relative) {
    // CTest names the checkout; a program started by hand sits in build/PRESET/tests/bin.
    const QString root =
        qEnvironmentVariable("IDEMLAB_SOURCE_DIR", QCoreApplication::applicationDirPath() + "/../../../..");
    return QDir(root).filesystemCanonicalPath() / relative;
}

Path sharedPath(const Path& relative) {
    return (sourcePath("..") / "shared" / relative).lexically_normal();
}

QString programPath(const QString& name) {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../../bin/" + name);
}

} // namespace idemlab::testing
