#include "core/course/exercise/grade.h"
#include "core/course/judging/proof.h"
#include "core/course/pack/lesson_draft.h"
#include "core/course/pack/pack.h"
#include "core/sim/library.h"
#include "tests/core/lesson_engine/sample_lesson.h"

using namespace idemlab;
using namespace idemlab::course;
using testing::SampleLesson;

class PackTest : public QObject {
    Q_OBJECT

    static Expected<Path> install(const FileSet& files, const SampleLesson& sample) {
        const Path file = sample.scratch() / "made.idemlab-pack";
        return writeFile(file, writeZip(files).value()).and_then([&] {
            return installPack(file, sample.scratch() / "shelf");
        });
    }

private Q_SLOTS:
    void aPackHasNoSolutionYetCanBeWorkedThrough() {
        const SampleLesson sample;
        QVERIFY(writeFile(sample.folder() / "my-answer.php", "<?php"));
        const FileSet files = loadCourse(sample.folder()).and_then(packFiles).value();
        std::string names;
        for (const auto& [name, bytes] : files) {
            names += name + " ";
        }
        QCOMPARE(names, "leçon/blocks.toml leçon/lesson.md leçon/lesson.toml leçon/payment.toml pack.toml ");
        const auto installed = install(files, sample).and_then(loadCourse);
        VERIFY_OK(installed);
        for (const Task& task : installed->lessons.at(0).tasks) {
            QVERIFY(!task.solution);
            const auto solution = sample.task(task.name).solution;
            QVERIFY2(findRightPick(task) || judge(task, {solution.value().scenario}).passed,
                     task.name.c_str());
        }
    }

    void aPackedAssignmentHasNoneOfItsKeysDesigns() {
        const SampleLesson sample;
        const exercise::Assignment whole = exercise::loadAssignment("reject-key-reuse").value();
        QVERIFY(writeFiles(exercise::assignmentFiles(whole), sample.folder() / "homework"));
        const FileSet files = loadCourse(sample.folder()).and_then(packFiles).value();
        for (const auto& [name, bytes] : files) {
            QVERIFY2(bytes.find(whole.key->solution.design) == std::string::npos, name.c_str());
            QVERIFY2(bytes.find(whole.key->solution.explanation) == std::string::npos, name.c_str());
            for (const exercise::FaultyDesign& faulty : whole.key->faulty) {
                QVERIFY2(bytes.find(faulty.design->source) == std::string::npos, name.c_str());
            }
        }
        const auto copy = exercise::loadAssignment(pathText(install(files, sample).value() / "homework"));
        VERIFY_OK(copy);
        QVERIFY(!copy->key);
        QVERIFY(exercise::gradeAnswer(*copy, whole.key->solution).passes());
    }

    void aTaskMayNotNameASolutionOrAFileOutsideThePack() {
        const SampleLesson sample;
        sample.replace("lesson.toml", "payment.toml", "solution/race.toml");
        VERIFY_CONTAINS(loadCourse(sample.folder()).and_then(packFiles).error().message, "out of solution/");
        std::filesystem::copy(sample.folder() / "payment.toml", sample.scratch() / "outside.toml");
        sample.replace("lesson.toml", "solution/race.toml", "../outside.toml");
        VERIFY_CONTAINS(loadCourse(sample.folder()).and_then(packFiles).error().message, "outside");
    }

    void aPackThatCannotBeUsedLeavesTheEarlierOne() {
        const SampleLesson sample;
        const FileSet good = loadCourse(sample.folder()).and_then(packFiles).value();
        const Path folder = install(good, sample).value();
        const auto refusal = [&](const std::string& name, const std::string& text) {
            FileSet files = good;
            files[name] = text;
            const auto installed = install(files, sample);
            return installed ? "installed" : installed.error().describe();
        };
        VERIFY_CONTAINS(refusal("pack.toml", "format = 2"), "newer");
        VERIFY_CONTAINS(refusal("pack.toml", "format = 1\nname = '..'"), "no folder");
        VERIFY_CONTAINS(refusal("leçon/payment.toml", "format = 1\nstage = 3"), "leçon/payment.toml:1");
        VERIFY_CONTAINS(installPack(sample.folder() / "lesson.md", folder.parent_path()).error().file,
                        "lesson.md");
        QCOMPARE(listFolder(folder.parent_path()), std::vector{folder});
        VERIFY_OK(loadLesson(folder));
    }

    void aPackTooLargeToOpenIsNotMade() {
        const SampleLesson sample;
        Course course = loadCourse(sample.folder()).value();
        for (int i = 0; i < 17; ++i) {
            course.pages.push_back({.file = sample.folder() / (std::to_string(i) + ".md")});
            QVERIFY(writeFile(course.pages.back().file, std::string(maxTextFileBytes, 'x')));
        }
        VERIFY_CONTAINS(packFiles(course).error().message, "64 MiB");
    }

    void aPackOfFormatOneOpens() {
        const SampleLesson sample;
        const auto lesson =
            installPack(testing::sourcePath("tests/fixtures/pack-1.idemlab-pack"), sample.scratch())
                .and_then(loadLesson);
        VERIFY_OK(lesson);
        QCOMPARE(lesson->title, "One task of each kind");
    }

    void aRunBecomesALessonThatPassesItsTest_data() {
        QTest::addColumn<QString>("design");
        QTest::addColumn<int>("tasks");
        QTest::newRow("dropped-response") << "no-key" << 3;
        QTest::newRow("crash-after-charge") << "claim-first" << 3;
        QTest::newRow("key-reuse") << "reference" << 1;
    }

    void aRunBecomesALessonThatPassesItsTest() {
        QFETCH(QString, design);
        QFETCH(int, tasks);
        const SampleLesson sample;
        Scenario run = loadScenario(QTest::currentDataTag())->scenario;
        run.designSource = loadDesign(design.toStdString()).value()->source + "// edited\n";
        const std::string title = "\"Quotes\" and\n## a heading";
        QVERIFY(writeFiles(draftLesson(title, run).value(), sample.scratch() / "made"));
        const auto lesson = loadLesson(sample.scratch() / "made");
        VERIFY_OK(lesson);
        QCOMPARE(lesson->title, title);
        QCOMPARE(std::ssize(lesson->tasks), tasks);
        for (const Task& task : lesson->tasks) {
            QCOMPARE(findFlaws(task), std::vector<std::string>());
        }
    }
};

IDEMLAB_SUITE(PackTest);
#include "pack_test.moc"
