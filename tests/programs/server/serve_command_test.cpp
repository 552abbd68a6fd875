#include "tests/support/server/server_process.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace idemlab::live {

using namespace testing;

class ServeCommandTest : public QObject {
    Q_OBJECT

    static void verifyRefused(const QStringList& arguments, const char* cause) {
        QProcess process;
        process.start(programPath("idemlab"), QStringList{"serve"} + arguments);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        const QByteArray error = process.readAllStandardError();
        QVERIFY2(error.contains(cause), error);
        QCOMPARE(process.readAllStandardOutput(), "");
    }

private Q_SLOTS:
    void theOfficialStripeClientWorksUnchanged() {
        if (!std::filesystem::exists(sourcePath("tests/node/node_modules/stripe"))) {
            QFAIL("the stripe package is missing; scripts/test installs it");
        }
        const ServerProcess server;
        QProcess node;
        node.setProcessChannelMode(QProcess::MergedChannels);
        node.start("node", {QString::fromStdString(pathText(sourcePath("tests/node/stripe_client.js"))),
                            QString::number(server.port)});
        QVERIFY(node.waitForFinished(120'000));
        const QByteArray output = node.readAll();
        QVERIFY2(node.exitCode() == 0 && output.contains("fail 0"), output);
    }

    void sigtermLetsAHeldRequestFinishAndExitsCleanly() {
        ServerProcess server;
        server.arm(R"({"fault":"hold","at":"before-effect"})");
        auto held = server.chargeLater("k");
        QTRY_COMPARE(server.held(), 1);
        server.process.terminate();
        QCOMPARE(held.get().status, 200);
        QVERIFY(server.process.waitForFinished());
        QCOMPARE(server.process.exitStatus(), QProcess::NormalExit);
        QCOMPARE(server.process.exitCode(), 0);
        QVERIFY(server.process.readAllStandardOutput().contains("200 executed POST /api/v1/charges key=k"));
    }

    void quietLogsNothingAndAClosedInputCanStopIt() {
        ServerProcess server({"--quiet", "--until-input-ends"});
        QCOMPARE(server.charge("k").status, 200);
        server.process.closeWriteChannel();
        QVERIFY(server.process.waitForFinished());
        QCOMPARE(server.process.exitCode(), 0);
        QCOMPARE(server.process.readAllStandardOutput(), "");
    }

    void aLogThatNobodyReadsBlocksNothing() {
        const ServerProcess server;
        for (int i = 0; i < 20; ++i) {
            QCOMPARE(sendTogether(std::vector(100, server.request("GET", "/" + std::string(80, 'x'))))
                         .back()
                         .status,
                     404);
        }
    }

    void badOptionsAreRefusedWithTheirCause() {
        const QTemporaryDir folder;
        const ServerProcess running({"--data", folder.path()});
        verifyRefused({"--port", QString::number(running.port)}, "cannot listen on port");
        verifyRefused({"--port", "70000"}, "--port");
        verifyRefused({"--design", "referense"}, "reference");
        verifyRefused({"--data", folder.path(), "--design", "row-lock"}, "made for another schema");
        verifyRefused({"--data", folder.filePath("idemlab.json")}, "cannot make the data folder");
    }
};

IDEMLAB_SUITE(ServeCommandTest);

} // namespace idemlab::live

#include "serve_command_test.moc"
