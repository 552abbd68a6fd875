#include "core/php/namespaced.h"
#include "core/sim/library.h"
#include "tests/programs/cli/program.h"
#include "tests/programs/php/php_worker.h"
#include "tests/programs/php/real_databases.h"
#include "tests/support/server/server_process.h"

#include <QJsonArray>

namespace idemlab::testing {
namespace {

Path pathOf(const QString& text) {
    return pathFromText(text.toStdString());
}

/// An exported app under `php -S`, with `idemlab serve` as its provider.
struct ServedApp : ApiClient {
    explicit ServedApp(const char* design) : app(design) {}

    void start(const QString& script, int workers = 8) {
        QStringList variables{QString::fromStdString("PROVIDER_URL=" + provider.url()), "APP=" + app.path()};
        if (workers > 1) {
            variables += "PHP_CLI_SERVER_WORKERS=" + QString::number(workers);
        }
        php.emplace(QStringList{"php", "-S", "127.0.0.1:0", script}, variables);
        port = php->awaitLine(R"(127\.0\.0\.1:(\d+))").toInt();
    }
    void start(int workers = 8) { start(app.path() + "/index.php", workers); }

    /// The result of each check, by name.
    [[nodiscard]] std::map<QString, QString> verify(QStringList options) const {
        options += {url("/api/v1/charges").c_str(), "--ledger", provider.url().c_str(), "--json"};
        const QJsonObject report = runIdemlab(QStringList{"verify"} + options, app.path()).json();
        std::map<QString, QString> results{{"verdict", report["verdict"].toString()}};
        for (const auto check : report["checks"].toArray()) {
            results[check.toObject()["name"].toString()] = check.toObject()["result"].toString();
        }
        return results;
    }

    ExportedApp app;
    ServerProcess provider{{"--design", "no-key"}};
    std::optional<ChildProcess> php;
};

} // namespace

class ExportedAppTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void verifyPassesReference() {
        ServedApp served("reference");
        served.start();
        auto results = served.verify({"--other-account", "Authorization: Bearer second"});
        QCOMPARE(results["verdict"], "passed");
        for (const char* check : {"retry", "abandoned-request", "changed-payload", "reordered-fields",
                                  "missing-key", "other-account"}) {
            QCOMPARE(results[check], "passed");
        }
    }

    void verifyNamesTheFlawsOfRowLock() {
        ServedApp served("row-lock");
        served.start();
        auto results = served.verify({"--other-account", "Authorization: Bearer second"});
        QCOMPARE(results["retry"], "passed");
        QCOMPARE(results["changed-payload"], "failed");
        QCOMPARE(results["other-account"], "failed");
    }

