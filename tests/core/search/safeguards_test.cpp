#include "core/search/suite.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

/// Takes each safeguard out of `reference` in turn. docs/search.md explains those that nothing catches.
class SafeguardsTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Design> referenceWith(const QString& before, const QString& after) {
        QString source = QString::fromStdString(orThrow(loadDesign("reference"))->source);
        if (!source.contains(before)) {
            throw std::runtime_error("reference no longer has: " + before.toStdString());
        }
        return orThrow(compileDesign(source.replace(before, after).toStdString(), "weakened.php"));
    }

    static bool breaks(const std::string& toml, const Design& design, Property property, Bounds bounds) {
        const Scenario cast = orThrow(parseScenario("format = 1\n" + toml, "cast.toml"));
        return orThrow(search(cast, design, {bounds, {property}})).verdict == Verdict::Broken;
    }

private Q_SLOTS:
    void suiteCatchesItsAbsence_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("inCase");
        QTest::addColumn<QString>("property");
        const auto row = [](const char* name, const char* before, const char* after, const char* inCase,
                            const char* property) {
            QTest::newRow(name) << before << after << inCase << property;
        };
        row("required key", "['POST', 'PATCH']", "[]", "missing-key", "once");
        row("account in the scope", "$request->account", "''", "other-account", "own-reply");
        row("endpoint in the scope", "$request->endpoint", "''", "other-endpoint", "progress");
        row("unique claim", "'unique' =>", "'index' =>", "same-key", "once");
        row("compared fingerprint", "$record['fingerprint'] !== $fingerprint", "false", "changed-amount",
            "own-reply");
        row("canonical fingerprint", "fingerprint($request)", "hash('sha256', $request->rawBody)",
            "field-order", "truthful");
        row("409 in flight", "problem(409, 'in-progress')", "problem(400, 'busy')", "same-key", "truthful");
        row("stored status", "replay($record['status']", "replay(200", "declined-card", "same-reply");
        row("stored body", "$record['body'])", "'{}')", "same-key", "same-reply");
        row("takeover", "$record['lease_until'] > now()", "true", "same-key", "progress");
        row("provider key", "execute($request, $reference)", "execute($request)", "same-key", "once");
        row("stored reference", "$record['reference'])", "$reference)", "same-key", "once");
        row("retention", "24 * 60 * 60", "60 * 60", "late-retry", "once");
        row("nothing without the store", "problem(503, 'store-unavailable')", "$provider->execute($request)",
            "store-down", "once");
        row("unknown after a timeout", "problem(504,", "problem(400,", "same-key", "truthful");
        row("clean log", "reused', $id", "reused', $request->body", "changed-amount", "clean-logs");
    }

    void suiteCatchesItsAbsence() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, inCase);
        QFETCH(QString, property);
        const SuiteOptions options{.search = {.properties = {*parseName<Property>(property.toStdString())}},
                                   .cases = {inCase.toStdString()}};
        QCOMPARE(orThrow(checkSuite(*referenceWith(before, after), options)).overall.verdict,
                 Verdict::Broken);
    }

    // With provider keys every owner gets the same result, so the lease shows only where there are none.
    void leaseKeepsASecondWorkerAwayFromAProviderWithoutKeys() {
        const std::string cast = "provider.keys = false" + onePhone;
        const Bounds faultless{1, 2, 0, 0, 0};
        QVERIFY(!breaks(cast, *orThrow(loadDesign("reference")), Property::Once, faultless));
        QVERIFY(breaks(cast, *referenceWith("$record['lease_until'] > now()", "false"), Property::Once,
                       faultless));
    }

    void othersAreBeyondEveryProperty_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("owner check") << "$mine = $id + ['owner' => $me]" << "$mine = $id";
        QTest::newRow("conditional takeover") << ", 'owner' => $record['owner']]" << "]";
        QTest::newRow("freed key") << "$result->status === 400" << "false";
        QTest::newRow("expiry") << "'expires' => 'expires_at'," << "";
    }

    void othersAreBeyondEveryProperty() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const SuiteOptions options{.cases = {"same-key", "declined-card", "late-retry"}};
        QCOMPARE(orThrow(checkSuite(*referenceWith(before, after), options)).overall.verdict, Verdict::Holds);
    }
};

IDEMLAB_SUITE(SafeguardsTest);

} // namespace idemlab::testing

#include "safeguards_test.moc"
