#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

namespace idemlab::testing {
namespace {

/// Whether two workers walk alike after their first need is met with different values.
bool mergeAfter(std::string_view body, const Value& first, const Value& second, std::string_view rest = {}) {
    const auto walked = [&](const Value& supplied) {
        RunningDesign run(designWith("$got = $memory->get('a');" + std::string(body), rest));
        run.supply(supplied);
        run.worker.forgetDeadValues();
        StateWalker walker;
        run.worker.walk(walker);
        return walker.bytes();
    };
    return walked(first) == walked(second);
}

bool inspects(const std::string& statement) {
    return RunningDesign(designWith("$t = token(); $u = token(); " + statement + ";")).host.inspected;
}

} // namespace

class SearchSupportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void valueThatNothingCanReadIsForgotten() {
        QVERIFY(mergeAfter("sleep(1);", 1, 2));
        QVERIFY(mergeAfter("sleep(1); $got = 3; return respond(200, [$got]);", 1, 2));
        QVERIFY(mergeAfter("wait($got);", 1, 2, "function wait($unused) { sleep(1); }"));
        QVERIFY(mergeAfter("try { sleep(1); } finally { $got = 0; info('', [$got]); }", 1, 2));
        QVERIFY(mergeAfter("return respond(200);", 1, 2));
    }

    void valueThatAnyPathReadsIsKept() {
        for (const char* body :
             {"sleep(1); return $got;", "try { sleep(1); $got = 0; } catch (Error) { return $got; }",
              "try { sleep(1); return 0; } finally { info('', [$got]); }",
              "while (true) { info('', [$got]); sleep(1); }", "return [$got, sleep(1)];",
              "try { return $got; } finally { $got = 0; sleep(1); }",
              "try { throw new Exception(code: $got); } finally { $got = 0; sleep(1); }",
              "foreach ([0, $got] as $each) { sleep(1); }", "sleep($got);", "return respond(200, [$got]);",
              "if ($got === 1) { sleep(1); } else { sleep(1); }"}) {
            QVERIFY2(!mergeAfter(body, 1, 2), body);
        }
        QVERIFY(!mergeAfter("wait(); return $got;", 1, 2, "function wait() { sleep(1); }"));
    }

    void onlyTheMembersThatCanBeReadAreKept() {
        const Array record{{"reference", "r"}, {"owner", "a"}};
        const Array takenOver{{"owner", "b"}, {"reference", "r"}};
        QVERIFY(
            mergeAfter("info($got['owner']); sleep(1); return $got['reference'] ?? 0;", record, takenOver));
        QVERIFY(!mergeAfter("sleep(1); return $got['owner'];", record, takenOver));
        QVERIFY(!mergeAfter("sleep(1); return $got['reference'] . count($got);", record, takenOver));
        QVERIFY(!mergeAfter("$key = 'reference'; sleep(1); return $got[$key];", record, takenOver));
    }

    void walkRenamesTheTokensThatAWorkerHolds() {
        RunningDesign run(
            designWith("$held = [token() => 1]; return respond(200, [token(), sleep(1), $held]);"));
        StateWalker walker([](NameKind, std::uint32_t name) { return name + 10; });
        run.worker.walk(walker);
        run.supply(Value());
        QCOMPARE(run.outcome(), "[\"" + tokenText(11) + "\",0,{\"" + tokenText(10) + "\":1}]");
    }

    void storingOrComparingATokenDoesNotInspectIt() {
        for (const char* statement :
             {"$t === $u || $t == $u || $t != 0 || !$t", "$a = [$t => $u] + ['x' => $t]; $a[$t]",
              "info('owner', ['is' => $t])", "$store->insert('records', ['key' => $t])",
              "in_array($t, [$u]) || hash_equals($t, $u) || is_string($t)",
              "array_merge(['a' => $t], [...[$u]])", "match ($t) { $u => 1, default => 2 }",
              "$provider->execute($request, $t)", "$memory->set($t, $u)", "$request->key . 'x'"}) {
            QVERIFY2(!inspects(statement), statement);
        }
    }

    void anyOtherUseOfATokenInspectsIt() {
        for (const char* statement : {"$t . 'x'",
                                      "'x' . $t",
                                      "\"x$t\"",
                                      "$t .= 'x'",
                                      "$t[4]",
                                      "isset($t[4])",
                                      "$t[0] = 'x'",
                                      "$s = 'a'; $s[0] = $t",
                                      "$t < $u",
                                      "[$t] <=> [$u]",
                                      "$t++",
                                      "~$t",
                                      "$t & 'zzzzzz'",
                                      "(int) $t",
                                      "(float) $t",
                                      "md5($t)",
                                      "hash('sha1', $t)",
                                      "substr($t, 4)",
                                      "json_encode([[$t]])",
                                      "json_encode([$t => 1])",
                                      "sprintf('%s', $t)",
                                      "implode([$t])",
                                      "max($t, $u)",
                                      "$a = [$t, $u]; sort($a)",
                                      "$a = [$t => 1, $u => 2]; ksort($a)",
                                      "respond(200, ['id' => $t])",
                                      "problem(409, $t)",
                                      "try { $store->find($t, []); } catch (Error $e) {}",
                                      "try { $store->find('records', [$t => 1]); } catch (Error $e) {}"}) {
            QVERIFY2(inspects(statement), statement);
        }
    }

    void spellingATokenOutCountsAsInspectingIt() {
        const std::string tail = tokenText(0).substr(1);
        for (const std::string& spelling :
             {"'t" + tail + "'", "'t' . '" + tail + "'", "trim(' t" + tail + "')",
              "json_decode('[\"t" + tail + "\"]')", "explode(',', 'a,t" + tail + "')"}) {
            QVERIFY2(inspects("$x = " + spelling), spelling.c_str());
        }
        RunningDesign run(designWith("sleep(1);"));
        const auto request = makeRequest("acme", "POST", "/", {}, "{\"note\":\"t" + tail + "\"}");
        const Worker worker(*run.design, std::make_shared<Request>(*request), run.host);
        QVERIFY(run.host.inspected);
        QVERIFY(RunningDesign(designWith("", "const T = 't' . '" + tail + "';")).host.inspected);
    }
};

IDEMLAB_SUITE(SearchSupportTest);

} // namespace idemlab::testing

#include "search_support_test.moc"
