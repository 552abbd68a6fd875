#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

namespace idemlab::testing {
namespace {

/// A cap cannot be caught, and its error names line 2, where the statement is.
void verifyStopped(const std::string& statement, const char* cause, std::string_view rest = {}) {
    RunningDesign run(designWith("try { " + statement +
                                 " } catch (Throwable) {} finally { return respond(200); }" +
                                 std::string(rest)));
    while (!std::holds_alternative<Answer>(run.worker.need())) {
        run.supply(Value());
    }
    QCOMPARE(run.needs<Answer>().response.status, 500);
    QVERIFY2(run.outcome().starts_with("test.php:2: ") && run.outcome().find(cause) != std::string::npos,
             (statement + " gave " + run.outcome()).c_str());
}

std::string repeated(std::string_view text, int times) {
    return QByteArray(text.data(), std::ssize(text)).repeated(times).toStdString();
}

} // namespace

class CapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void endlessLoopEndsTheRequest() {
        verifyStopped("while (true) {}", "endless loop");
        verifyStopped("while (true) { info('again'); }", "endless loop");
        verifyStopped("while (true) { try { 1 % 0; } catch (Error) {} }", "endless loop");
    }

    void workInsideOneFunctionCallCountsToo() {
        verifyStopped("$s = str_repeat('a', 2000000); str_contains($s, substr($s, 1000000) . 'b');",
                      "instructions");
        verifyStopped("$s = str_repeat('a', 1000000); while (true) { md5($s); }", "instructions");
    }

    void runawayRecursionEndsTheRequest() {
        verifyStopped("down();", "calls itself", " } function down() { down();");
    }

    void hugeValueEndsTheRequest() {
        for (const char* statement :
             {"for ($s = 'x';;) $s .= $s;", "str_repeat('ab', PHP_INT_MAX);", "str_pad('', PHP_INT_MAX);",
              "sprintf('%99999999999d', 1);", "$s = 'a'; $s[PHP_INT_MAX] = 'b';",
              "$s = str_repeat('x', 100000); implode($s, range(1, 1000));",
              "$s = str_repeat('x', 20000); str_replace('x', $s, $s);",
              "for ($a = [str_repeat('x', 100000)];;) $a = [$a, $a];"}) {
            verifyStopped(statement, "MiB of memory");
        }
    }

    void valueHeldManyTimesCountsEachTime() {
        verifyStopped("hold(str_repeat('x', 1000000), 100);", "MiB of memory",
                      " } function hold($s, $n) { $n > 0 ? hold($s, $n - 1) : sleep(1);");
    }

    void deeplyNestedValueEndsTheRequest() {
        for (const char* statement : {"for ($a = [];;) $a = [$a];", "for ($a = [];;) $a[0][0] = $a;",
                                      "json_decode(str_repeat('[', 9999), depth: 99999);",
                                      "for ($e = null;;) $e = new Exception(previous: $e);"}) {
            verifyStopped(statement, "levels deep");
        }
    }

    void workerAnswersAtItsTwoHundredthStep() {
        RunningDesign run(designWith("while (true) { sleep(1); }"));
        Worker hurried = run.worker;
        while (std::holds_alternative<Sleep>(run.worker.need())) {
            run.supply(Value());
        }
        QCOMPARE(run.worker.steps(), 200);
        QVERIFY(run.outcome().starts_with("test.php:2: the worker took 200 steps"));
        hurried.exhaustSteps();
        hurried.resume(Value(), run.host);
        QCOMPARE(std::get<Answer>(hurried.need()).failure, run.needs<Answer>().failure);
    }

    void honestWorkStaysBelowTheCaps() {
        const RunningDesign run(
            designWith("$text = ''; $all = []; for ($i = 0; $i < 10000; $i++) { $text .= 'ab'; $all[] = $i; }"
                       "return respond(200, strlen($text) . ' ' . array_sum($all));"));
        QCOMPARE(run.outcome(), "20000 49995000");
    }

    void sourcePastALimitIsRefused() {
        std::string variables;
        for (int i = 0; i < 501; ++i) {
            variables += "$v" + std::to_string(i) + " = 0;";
        }
        for (const auto& [body, cause] : std::vector<std::pair<std::string, const char*>>{
                 {repeated("(", 5000), "nested"},
                 {repeated("[", 5000), "nested"},
                 {repeated("!", 5000), "nested"},
                 {repeated("{", 5000), "nested"},
                 {"1" + repeated("+1", 5000), "nested"},
                 {"$a" + repeated("[0]", 5000), "nested"},
                 {repeated("\"{$a[", 5000), "nested"},
                 {repeated("$a=", 5000), "nested"},
                 {variables, "500 variables"},
                 {"max(" + repeated("1,", 501) + ");", "500 arguments"},
                 {repeated("try {", 90) + repeated("return;", 1000) + repeated("} finally {}", 90),
                  "100000 instructions"},
                 {std::string(maxDesignBytes, ' '), "256 KiB"}}) {
            const auto design = compileDesign(designWith(body), "test.php");
            QVERIFY(!design);
            QVERIFY2(design.error().message.find(cause) != std::string::npos, design.error().message.c_str());
        }
    }
};

IDEMLAB_SUITE(CapsTest);

} // namespace idemlab::testing

#include "caps_test.moc"
