#include "core/design/api.h"
#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class ManualTest : public QObject {
    Q_OBJECT

    QString page_;

private Q_SLOTS:
    void initTestCase() {
        page_ = QString::fromStdString(readTextFile(sourcePath("docs/design-language.md")).value());
    }

    void exampleReplaysAStoredAnswer() {
        RunningDesign run(page_.section("```php\n", 1, 1).section("```", 0, 0).toStdString());
        run.supply(StoreResult{.matched = 0});
        run.supply(StoreResult{{{"k1", 200, "paid"}}});
        QCOMPARE(run.needs<Answer>().response, (Response{200, "paid", true}));
    }

    void everyFunctionIsListed() {
        for (const php::Builtin& builtin : php::allBuiltins()) {
            QVERIFY2(page_.contains(QString::fromStdString("`" + builtin.signature.name + "`")),
                     builtin.signature.name.c_str());
        }
        for (const php::ApiFunction& function : php::allApiFunctions()) {
            QVERIFY2(page_.contains(QString::fromStdString(function.name + "(")), function.name.c_str());
        }
    }
};

IDEMLAB_SUITE(ManualTest);

} // namespace idemlab::testing

#include "manual_test.moc"
