#include "core/values/text.h"
#include "tests/core/database/replay.h"
#include "tests/support/testing.h"

#include <fstream>
#include <iostream>

namespace idemlab::testing {

class RecordedSchedulesTest : public QObject {
    Q_OBJECT

    struct Score {
        int matched = 0;
        int total = 0;
    };

private Q_SLOTS:
    void modelRepeatsWhatRealDatabasesDid() {
        const QString chosen = qEnvironmentVariable("IDEMLAB_RECORDED_SCHEDULES");
        const Path path =
            chosen.isEmpty() ? sharedPath("databases/schedules.jsonl") : pathFromText(chosen.toStdString());
        if (chosen.isEmpty()) {
            SKIP_WITHOUT(path);
        }
        std::ifstream file(path);
        QVERIFY2(file, ("cannot read " + pathText(path)).c_str());

        Score exact;
        Score flagged;
        for (std::string line; std::getline(file, line);) {
            if (trimmed(line).empty()) {
                continue;
            }
            const auto recording = nlohmann::json::parse(line, nullptr, false);
            QVERIFY2(recording.is_object(), ("not a recording: " + shortened(line, 80)).c_str());
            const std::optional<std::string> difference = differenceFrom(recording);
            Score& score = recording.at("flags").empty() ? exact : flagged;
            ++score.total;
            score.matched += !difference;
            if (difference) {
                std::cout << recording.at("id") << ' ' << recording.at("flags") << ": " << *difference
                          << '\n';
            }
        }
        std::cout << "recorded schedules: " << exact.matched << " of " << exact.total << " exact\n"
                  << "schedules that depend on timing: " << flagged.matched << " of " << flagged.total
                  << " matched\n"
                  << std::flush;
        QVERIFY(exact.total > 0);
        QVERIFY(exact.matched * 100 >= exact.total * 99);
    }
};

IDEMLAB_SUITE(RecordedSchedulesTest);

} // namespace idemlab::testing

#include "recorded_schedules_test.moc"
