#include "core/payments/api/form.h"
#include "tests/support/server/server_process.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace idemlab::live {

using namespace testing;

class VerifyCommandTest : public QObject {
    Q_OBJECT

    struct Run {
        int status = 0;
        QByteArray output;
        QByteArray error;

        [[nodiscard]] Value json() const { return parseJson(output.toStdString()).value_or(Value()); }

        [[nodiscard]] QString checks(const char* result) const {
            QStringList names;
            const Value report = json();
            for (const auto& [position, check] : report["checks"].asArray()) {
                if (check["result"] == Value(result)) {
                    names << QString::fromStdString(textOf(check, "name"));
                }
            }
            return names.join(' ');
        }
    };

    QProcess odd_;
    QString oddUrl_;

    static Run verify(const QStringList& arguments, const QString& trustedCertificate = {}) {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("SSL_CERT_FILE", trustedCertificate);
        process.setProcessEnvironment(environment);
        process.start(programPath("idemlab"), QStringList{"verify"} + arguments);
        process.waitForFinished(120'000);
        return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    }

    static QString urlOf(const ApiClient& server, std::string_view target = {}) {
        return QString::fromStdString(server.url(target));
    }

    static QString startOddEndpoints(QProcess& node, const QStringList& arguments = {}) {
        node.start("node",
                   QStringList{QString::fromStdString(pathText(sourcePath("tests/node/odd_endpoints.js")))} +
                       arguments);
        node.waitForReadyRead();
        return node.readLine().trimmed();
    }

private Q_SLOTS:
    void initTestCase() { oddUrl_ = startOddEndpoints(odd_); }

    void cleanupTestCase() {
        odd_.kill();
        odd_.waitForFinished();
    }

    void itNamesTheFlawsThatShowFromOutside_data() {
        QTest::addColumn<QString>("design");
        QTest::addColumn<QString>("flaws");
        QTest::newRow("no-key")
            << "no-key" << "retry abandoned-request burst changed-payload reordered-fields missing-key";
        QTest::newRow("process-cache") << "process-cache" << "burst changed-payload other-account";
        QTest::newRow("check-then-act") << "check-then-act" << "burst other-account";
        QTest::newRow("row-lock") << "row-lock" << "changed-payload other-account";
        QTest::newRow("row-lock-unique") << "row-lock-unique" << "changed-payload other-account";
        QTest::newRow("claim-first") << "claim-first" << "";
        QTest::newRow("reference") << "reference" << "";
    }

    void itNamesTheFlawsThatShowFromOutside() {
        QFETCH(QString, design);
        QFETCH(QString, flaws);
        const ServerProcess server({"--design", design, "--quiet"});
        const Run run = verify({urlOf(server, "/api/v1/charges"), "--ledger", urlOf(server), "--json",
                                "--other-account", "Authorization: Bearer second"});
        QCOMPARE(run.checks("failed"), flaws);
        QCOMPARE(run.checks("not-judged"), "");
        QVERIFY(!run.output.contains("the provider had to stop"));
        QCOMPARE(run.status, flaws.isEmpty() ? 0 : 1);
    }

    void aPassThatIsTheProvidersDoingSaysSo() {
        const ServerProcess provider;
        const Run run = verify({oddUrl_ + "/forwards?to=" + urlOf(provider, "/api/v1/charges"), "--ledger",
                                urlOf(provider), "--skip", "burst"});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.output.contains("passed on 4 requests that the provider had to stop") &&
                     run.output.contains("In 5 checks that passed"),
                 run.output);
    }

