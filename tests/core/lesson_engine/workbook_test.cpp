#include "core/course/exercise/answer.h"
#include "core/course/workbook/workbook.h"
#include "core/course/workbook/workbook_file.h"
#include "tests/core/lesson_engine/sample_lesson.h"

#include <thread>

using namespace idemlab;
using namespace idemlab::course;

class WorkbookTest : public QObject {
    Q_OBJECT

    static TaskRecord drafted(const std::string& answer) {
        Draft draft{{blankScenario(), {"claim", "execute"}, {2, 0}}, answer};
        draft.work.scenario.designSource = "<?php // it's ''' not \"finished\" é\n";
        return {.draft = draft};
    }

    [[nodiscard]] Path folder() const { return pathFromText(scratch_->path().toStdString() + "/données"); }
    [[nodiscard]] Path file() const { return folder() / "workbook.sqlite"; }
    [[nodiscard]] std::string bytes() const { return readBytes(file(), maxTextFileBytes).value(); }

    std::optional<QTemporaryDir> scratch_;

private Q_SLOTS:
    void init() { scratch_.emplace(); }

    void workComesBackAsItWasSaved() {
        QVERIFY(Workbook(folder()).save("a/b", drafted("answer")));
        Workbook again(folder());
        QVERIFY(again.warnings().empty());
        QVERIFY(again.load("a/b") == drafted("answer"));
        QVERIFY(again.load("a/other") == TaskRecord());
    }

    void aWorkbookOfFormatOneOpens() {
        std::filesystem::create_directories(folder());
        std::filesystem::copy(testing::sourcePath("tests/fixtures/workbook-1.sqlite"), file());
        Workbook workbook(folder());
        QVERIFY(workbook.doneTasks().contains("01-the-silent-timeout/guess"));
        QCOMPARE(workbook.load("01-the-silent-timeout/guess")->draft->work.picks,
                 std::vector<std::size_t>{2});
        const auto answer = exercise::parseAnswer(
            workbook.load("exercise:concurrent-first-use")->draft->answer, "the answer");
        VERIFY_OK(answer);
        QVERIFY(answer->unsafe && !answer->unsafe->stage.empty());
    }

    void twoWindowsLoseNeitherProgressNorDrafts() {
        Workbook one(folder());
        Workbook two(folder());
        QVERIFY(one.load("task") && two.load("task"));
        QVERIFY(one.save("task", {true, true, drafted("one's").draft}));
        QVERIFY(two.changedElsewhere("task") && !one.changedElsewhere("task"));
        QVERIFY(two.save("task", drafted("two's")));
        QVERIFY(two.save("task", drafted("two's again")));
        QVERIFY(one.load("task") == TaskRecord(true, true, drafted("two's again").draft));
        QCOMPARE(one.attempts("task").size(), 1U);
        QCOMPARE(one.attempts("task")[0].draft.answer, "one's");
    }

    void writersThatStartTogetherAllSucceed() {
        constexpr int saves = 40;
        const auto write = [this](const std::string& name) {
            Workbook workbook(folder());
            for (int i = 0; i < saves; ++i) {
                std::ignore = workbook.save(name + std::to_string(i), {.done = true});
            }
        };
        {
            const std::jthread one(write, "one");
            const std::jthread two(write, "two");
        }
        QCOMPARE(std::ssize(Workbook(folder()).doneTasks()), 2 * saves);
    }

    void anUnusableWorkbookIsReportedAndKept_data() {
        QTest::addColumn<QString>("report");
        QTest::newRow("text") << "damaged";
        QTest::newRow("cut short") << "damaged";
        QTest::newRow("overwritten page") << "damaged";
        QTest::newRow("PRAGMA user_version = 2") << "newer";
        QTest::newRow("PRAGMA application_id = 7") << "not a workbook";
    }

    void anUnusableWorkbookIsReportedAndKept() {
        QFETCH(QString, report);
        QVERIFY(Workbook(folder()).save("task", drafted("old")));
        const QString harm = QTest::currentDataTag();
        if (harm.startsWith("PRAGMA")) {
            QVERIFY(WorkbookFile(file(), {}).run(harm));
        } else {
            QVERIFY(writeFile(file(), harm == "text"        ? "my notes"
                                      : harm == "cut short" ? bytes().substr(0, 5000)
                                                            : bytes().replace(4096, 4096, 4096, 'x')));
        }
        const std::string before = bytes();
        QVERIFY(Workbook(folder()).save("task", drafted("new")));
        Workbook later(folder());
        VERIFY_CONTAINS(later.warnings().at(0).message, report.toStdString());
        QCOMPARE(later.load("task")->draft->answer, "new");
        QVERIFY(bytes() == before);
    }

    void withNowhereToSaveTheStudentIsToldAndCanWork() {
        QVERIFY(writeFile(folder(), "a file in the folder's place"));
        Workbook workbook(folder());
        VERIFY_CONTAINS(workbook.warnings().at(0).message, "only until the program ends");
        QVERIFY(workbook.save("task", {.done = true}));
        QCOMPARE(workbook.doneTasks().size(), 1U);
    }

    void onlyTheNewestAttemptsAreKept() {
        Workbook workbook(folder());
        for (int i = 1; i <= attemptsKept + 5; ++i) {
            QVERIFY(workbook.addAttempt("task", Occasion::Reset, *drafted(std::to_string(i)).draft));
        }
        QCOMPARE(workbook.attempts("task").back().draft.answer, "6");
    }

    void draftsThatAnotherWindowPutsAsideDoNotPileUp() {
        for (int i = 0; i < attemptsKept + 5; ++i) {
            QVERIFY(Workbook(folder()).save("task", drafted(std::to_string(i))));
        }
        QCOMPARE(WorkbookFile(file(), {}).query("SELECT count(*) FROM attempts")->at(0)[0].toInt(),
                 attemptsKept);
    }
};

IDEMLAB_SUITE(WorkbookTest);
#include "workbook_test.moc"
