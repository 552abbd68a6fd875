#include "core/design/library/builtins.h"
#include "tests/programs/php_agreement/agreement.h"
#include "tests/programs/php_agreement/program_generator.h"
#include "tests/support/testing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <map>

namespace idemlab::testing {
namespace {

/// IDEMLAB_SEED picks other programs than the usual ones.
unsigned chosenSeed() {
    return qEnvironmentVariableIntValue("IDEMLAB_SEED");
}

void verifyAgreement(const std::vector<std::string>& designs, int leastCompared) {
    const Agreement agreement = compareWithPhp(designs);
    std::cout << agreement.dissent.substr(0, 4000) << std::flush;
    qInfo("seed %u: %d lines agree; %d probes left out", chosenSeed(), agreement.compared, agreement.refused);
    QVERIFY(agreement.dissent.empty());
    QVERIFY(agreement.compared >= leastCompared);
}

/// One line for each awkward $a, which tries the expression on each awkward $b.
std::vector<std::string> forEveryPair(const std::vector<std::string>& expressions,
                                      const std::string& rest = {}) {
    std::vector<std::string> lines;
    for (const std::string& expression : expressions) {
        for (const std::string& left : awkwardValues()) {
            lines.push_back(
                fmt::format("foreach (values() as $b) {{ $a = {}; {} }}", left, probe(expression + ", $b")));
        }
    }
    return designsOf(
        lines, 3, false,
        fmt::format("function values() {{ return [{}]; }}\n{}", fmt::join(awkwardValues(), ", "), rest));
}

// clang-format off
const std::map<std::string, std::vector<std::string>> likelyArguments{
    {"algo", {"'sha256'", "'MD5'", "'sha1'", "'sha224'", "'sha384'", "'sha512'", "'sha3-256'", "'sha3-512'"}},
    {"characters", {"'a..z'", "' 1'", "'0..9-'", "'abc'"}},
    {"format", {"'%s|%5s|%-5s|'", "'%d %05d %+d'", "'%-05d|%.2f|%8.3f'", "'%2$s %1$\\'*10s %%'", "'%x %X %b'", "'%o %u %.2s'",
                "'%010.1f|%+.0f|%-08.2f'", "'%'", "'%0$s'", "'%05s|%-05s|%3d'"}},
    {"flags", {"0", "1", "2", "15", "16", "32", "64 | 256", "128", "1024", "256 | 2048", "JSON_THROW_ON_ERROR", "JSON_THROW_ON_ERROR | 2"}},
    {"num", {"1.955", "-0.5", "2.5", "1234567.891", "-1234.5", "5.055", "0.285", "1e14 + 0.5", "-0.004", "155"}},
    {"text", {"'09'", "'aF'", "'z9'", "'a b'", "''", "'é'"}},
    {"int", {"0", "1", "2", "3", "-1", "-2", "5", "12", "-7"}},
    {"string", {"''", "'a'", "'abc'", "' Hello, World '", "'a,b,,c'", "','", "'12'", "'é/<\"\\'&>'", "\"\\u{2028}\\u{1F600}\\n\\x7f\""}},
    {"array", {"[]", "[3, 1, 2]", "['b' => 1, 'a' => 2, 5 => 'c']", "['10', 9, '9', 1.5]", "['b', 'a', 'B', 'a']", "[2 => 'x', 1 => 'y']"}},
};
// clang-format on

std::string argumentFor(const php::Parameter& parameter, ProgramGenerator& generator) {
    const auto named = likelyArguments.find(parameter.name);
    const std::string type = parameter.type.text();
    if (generator.below(5) > 0 || parameter.name == "algo") {
        if (named != likelyArguments.end()) {
            return generator.oneOf(named->second);
        }
        const std::string kind = generator.oneOf({"int", "string", "array"});
        const auto typed = likelyArguments.find(type.substr(type.starts_with('?') ? 1 : 0));
        if (typed != likelyArguments.end() || generator.below(2) == 0) {
            return generator.oneOf(typed != likelyArguments.end() ? typed->second : likelyArguments.at(kind));
        }
    }
    return generator.oneOf(awkwardValues());
}

std::string callOf(const php::Builtin& builtin, ProgramGenerator& generator) {
    const php::Signature& signature = builtin.signature;
    std::vector<std::string> arguments;
    const bool named = !signature.variadic && generator.below(4) == 0;
    for (const php::Parameter& parameter : signature.parameters) {
        const bool repeats = signature.variadic && &parameter == &signature.parameters.back();
        if (parameter.initial && generator.below(3) == 0 && !named) {
            break;
        }
        for (std::size_t left = repeats ? generator.below(5) : 1; left > 0; --left) {
            arguments.push_back((named ? parameter.name + ": " : "") + argumentFor(parameter, generator));
        }
    }
    std::string setUp;
    if ((builtin.traits & php::Builtin::ChangesFirst) != 0) {
        setUp = "$list = " + argumentFor(signature.parameters[0], generator) + "; ";
        arguments[0] = "$list";
    }
    return setUp + probe(fmt::format("{}({}){}", signature.name, fmt::join(arguments, ", "),
                                     setUp.empty() ? "" : ", $list[] = 0, $list"));
}

constexpr const char* helpers = R"(
function pause($value) { sleep(0); return $value; }
function nothing(): ?Response { return null; }
function pair($first, $second = [1 + 1]) { return [$first, $second]; }
function rest($first, ...$others) { return $others; }
function typed(int|string|null $value): float|bool { return $value ?? false; }
function causes(?Throwable $e): void { for (; $e !== null; $e = $e->getPrevious()) info($e->getMessage(), [$e]); }
)";

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void operatorsAgreeOnEveryPairOfValues() {
        std::vector<std::string> expressions;
        for (const char* op : {"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "."}) {
            expressions.push_back(fmt::format("$a {} $b", op));
        }
        expressions.emplace_back(
            "$a == $b, $a === $b, $a < $b, $a <= $b, $a > $b, $a >= $b, $a <=> $b, $a xor $b");
        expressions.emplace_back(
            "min($a, $b), max($a, $b), min([$a, $b]), max([$a, $b]), in_array($a, [$b])");
        verifyAgreement(forEveryPair(expressions), 30'000);
    }

    void membersAgreeOnEveryPairOfValues() {
        verifyAgreement(
            forEveryPair({"$a[$b]", "$a[$b] ?? 'none'", "isset($a[$b]), empty($a[$b])", "isset($a[$b][0])",
                          "$a[$b] = 'xy', $a", "$a[$b][] = 1, $a", "$a[$b] .= 'x', $a", "$a[$b]++, $a",
                          "without($a, $b)", "[$b => $x] = $a, $x", "[$b => 1, 2]"},
                         "function without($a, $b) { unset($a[$b]); return $a; }"),
            25'000);
    }

    void conversionsAgreeOnEveryValue() {
        const std::vector<std::string> types{"int",      "float",        "string",          "bool",
                                             "?array",   "int|float",    "int|string",      "float|string",
                                             "int|bool", "string|false", "float|bool|null", "object"};
        std::string takers;
        std::vector<std::string> expressions{"(int) $a",
                                             "(float) $a",
                                             "(string) $a",
                                             "(bool) $a",
                                             "(array) $a",
                                             "(object) $a",
                                             "-$a",
                                             "+$a",
                                             "~$a",
                                             "++$a",
                                             "--$a",
                                             "$a->a",
                                             "$a?->a",
                                             "$a->a ?? 0",
                                             "...$a",
                                             "throw $a",
                                             "match ($a) { 3 => 3 }",
                                             "$a->getMessage()",
                                             "$a[] = 1",
                                             "respond($a)",
                                             "replay(200, $a)",
                                             "problem(400, $a, $a)"};
        for (std::size_t i = 0; i < types.size(); ++i) {
            takers += fmt::format(
                "function take{0}({1} $a) {{ return $a; }} function give{0}($a): {1} {{ return $a; }}\n", i,
                types[i]);
            expressions.insert(expressions.end(),
                               {fmt::format("take{}($a)", i), fmt::format("give{}($a)", i)});
        }
        std::vector<std::string> lines;
        for (const std::string& expression : expressions) {
            for (const std::string& value : awkwardValues()) {
                lines.push_back("$a = " + value + "; " + probe(expression));
            }
        }
        for (const bool strict : {false, true}) {
            verifyAgreement(designsOf(lines, awkwardValues().size(), strict, takers), 2000);
        }
    }

    void everyBuiltinAgreesOnGeneratedArguments() {
        ProgramGenerator generator(chosenSeed());
        for (const bool strict : {false, true}) {
            std::vector<std::string> lines;
            for (const php::Builtin& builtin : php::allBuiltins()) {
                std::generate_n(std::back_inserter(lines), 40, [&] { return callOf(builtin, generator); });
            }
            verifyAgreement(designsOf(lines, 20, strict), 3000);
        }
    }

    void jsonDecodingAgreesOnDamagedText() {
        ProgramGenerator generator(chosenSeed());
        const std::vector<std::string> samples{R"({"a":[1,-0,2.50,1E+2,-1e-2],"7":{"":null},"a":true})",
                                               R"([9223372036854775808,-9223372036854775808,[[{}]]])",
                                               R"( ["\u00e9\ud83d\ude00\n\/", "é", {"\u0000x":false}] )",
                                               R"("\udc00")", "0.1e400"};
        std::vector<std::string> lines;
        for (int i = 0; i < 1500; ++i) {
            std::string text = generator.oneOf(samples);
            text.replace(
                generator.below(text.size()), generator.below(3),
                generator.oneOf({"", "", ",", "]", "}", "\"", "\\", "0", "e", ".", "\t", "\x01", "\xC3"}));
            lines.push_back(
                probe(fmt::format("json_decode(\"\\x{:02x}\", {}, {}, JSON_THROW_ON_ERROR | {})",
                                  fmt::join(std::vector<unsigned char>(text.begin(), text.end()), "\\x"),
                                  generator.oneOf({"true", "false", "null"}),
                                  generator.oneOf({"512", "512", "3"}), generator.below(4))));
        }
        verifyAgreement(designsOf(lines, 50), 1500);
    }

    void precedenceAgreesWithoutBrackets() {
        ProgramGenerator generator(chosenSeed());
        std::vector<std::string> lines;
        std::generate_n(std::back_inserter(lines), 2000, [&] {
            return "$a = $b = $c = $d = 3; " +
                   probe(generator.expand("<flat> <op> <flat>, $a, $b, $c, $d", 3));
        });
        verifyAgreement(designsOf(lines, 10), 1500);
    }

    void generatedProgramsAgree() {
        ProgramGenerator generator(chosenSeed());
        std::vector<std::string> designs;
        for (int i = 0; i < 600; ++i) {
            std::string rest = helpers;
            rest += generator.expand("function generated(Request $request, $a, $b, $c, $d, $fuel) {\n", 0);
            for (int line = 0; line < 8; ++line) {
                rest += generator.expand("try { <s> } catch (Throwable $e) { causes($e); } // probe\n", 4);
            }
            const std::string call = generator.expand(
                "generated($request, <value>, ['a' => <value>, 'b' => [<value>]], <small>, [<value>, 1], 5)",
                1);
            designs.push_back(
                designsOf({probe(call)}, 1, i % 2 == 0, rest + "return [$a, $b['a'] ?? 0]; }")[0]);
        }
        verifyAgreement(designs, 3000);
    }

    void cornersOfTheSyntaxAgree() {
        std::vector<std::string> designs;
        for (const Path& file : listFolder(sourcePath("tests/programs/php_agreement/designs"))) {
            designs.push_back(readBytes(file, maxTextFileBytes).value());
        }
        verifyAgreement(designs, 30);
    }
};

IDEMLAB_SUITE(LanguageTest);

} // namespace idemlab::testing

#include "language_test.moc"
