#include "tests/programs/php_agreement/program_generator.h"

#include <map>

namespace idemlab::testing {
namespace {

using Choices = std::vector<std::string>;

// clang-format off
// The first choice of each rule ends the recursion.
const std::map<std::string, Choices, std::less<>>& grammar() {
    static const std::map<std::string, Choices, std::less<>> rules{
        {"value", awkwardValues()},
        {"small", {"0", "1", "2", "3", "-1", "-2", "5", "10"}},
        {"var", {"$a", "$b", "$c", "$d"}},
        {"key", {"0", "1", "'a'", "'b'", "'1'", "-3", "7", "'a'", "'b'"}},
        {"anykey", {"<key>", "<key>", "<key>", "<key>", "<value>", "<var>"}},
        {"place", {"<var>", "<var>", "<var>[<anykey>]", "<var>[<anykey>]", "<var>[<key>][<anykey>]"}},
        {"target", {"<place>", "<place>", "<place>", "<var>[]", "<var>[<key>][]", "<var>[][<key>]"}},
        {"op", {"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ".", "==", "!=", "===", "!==", "<", "<=", ">",
                ">=", "<=>", "xor", "and", "OR", "&&", "||", "??", "?:", "+", "-", "."}},
        {"assign", {"=", "=", "=", "=", "+=", "-=", "*=", "/=", ".=", "%=", "|=", "**=", "<<="}},
        {"prefix", {"!", "- ", "+ ", "~", "(int)", "(float)", "(string)", "(bool)", "(array)", "!"}},
        {"flat", {"<small>", "<small>", "<flat> <op> <flat>", "<flat> <op> <flat>", "<flat> <op> <flat>", "<prefix><flat>",
                  "<flat> ? <flat> : <flat>", "<var> <assign> <flat>", "(<flat>)", "<flat> instanceof Exception"}},
        {"array", {"[]", "[<e>]", "[<e>, <e>,]", "['a' => <e>, 'b' => <e>]", "[<key> => <e>, <e>, <key> => <e>]",
                   "[...<array>, <e>, ...<array>]", "array(<key> => <array>)", "(<array> + <array>)"}},
        {"e", {"<small>", "<value>", "<place>", "<place>", "<var>", "<array>", "(<e> <op> <e>)", "(<e> <op> <e>)",
               "(<prefix><e>)", "(<e> ? <e> : <e>)", "(<target> <assign> <e>)", "(<place> ?\?= <e>)", "(<place> ?? <e>)",
               "(<place>++)", "(--<place>)", "isset(<place>, <place>)", "isset(<place>)", "empty(<place>)", "pause(<e>)",
               "pair(<e>)", "pair(second: <e>, first: <e>)", "pair(...[<e>, <e>])", "rest(<e>, <e>, ...[<e>])", "typed(<e>)",
               "match (<e>) { <e>, <e> => <e>, <small> => <e> }", "match (true) { default => <e>, !<e> => <e> }",
               "\"x<var> {<var>['a']} <var>[0] <var>[b]\\t\\x41\\101\\u{e9}\\$\"", "json_encode(<e>)", "count(<array>)",
               "([<var>, [, <target>]] = <e>)", "(['a' => <target>, 'b' => <var>] = <array>)",
               "(<e> ?? throw new LogicException('null'))", "$request?->body['amount']", "nothing()?->body[<e>]"}},
        {"jump", {"if (<e>) { return <e>; }", "if (<e>) throw new RuntimeException('thrown', <small>);",
                  "throw new DomainException('always');", "return <var>;"}},
        {"loopjump", {"if (<e>) break;", "if (<e>) { continue; }", "try { <s> break; } finally { <s> }",
                      "try { continue; } finally { <s> }", "foreach ([1, 2] as $unused) { <s> if (<e>) continue 2; break 2; }"}},
        {"s", {"info('at', [<var>]);", "info('at', [<place> ?? 0]);", "<target> = <e>;", "<var> = <array>;", "<e>;", "sleep(0);",
               "unset(<var>['a'], <var>[1]);", "unset(<var>['b'][0]);", "<s> <s>", "<s> <s> <s>", "<jump>",
               "if (<e>) { <s> } elseif (<e>) { <s> } else { <s> }",
               "foreach (<e> as <var> => <target>) { <s> <loopjump> <s> }", "foreach (<array> as [<var>, <var>]) { <s> }",
               "for ($i = 0, $n = 2; $n-- > 0 && $fuel-- > 0; $i++) { <s> <loopjump> <s> }",
               "do { <s> <loopjump> } while (<e> && $fuel-- > 0);", "while ($fuel-- > 0) { <s> <loopjump> <s> }",
               "switch (<e>) { case <e>: <s> case <e>: <s> break; default: <s> case 1; <s> }",
               "try { <s> <jump> } finally { <s> }", "try { <s> <jump> } finally { <s> <jump> }",
               "try { <s> <jump> } catch (LogicException | TypeError $e) { <s> causes($e); <jump> } finally { <s> }",
               "try { <s> <s> } catch (Error) { <s> }", "try { <s> } catch (Throwable $e) { causes($e); }"}},
    };
    return rules;
}
// clang-format on

} // namespace

const std::vector<std::string>& awkwardValues() {
    // clang-format off
    static const Choices values{
        "null", "true", "false", "0", "1", "-1", "2", "7", "64", "PHP_INT_MAX", "PHP_INT_MIN", "9007199254740993",
        "0.0", "-0.0", "1.0", "1.5", "-2.5", "0.1", "1e15", "1.0e25", "-1e-7", "9007199254740992.0", "INF", "NAN",
        "''", "'0'", "'1'", "'-1'", "'01'", "'1.0'", "'1.5'", "'1e3'", "' 1'", "'1 '", "'12abc'", "'abc'", "'Az'", "'zz9'",
        "'9223372036854775808'", "'9223372036854775809'", "'1e1000'", "'-0'", "\"\\xff\\0é\"",
        "[]", "[0]", "[1, 2]", "['a' => 1, 'b' => null]", "['b' => null, 'a' => '1']", "[[1], 'x']",
        "(object) ['a' => 1]"};
    // clang-format on
    return values;
}

std::string ProgramGenerator::expand(std::string_view text, int depth) {
    std::string expanded;
    while (!text.empty()) {
        const std::size_t close = text.starts_with('<') ? text.find('>') : 0;
        const auto rule =
            close > 1 && close < text.size() ? grammar().find(text.substr(1, close - 1)) : grammar().end();
        if (rule == grammar().end()) {
            expanded += text[0];
            text.remove_prefix(1);
            continue;
        }
        const std::string choice = oneOf(rule->second);
        const bool ends = depth <= 0 && choice.find('<') != std::string::npos;
        expanded += expand(ends ? rule->second[0] : choice, depth - 1);
        text.remove_prefix(close + 1);
    }
    return expanded;
}

} // namespace idemlab::testing