    void retryGets409WhileTheChargeIsHeldAndThenAReplay() {
        ServedApp served("reference");
        served.start();
        served.provider.arm(R"({"fault":"hold","at":"after-effect"})");
        auto first = served.chargeLater("k\"1");
        QTRY_COMPARE_WITH_TIMEOUT(served.provider.held(), 1, 60'000);
        const ApiReply early = served.charge("k\"1");
        QCOMPARE(early.status, 409);
        QCOMPARE(early.header("Content-Type"), "application/problem+json");
        served.provider.release();
        const std::string body = first.get().body;
        const ApiReply quoted = served.charge("\"k\\\"1\"");
        QCOMPARE(quoted.body, body);
        QVERIFY(quoted.replayed());
        QCOMPARE(served.provider.charges("k\"1"), 1);
    }

    void lostProviderReplyIsRetriedWithoutASecondCharge() {
        ServedApp served("reference");
        served.start();
        served.provider.arm(R"({"fault":"drop-reply"})");
        QCOMPARE(served.charge("k1").status, 504);
        QCOMPARE(served.charge("k1").status, 200);
        QCOMPARE(served.provider.charges(), 1);
    }

    void lookupFindsOnlyWhatTheProviderHasDone() {
        QTemporaryDir folder;
        VERIFY_OK(writeFile(
            pathOf(folder.filePath("lookup.php")),
            "<?php function handle(Request $r, Provider $p) { $seen = $p->lookup(\"a/é $r->key\");"
            "return $seen ? replay($seen->status, $seen->body) : $p->execute($r, \"a/é $r->key\"); }"));
        ServedApp served(qPrintable(folder.filePath("lookup.php")));
        served.start();
        const ApiReply first = served.charge("k1");
        const ApiReply second = served.charge("k1");
        QVERIFY(first.status == 200 && !first.replayed() && second.replayed());
        QCOMPARE(second.body, first.body);
    }

    void memoryLastsAsLongAsItsProcess() {
        ServedApp served("process-cache");
        served.start(1);
        QCOMPARE(served.charge("k1").body, served.charge("k1").body);
        served.start(1);
        served.charge("k1");
        QCOMPARE(served.provider.charges(), 2);
    }

    void badRequestsChargeNothing() {
        ServedApp served("no-key");
        served.start();
        for (const std::string& key : {std::string(256, 'k'), std::string("\"open"), std::string("\"\"")}) {
            QCOMPARE(served.charge(key).status, 400);
        }
        for (const char* body : {"{", "[1]", R"({"amount":1,"amount":2})"}) {
            QCOMPARE(served.charge("k1", body).status, 400);
        }
        QCOMPARE(served.charge("k1", std::string((1 << 20) + 1, ' ')).status, 413);
        QCOMPARE(served.call("POST", "/api/v1/charges", {{"Origin", "null"}}, usualCharge).status, 403);
        QCOMPARE(served.call("GET", "/records.sqlite").status, 404);
        QCOMPARE(served.provider.charges(), 0);
    }

    void sweeperDeletesOnlyExpiredRecords() {
        const ExportedApp app("reference");
        CountingProvider provider;
        PhpWorker worker(app, {});
        QCOMPARE(worker.answer({.key = "old"}, provider)["status"], Value(200));
        QCOMPARE(worker.answer({.key = "new", .now = QDateTime::currentSecsSinceEpoch()}, provider)["status"],
                 Value(200));
        QCOMPARE(outputOf({"php", app.path() + "/sweep.php"}), "Records swept: 1\n");
        QCOMPARE(
            querySql({"DATABASE_DSN=sqlite:" + app.path() + "/records.sqlite"}, "SELECT key FROM records"),
            R"([["new"]])");
    }

    void laravelControllerOfTheDocsPassesVerify() {
        ServedApp served("reference");
        const QString page = QString::fromStdString(readTextFile(sourcePath("docs/php.md")).value());
        const QString controller = "<?php" + page.section("```php\n<?php", 1, 1).section("```", 0, 0);
        VERIFY_OK(writeFile(pathOf(served.app.path() + "/ChargeController.php"), controller.toStdString()));
        served.start(sourcePath("tests/programs/php/laravel.php").c_str());
        QCOMPARE(served.verify({})["verdict"], "passed");
        QVERIFY(
            readTextFile(pathOf(served.app.path() + "/laravel.log")).value().find("idempotency key reused") !=
            std::string::npos);
    }

    void exportAddsOnlyTheNamespaceLineToEachBuiltIn() {
        for (const BuiltIn& builtIn : builtInDesigns()) {
            const auto design = loadDesign(builtIn.name).value();
            const std::string exported = namespacedSource(*design);
            QCOMPARE(QString::fromStdString(exported).remove("namespace Idemlab;\n\n").toStdString(),
                     design->source);
            QCOMPARE(namespacedSource(*compileDesign(exported, "design.php").value()), exported);
        }
    }

    void exportReplacesNothingUnlessForced() {
        const QTemporaryDir folder;
        const Path design = pathOf(folder.filePath("app/design.php"));
        QCOMPARE(runIdemlab({"export-php", "Reference", "app"}, folder.path()).status, 0);
        QCOMPARE(runIdemlab({"export-php", "reference", "app"}, folder.path()).status, 0);
        const std::string before = readTextFile(design).value();
        const Finished refused = runIdemlab({"export-php", "no-key", "app"}, folder.path());
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.error.contains("design.php") && refused.error.contains("--force"));
        QCOMPARE(readTextFile(design).value(), before);
        QCOMPARE(runIdemlab({"export-php", "no-key", "app", "--force"}, folder.path()).status, 0);
        QVERIFY(readTextFile(design).value() != before);
        QCOMPARE(runIdemlab({"export-php", "no-key", "app/design.php"}, folder.path()).status, 2);
    }
};

IDEMLAB_SUITE(ExportedAppTest);

} // namespace idemlab::testing

#include "app_test.moc"
