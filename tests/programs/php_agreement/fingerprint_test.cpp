#include "core/payments/request.h"
#include "tests/programs/php_agreement/program_generator.h"
#include "tests/support/testing.h"

#include <QProcess>
#include <QTemporaryFile>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::testing {
namespace {

std::string randomJson(ProgramGenerator& generator, int depth);

std::string randomObject(ProgramGenerator& generator, int depth) {
    std::vector<std::string> members(generator.below(4));
    std::ranges::generate(members, [&] {
        return generator.oneOf({R"("")", R"("a")", R"("\u0061")", R"("B")", R"("10")", R"("9")", R"("é")",
                                R"("\ufb33")", R"("\ud83d\ude00")", R"("\u0000")", R"("a\"\\")"}) +
               " : " + randomJson(generator, depth - 1);
    });
    return fmt::format("{{{}\n}}", fmt::join(members, ","));
}

std::string randomJson(ProgramGenerator& generator, int depth) {
    switch (generator.below(depth > 0 ? 6 : 3)) {
    case 0:
        return fmt::format("{}.{}e{}", generator.below(2000), generator.below(1'000'000'000),
                           static_cast<int>(generator.below(60)) - 30);
    case 1:
        return generator.oneOf({"0", "-0", "-0.0", "1.0", "100e-2", "1E21", "1e20", "0.000001", "1e-7",
                                "-5e-324", "1e-999", "1e999", "9007199254740993",
                                "-123456789012345678901234567890"});
    case 2:
        return generator.oneOf({"true", "false", "null", "[]", R"("\/\u2028\u007f\b\u001f")", R"("\u20ac")",
                                R"("\ud800")", "\"\xFF\"", "TRUE", "01"});
    case 3:
        return fmt::format("[{}, {}]", randomJson(generator, depth - 1), randomJson(generator, depth - 1));
    default: return randomObject(generator, depth);
    }
}

void verifyFingerprints(const std::vector<std::string>& bodies) {
    QTemporaryFile file;
    QVERIFY(file.open());
    for (const std::string& body : bodies) {
        file.write(QByteArray::fromStdString(body).toHex() + "\n");
    }
    file.close();
    QProcess php;
    php.start("php", {sourcePath("tests/programs/php_agreement/fingerprints.php").c_str(), file.fileName()});
    QVERIFY(php.waitForFinished());
    for (const std::string& body : bodies) {
        const auto request = makeRequest("acme", "POST", "/api/v1/charges", {}, body);
        QVERIFY2(php.readLine().trimmed().toStdString() == (request ? fingerprint(*request) : "refused"),
                 body.c_str());
    }
}

} // namespace

class FingerprintTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void generatedBodiesGiveTheSameFingerprint() {
        ProgramGenerator generator(qEnvironmentVariableIntValue("IDEMLAB_SEED"));
        std::vector<std::string> bodies{"", " \n", "[]", "7"};
        for (const std::size_t depth : {63, 64}) {
            bodies.push_back("{\"a\":" + std::string(depth, '[') + std::string(depth, ']') + "}");
        }
        std::generate_n(std::back_inserter(bodies), 5000, [&] { return randomObject(generator, 3); });
        verifyFingerprints(bodies);
    }

    void publishedVectorsGiveTheSameFingerprint() {
        SKIP_WITHOUT(sharedPath("vectors/canonical-json/input"));
        std::vector<std::string> bodies;
        for (const Path& file : listFolder(sharedPath("vectors/canonical-json/input"))) {
            bodies.push_back("{\"vector\":" + readTextFile(file).value() + "}");
        }
        verifyFingerprints(bodies);
    }
};

IDEMLAB_SUITE(FingerprintTest);

} // namespace idemlab::testing

#include "fingerprint_test.moc"
