#include "core/course/judging/judge.h"
#include "core/course/lesson/course.h"
#include "tests/core/lesson_engine/sample_lesson.h"

using namespace idemlab;
using namespace idemlab::course;
using testing::SampleLesson;

class ReadingTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void textIsSharedOutByItsHeadings() {
        const auto lesson = loadLesson(SampleLesson().folder());
        VERIFY_OK(lesson);
        QVERIFY(lesson->opening.starts_with("The opening"));
        QCOMPARE(lesson->tasks[0].text, "A reply is lost.");
        QCOMPARE(lesson->tasks[0].after, "The retry charged again.");
        QCOMPARE(lesson->takeaway, "Claim before you charge.");
    }

    void aTaskChangesOneFieldOfItsLessonsScenario() {
        const Scenario start = SampleLesson().task("keys").start;
        QCOMPARE(start.clients.at(0).keys, KeyPolicy::PerAttempt);
        QVERIFY(!start.clients.at(0).key);
        QCOMPARE(start.clients.at(0).intent, "order");
        QCOMPARE(start.design, "claim-first");
    }

    void blocksAreIndentedAndSharedCodeIsWrittenOnce() {
        const std::string php = SampleLesson().task("fix").blocks->assemble({"execute", "look", "save"});
        VERIFY_CONTAINS(php, "'key' => 'text',\n            'body' => 'text',\n        ],\n    ]];");
        VERIFY_CONTAINS(php, "execute($request);\n\n    $record = $store->find");
    }

    void anOfferAddsToTheBlocksInUse() {
        const SampleLesson sample;
        sample.replace("lesson.toml", "hints =", "offer = [\"unique\"]\nhints =");
        sample.replace("solution.toml", R"("claim", "execute", "complete")", R"("execute")");
        const BlockSet set = *sample.task("fix").blocks;
        QVERIFY(set.find("unique") && set.find("look") && !set.find("claim"));
    }

    void filesFromWindowsReadLikeCleanOnes() {
        const SampleLesson sample;
        const Task clean = sample.task("fix");
        for (const char* name : {"lesson.toml", "lesson.md", "blocks.toml", "payment.toml"}) {
            const QString text = QString::fromStdString(readTextFile(sample.folder() / name).value());
            QVERIFY(writeFile(sample.folder() / name,
                              "\xEF\xBB\xBF" + QString(text).replace("\n", "\r\n").toStdString()));
        }
        std::filesystem::rename(sample.folder() / "lesson.md", sample.folder() / "Lesson.MD");
        QVERIFY(sample.task("fix").start == clean.start);
        QCOMPARE(sample.task("guess").text, "A reply is lost.");
    }

    void mistakesNameTheirFileLineAndCause_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* file, const char* from, const char* to, const char* place,
                            const char* cause) { QTest::newRow(to) << file << from << to << place << cause; };
        row("lesson.toml", "format = 1", "format = 2", "lesson.toml:1", "newer");
        row("lesson.toml", "breaks =", "brakes =", "lesson.toml:22", "'breaks'");
        row("lesson.toml", "breaks =", "ask =", "lesson.toml:22", "unknown field 'ask'");
        row("lesson.toml", "crashes = 0\"", "crahses = 0\"", "lesson.toml:23", "'crashes'");
        row("lesson.toml", "crashes = 0\"", "belief.phone > done\"", "lesson.toml:23", "not a number");
        row("lesson.toml", "\"payment.toml\"", "\"absent.toml\"", "lesson.toml:3", "absent.toml");
        row("lesson.toml", "\"payment.toml\"", "\"/payment.toml\"", "lesson.toml:3", "relative");
        row("lesson.toml", "\"plain\",", "\"plain\", \"unique\",", "lesson.toml:5", "only one");
        row("lesson.toml", "https://", "file://", "lesson.toml:6", "https://");
        row("lesson.toml", "name = \"fix\"", "name = \"Break\"", "lesson.toml:26", "taken");
        row("lesson.toml", "drops = 0 }", "properties = [] }", "lesson.toml:29", "cannot fail");
        row("payment.toml", "intent =", "intend =", "payment.toml:9", "'intent'");
        row("blocks.toml", "slot = \"index\"", "slot = \"indx\"", "blocks.toml:30", "'index'");
        row("blocks.toml", "frame =", "extends = \"blocks.toml\"\nframe =", "blocks.toml:2", "circle");
        row("lesson.md", "## after guess", "## after gess", "lesson.md:7", "'after guess'");
        row("solution.toml", "[fix]", "[fixx]", "solution.toml:10", "'fix'");
    }

    void mistakesNameTheirFileLineAndCause() {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, place);
        QFETCH(QString, cause);
        const SampleLesson sample;
        sample.replace(file.toStdString(), from.toStdString(), to.toStdString());
        const auto lesson = loadLesson(sample.folder());
        QVERIFY(!lesson);
        VERIFY_CONTAINS(lesson.error().describe(), place.toStdString() + ":");
        VERIFY_CONTAINS(lesson.error().message, cause.toStdString());
    }

    void measuresReadARunWithALostReply() {
        const SampleLesson sample;
        Scenario scenario = sample.task("guess").start;
        scenario.design = "claim-first";
        const Trace trace = play(scenario).value();
        const auto holds = [&](const char* text) {
            const Condition condition = Condition::parse(text).value();
            return condition.isMetBy(condition.measure.read(trace, finalSnapshot(trace)));
        };
        for (const char* met :
             {"effects.charge = 1", "effects.refund = 0", "amount.charge == 5000", "rows.records = 1",
              "writes = 3", "attempts > 1", "provider-calls <= 1", "drops.reply = 1", "drops.request < 1",
              "replays = 1", "answers.200 >= 2", "status.phone.2 = 200", "replayed.phone.1 = no",
              " Belief.Phone = DONE ", "broken != yes"}) {
            QVERIFY2(holds(met), met);
        }
        for (const char* unmet :
             {"effects > 1", "rows.misspelt = 0", "belief.nobody != done", "broken.once = yes"}) {
            QVERIFY2(!holds(unmet), unmet);
        }
    }

    void aBadLessonDoesNotHideTheOthers() {
        const SampleLesson sample;
        std::filesystem::create_directory(sample.scratch() / "bad");
        QVERIFY(writeFile(sample.scratch() / "bad" / "lesson.toml", "format = 1\n"));
        const auto course = loadCourse(sample.scratch() / "");
        VERIFY_OK(course);
        QCOMPARE(course->lessons.at(0).name, "leçon");
        QCOMPARE(course->errors.size(), 1U);
    }

    void blocksInUseOutrankTheDesignOfAnotherScenario() {
        for (const Lesson& lesson : builtInCourse().lessons) {
            for (const Task& task : lesson.tasks) {
                QVERIFY2(!task.blocks || task.blocks->assemble(task.startBlocks) == task.start.designSource,
                         (lesson.name + "/" + task.name).c_str());
            }
        }
    }

    void everyBuiltInDesignTaskHasBlocks() {
        QVERIFY(builtInCourse().errors.empty());
        for (const Lesson& lesson : builtInCourse().lessons) {
            for (const Task& task : lesson.tasks) {
                const bool designs = task.mayChange.contains(Freedom::Design) ||
                                     std::holds_alternative<ExerciseTask>(task.demand);
                QVERIFY2(task.blocks || !designs, lesson.name.c_str());
            }
        }
    }
};

IDEMLAB_SUITE(ReadingTest);
#include "reading_test.moc"
