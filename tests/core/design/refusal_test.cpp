#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

namespace idemlab::testing {
namespace {

/// `marked` has a § where the error must point.
void verifyRefusal(std::string marked, const char* advice) {
    const std::size_t mark = marked.find("§");
    const QString before = QString::fromStdString(marked.substr(0, mark));
    const auto design = compileDesign(marked.erase(mark, std::string_view("§").size()), "bad.php");
    QVERIFY2(!design, marked.c_str());
    const Error expected{design.error().message, "bad.php", static_cast<int>(before.count('\n') + 1),
                         static_cast<int>(before.size() - before.lastIndexOf('\n'))};
    QCOMPARE(QString::fromStdString(design.error().describe()), QString::fromStdString(expected.describe()));
    QVERIFY2(expected.message.find(advice) != std::string::npos, expected.message.c_str());
}

using Refusals = std::vector<std::pair<const char*, const char*>>;

void verifyRefusedStatements(const Refusals& refusals) {
    for (const auto& [statement, advice] : refusals) {
        verifyRefusal(designWith(statement), advice);
    }
}

} // namespace

class RefusalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatTheSubsetLeavesOutSaysWhatToWrite() {
        verifyRefusedStatements({
            {"§echo 'x';", "info()"},
            {"§EXIT(1);", "problem("},
            {"$f = §fn() => 1;", "foreach"},
            {"§static $n = 0;", "Memory"},
            {"$a = §&$b;", "return the new value"},
            {"foreach ([] as §&$b) {}", "return the new value"},
            {"§@$a['x'];", "isset()"},
            {"§`ls`;", "shell"},
            {"§require 'x.php';", "one file"},
            {"if (1)§: endif;", "{ and }"},
            {"§$$a = 1;", "array"},
            {"$f§();", "by its name"},
            {"§DB::table('x');", "$store"},
            {"return new §Response(200, '');", "respond()"},
            {"$request->§key = 'x';", "read-only"},
            {"$request->§body['a'] = 1;", "read-only"},
            {"§$_SERVER['x'];", "parameters of handle()"},
            {"§file_get_contents('/x');", "cannot reach files"},
            {"§time();", "now()"},
            {"§uniqid();", "token()"},
            {"hash(§'sha265', '');", "sha256"},
            {"$a = \"§${b}\";", "{$name}"},
            {"§$i + $i++;", "statement of its own"},
            {"$a[§$i] = ++$i;", "statement of its own"},
            {"ksort($request->§body);", "in a variable"},
        });
    }

    void misspeltNameSuggestsTheNearest() {
        verifyRefusedStatements({
            {"§respnd(200, '');", "'respond'?"},
            {"$store->§insertOrIgnor('records', []);", "'insertOrIgnore'?"},
            {"$provider->§find('records', []);", "execute"},
            {"$request->§rawbody;", "'rawBody'?"},
            {"$r = $provider->execute($request); $r->§staus;", "'status'?"},
            {"try {} catch (StoreError $e) { $e->§message; }", "getMessage()"},
            {"try {} catch (§UniqueViolaton) {}", "'UniqueViolation'?"},
            {"§PHP_INT_MAXX;", "'PHP_INT_MAX'?"},
            {"§respond(stats: 200);", "'status'?"},
        });
    }

    void whatPhpWouldNotCompileIsRefused() {
        verifyRefusedStatements({
            {"$é = §1\n$b = 2;", "';' is missing"},
            {"§/* open", "*/"},
            {"$a = §“x”;", "curly quote"},
            {"$a =§\u00A0 1;", "no-break space"},
            {"$a = §089;", "octal"},
            {"1 < 2 §< 3;", "do not chain"},
            {"1 ? 2 : 3 §? 4 : 5;", "brackets"},
            {"§break;", "no loop"},
            {"while (1) { §continue 2; }", "no loop"},
            {"while (1) { try {} finally { §break; } }", "finally"},
            {"§try {}", "catch or a finally"},
            {"match (1) { default => 1, §default => 2 };", "already a default"},
            {"isset(§now());", "!== null"},
            {"$a = $b§[];", "missing"},
            {"§[] = [];", "destructure"},
            {"§strlen();", "needs its argument $string"},
            {"§strlen('a', 'b');", "at most 1 argument"},
            {"respond(status: 200, §'');", "order"},
        });
    }

    void faultsOfTheWholeFileAreRefused() {
        for (const auto& [source, advice] : Refusals{
                 {"§", "<?php"},
                 {"<?php const A = §\"open;", "never ends"},
                 {"§\n<?php", "Start the file"},
                 {"§<?php function other() {}", "no handle()"},
                 {"<?php function handle(§$request) {}", "by type"},
                 {"<?php function handle() §{", "never closed"},
                 {"<?php function handle() {} ?>§ text", "Remove the ?>"},
                 {"<?php §class Mine {}", "RuntimeException"},
                 {"<?php §$a = 1;", "top level"},
                 {"<?php namespace §App;", "Idemlab"},
                 {"<?php namespace Idemlab; function f(§Exception $e) {}", "\\Exception"},
                 {"<?php use §Request;", "Idemlab\\Request"},
                 {"<?php use §Illuminate\\Support\\Facades\\DB;", "unknown class"},
                 {"<?php function §now() {}", "built in"},
                 {"<?php function f() {} function §F() {}", "twice"},
                 {"<?php const A = §now();", "only literals"},
                 {"<?php function f(): void { §return 1; }", "void"},
                 {"<?php function f(int $a = §'x') {}", "must be of type int"},
                 {"<?php function handle() {}\nfunction §schema() { return ['t' => ['colums' => []]]; }",
                  "'columns'?"},
             }) {
            verifyRefusal(source, advice);
        }
    }

    void schemaCannotUseTheHandlerApi() {
        const auto design =
            compileDesign("<?php function handle() {}\nfunction schema() {\nreturn [now()]; }", "bad.php");
        QCOMPARE(design.error().describe(), "bad.php:3: now() needs a request, so schema() cannot call it");
    }

    void fileSavedOnWindowsRunsTheSame() {
        const RunningDesign run("\xEF\xBB\xBF<?PHP\r\nFUNCTION Handle() {\r\n\tRETURN Respond(200, "
                                "'a\r\nb');\r\n}\r\n?>\r\n\r\n");
        QCOMPARE(run.outcome(), "a\nb");
        QCOMPARE(run.worker.line(), 3);
    }
};

IDEMLAB_SUITE(RefusalTest);

} // namespace idemlab::testing

#include "refusal_test.moc"