    void withoutALedgerItCountsIdsAndSaysSo() {
        const ServerProcess server({"--design", "no-key"});
        const Run run = verify({urlOf(server, "/api/v1/charges")});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.output.contains("distinct IDs") && run.output.contains("4 retries made 5 effects"),
                 run.output);
    }

    void aFormEndpointIsTestedAndTheReportKeepsNoSecret() {
        const ServerProcess server;
        const Run run =
            verify({urlOf(server, "/v1/charges"), "--body", "amount=5&currency=usd&card=4242424242424242",
                    "--header", "Authorization: Bearer sk_secret", "--skip", "missing-key", "--json"});
        QCOMPARE(run.checks("not-judged"), "missing-key other-account");
        QCOMPARE(run.status, 0);
        QVERIFY(!run.output.contains("sk_secret") && !run.output.contains("42424242"));
    }

    void itJudgesOtherPeoplesEndpoints_data() {
        QTest::addColumn<QString>("failed");
        QTest::addColumn<bool>("burstPasses");
        QTest::newRow("/waits") << "" << true;
        QTest::newRow("/one-at-a-time") << "" << false;
        QTest::newRow("/raw-hash") << "reordered-fields" << true;
        QTest::newRow("/constant") << "new-key" << false;
    }

    void itJudgesOtherPeoplesEndpoints() {
        const Run run = verify({oddUrl_ + QTest::currentDataTag(), "--json"});
        QTEST(run.checks("failed"), "failed");
        QTEST(run.checks("passed").contains("burst"), "burstPasses");
    }

    void anEndpointThatCannotBeJudgedNeverPasses_data() {
        QTest::addColumn<QByteArray>("cause");
        QTest::newRow("/slow") << QByteArray("too slow");
        QTest::newRow("/html") << QByteArray("not JSON");
        QTest::newRow("/no-id") << QByteArray("has no 'id'");
        QTest::newRow("/hangs-up") << QByteArray("connection closed");
        QTest::newRow("/not-http") << QByteArray("not valid HTTP");
        QTest::newRow("/large?bytes=17000000") << QByteArray("limit of 16 MiB");
        QTest::newRow("/broken") << QByteArray("its provider");
        QTest::newRow("/denied") << QByteArray("credential");
    }

    void anEndpointThatCannotBeJudgedNeverPasses() {
        QFETCH(QByteArray, cause);
        const Run run = verify({oddUrl_ + QTest::currentDataTag(), "--timeout", "2", "--json"});
        QCOMPARE(run.status, 2);
        QVERIFY2(run.error.contains(cause), run.error);
        QCOMPARE(run.json()["verdict"], Value("unfinished"));
        QCOMPARE(run.checks("passed"), "");
    }

    void troubleHalfwayLeavesTheRunUnfinished() {
        const Run run = verify({oddUrl_ + "/dies"});
        QCOMPARE(run.status, 3);
        QVERIFY2(run.output.contains("Unfinished: 1 passed"), run.output);
    }

    void aServerThatIsDownOrTheWrongLedgerIsNamed() {
        ServerProcess server;
        QVERIFY(verify({oddUrl_ + "/waits", "--ledger", urlOf(server)}).error.contains("shows no effect"));
        QVERIFY(verify({oddUrl_ + "/waits", "--ledger", oddUrl_ + "/html"})
                    .error.contains("cannot read the ledger"));
        server.kill();
        const Run run = verify({urlOf(server, "/api/v1/charges")});
        QCOMPARE(run.status, 2);
        QVERIFY2(run.error.contains("cannot connect") && run.output.isEmpty(), run.error);
    }

    void aHostThatIsNotNamedAsLoopbackGetsNothingUnlessAllowed() {
        const ServerProcess server;
        const QStringList call{urlOf(server, "/api/v1/charges").replace("127.0.0.1", "127.1"), "--header",
                               "Host: localhost"};
        QVERIFY(verify(call).error.contains("--allow-remote"));
        QCOMPARE(server.charges(), 0);
        QCOMPARE(verify(call + QStringList{"--allow-remote"}).status, 0);
    }

    void httpsNeedsACertificateThatIsTrusted() {
        const QTemporaryDir folder;
        const QString key = folder.filePath("key.pem");
        const QString certificate = folder.filePath("certificate.pem");
        QCOMPARE(QProcess::execute("openssl", {"req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                                               "/CN=localhost", "-keyout", key, "-out", certificate}),
                 0);
        QProcess node;
        const QString url = startOddEndpoints(node, {key, certificate}) + "/waits";
        const QString byName = QString(url).replace("127.0.0.1", "localhost");
        QVERIFY(verify({byName}).error.contains("certificate verify failed"));
        QVERIFY(verify({url}, certificate).error.contains("certificate verify failed"));
        QCOMPARE(verify({byName, "--skip", "burst"}, certificate).status, 0);
        node.kill();
        node.waitForFinished();
    }
};

IDEMLAB_SUITE(VerifyCommandTest);

} // namespace idemlab::live

#include "verify_command_test.moc"
