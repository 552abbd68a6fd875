#include "tests/programs/php_agreement/agreement.h"

#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/php/namespaced.h"
#include "tests/core/design/running_design.h"
#include "tests/support/testing.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <fstream>

namespace idemlab::testing {
namespace {

std::string percentEncoded(const std::string& text) {
    return QByteArray::fromStdString(text).toPercentEncoding().toStdString();
}

std::string exactly(const Value& value) {
    if (const Array* members = php::membersOf(value)) {
        std::string text = php::typeName(value) + "[";
        for (const auto& [key, member] : php::isInstance(value, "Throwable") ? Array{} : *members) {
            text += exactly(key) + "=>" + exactly(member) + ",";
        }
        return text + "]";
    }
    if (value.isFloat()) {
        return std::isnan(value.asFloat())
                   ? "NAN"
                   : fmt::format("float:{:016x}", std::bit_cast<std::uint64_t>(value.asFloat()));
    }
    return value.isString() ? '"' + percentEncoded(value.asString()) + '"' : php::sourceText(value, 30);
}

struct Transcript final : Host {
    std::int64_t now() override { return 1000; }
    std::string token() override { return "token"; }
    void log(int line, const std::string& message, const Value& context) override {
        entries.emplace_back(line, "log " + percentEncoded(message) + " " + exactly(context));
    }
    void warn(int line, const std::string& message) override {
        entries.emplace_back(line, "warning " + percentEncoded(message));
    }

    std::shared_ptr<const Design> design;
    std::vector<std::pair<int, std::string>> entries;
};

/// Fails where the design is refused, or stops at something that only a design cannot do.
Expected<Transcript> interpret(const std::string& source) {
    auto design = compileDesign(source, "generated.php");
    if (!design) {
        return fail(design.error());
    }
    Transcript transcript;
    transcript.design = *design;
    Worker worker(**design, sampleRequest(), transcript);
    while (!std::holds_alternative<Answer>(worker.need())) {
        worker.forgetDeadValues();
        const bool executes = std::holds_alternative<ProviderExecute>(worker.need());
        worker.resume(executes ? Supplied(ProviderTimeout{}) : Supplied(Value()), transcript);
    }
    const auto& [response, failure] = std::get<Answer>(worker.need());
    if (failure && !failure->message.starts_with("uncaught")) {
        return fail(*failure);
    }
    const Array parts{{"status", response.status}, {"body", response.body}, {"replayed", response.replayed}};
    transcript.entries.emplace_back(worker.line(), "answer " + exactly(Object{"Response", parts}));
    return transcript;
}

QStringList linesOf(const std::string& text) {
    return QString::fromStdString(text).split('\n');
}

/// A probe stands alone on its line, so one that we do not support can be left out.
Expected<Transcript> interpretSupported(const std::string& source, int& refused) {
    QStringList lines = linesOf(source);
    for (;; ++refused) {
        auto transcript = interpret(lines.join('\n').toStdString());
        if (transcript || !lines.value(transcript.error().line - 1).endsWith("// probe")) {
            return transcript;
        }
        lines[transcript.error().line - 1].clear();
    }
}

/// PHP may swap the operands of *, &, | and ^, and with them the types in this message.
bool sameEntry(const QByteArray& theirs, const QByteArray& ours) {
    static const QRegularExpression types(R"((types%3A%20)(\w+)(%20%(?:2A|26|7C|5E)%20)(\w+))");
    return theirs == ours || QString(theirs).replace(types, R"(\1\4\3\2)") == ours;
}

void compareTranscript(const Transcript& ours, const std::string& theirs, Agreement& agreement) {
    const QStringList expected = linesOf(theirs);
    for (int i = 0; const auto& [line, entry] : ours.entries) {
        if (const QByteArray wanted = expected.value(i++).toUtf8(); !sameEntry(wanted, entry.c_str())) {
            const auto readable = [](const QByteArray& text) {
                return QByteArray::fromPercentEncoding(text).left(300).toStdString();
            };
            const std::string source = linesOf(ours.design->source).value(line - 1).left(400).toStdString();
            agreement.dissent +=
                fmt::format("\n{}\n  PHP:  {}\n  ours: {}\n", source,
                            readable(wanted + expected.value(wanted.isEmpty() ? i : -1).toUtf8()),
                            readable(entry.c_str()));
            return;
        }
        ++agreement.compared;
    }
}

} // namespace

Agreement compareWithPhp(const std::vector<std::string>& designs) {
    Agreement agreement;
    QTemporaryDir scratch;
    const Path folder = pathFromText(scratch.path().toStdString());
    std::vector<Transcript> transcripts;
    for (const std::string& source : designs) {
        auto transcript = interpretSupported(source, agreement.refused);
        if (!transcript) {
            agreement.dissent +=
                fmt::format("\n{}\n  {}\n", linesOf(source).value(transcript.error().line - 1).toStdString(),
                            transcript.error().describe());
            continue;
        }
        std::ofstream(folder / fmt::format("{}.php", transcripts.size()))
            << namespacedSource(*transcript->design);
        transcripts.push_back(*std::move(transcript));
    }
    const std::string runner = pathText(sourcePath("tests/programs/php_agreement/run_designs.php"));
    if (QProcess::execute("php", {QString::fromStdString(runner), scratch.path()}) != 0) {
        agreement.dissent += "php did not run; install php-cli";
    }
    for (std::size_t i = 0; i < transcripts.size(); ++i) {
        const std::size_t known = agreement.dissent.size();
        compareTranscript(transcripts[i],
                          readBytes(folder / fmt::format("{}.php.txt", i), maxTextFileBytes).value_or(""),
                          agreement);
        if (agreement.dissent.size() > known) {
            scratch.setAutoRemove(false);
            agreement.dissent += fmt::format("  in {}/{}.php\n", pathText(folder), i);
        }
    }
    return agreement;
}

std::string probe(const std::string& expression) {
    return "try { info('', [" + expression +
           "]); } catch (Throwable $e) { info($e->getMessage(), [$e, $e->getCode()]); } sleep(0);";
}

std::vector<std::string> designsOf(const std::vector<std::string>& lines, std::size_t linesEach, bool strict,
                                   const std::string& rest) {
    std::vector<std::string> designs;
    for (std::size_t first = 0; first < lines.size(); first += linesEach) {
        const auto some = std::span(lines).subspan(first, std::min(linesEach, lines.size() - first));
        designs.push_back(
            fmt::format("<?php declare(strict_types={});\nfunction handle(Request $request): Response {{\n"
                        "{} // probe\nreturn respond(200);\n}}\n{}",
                        strict ? 1 : 0, fmt::join(some, " // probe\n"), rest));
    }
    return designs;
}

} // namespace idemlab::testing
