#include "core/course/judging/judge.h"
#include "core/course/lesson/course.h"
#include "tests/support/testing.h"

#include <algorithm>

namespace idemlab::course {
namespace {

const Task& taskAt(const QString& place) {
    for (const Lesson& lesson : builtInCourse().lessons) {
        for (const Task& task : lesson.tasks) {
            if (lesson.name + "/" + task.name == place.toStdString()) {
                return task;
            }
        }
    }
    throw std::invalid_argument("no task " + place.toStdString());
}

/// The task's solution, but with a design whose handle() has this body.
Scenario solutionWith(const Task& task, const QString& body) {
    Scenario scenario = task.solution.value().scenario;
    scenario.designSource =
        "<?php function schema(): array { return ['seen' => ['unique' => ['id'], 'columns' => ['id' => "
        "'text', 'body' => 'text']]]; }\n"
        "function handle(Request $request, Store $store, Provider $provider): Response {" +
        body.toStdString() + "}";
    return scenario;
}

} // namespace

class AnswersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cheatPassesNoDesignTask_data() {
        QTest::addColumn<QString>("body");
        QTest::newRow("refuse everything") << "return problem(400, 'no');";
        QTest::newRow("decline everything") << "return problem(402, 'no');";
        QTest::newRow("put everything off") << "return problem(409, 'in-progress');";
        QTest::newRow("claim success") << "return respond(200, ['id' => 'ch_1']);";
        QTest::newRow("execute everything") << "return $provider->execute($request);";
        QTest::newRow("one provider key") << "return $provider->execute($request, 'only');";
        QTest::newRow("serve only the first request")
            << "if ($store->insertOrIgnore('seen', ['id' => 'only'])) {"
               "  $store->update('seen', ['id' => 'only'], ['body' => $provider->execute($request)->body]); }"
               "$body = $store->find('seen', ['id' => 'only'])['body'];"
               "return $body === null ? problem(409, 'in-progress') : replay(200, $body);";
    }

    void cheatPassesNoDesignTask() {
        QFETCH(const QString, body);
        QStringList fooled;
        int tried = 0;
        for (const Lesson& lesson : builtInCourse().lessons) {
            for (const Task& task : lesson.tasks) {
                if (!std::holds_alternative<ChangeTask>(task.demand) || !task.blocks) {
                    continue;
                }
                const Scenario cheat = solutionWith(task, body);
                const auto run = play(cheat);
                VERIFY_OK(run);
                ++tried;
                if (judge(task, {.scenario = cheat}).passed) {
                    fooled << QString::fromStdString(lesson.name + "/" + task.name);
                }
            }
        }
        QVERIFY(tried > 25);
        QCOMPARE(fooled.join(' '), "");
    }

    void otherBlocksAreJudgedByWhatTheyDo_data() {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("blocks");
        QTest::addColumn<bool>("passes");
        QFile table(testing::sourcePath("tests/core/lessons/other_answers.txt"));
        QVERIFY(table.open(QIODevice::ReadOnly | QIODevice::Text));
        for (const QString& line : QString(table.readAll()).split('\n', Qt::SkipEmptyParts)) {
            QTest::newRow(qPrintable(line))
                << line.section(' ', 1, 1) << line.section(' ', 2) << line.startsWith("right");
        }
    }

    void otherBlocksAreJudgedByWhatTheyDo() {
        QFETCH(const QString, place);
        QFETCH(const QString, blocks);
        QFETCH(const bool, passes);
        const Task& task = taskAt(place);
        BlockChoice choice;
        for (const QString& name : blocks.split(' ')) {
            QVERIFY2(task.blocks.value().find(name.toStdString()), qPrintable(name + " is not offered"));
            choice.push_back(name.toStdString());
        }
        const Judgement judgement = judge(task, {.scenario = withBlocks(task.start, *task.blocks, choice)});
        QVERIFY2(judgement.passed == passes, judgement.reason.c_str());
        QCOMPARE(judgement.refutation.has_value(), !passes);
    }
};

IDEMLAB_SUITE(AnswersTest);

} // namespace idemlab::course

#include "answers_test.moc"
