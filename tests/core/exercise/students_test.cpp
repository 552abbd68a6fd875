#include "core/course/exercise/answer_tables.h"
#include "core/course/exercise/sources.h"
#include "tests/core/exercise/answers.h"

namespace idemlab::exercise {

/// One part of an answer, from the files in students/, and what it deserves. Without `says` it is right.
struct Sample {
    std::string exercise;
    Part part = Part::Implementation;
    Answer answer;
    double score = 0;
    bool open = false;
    std::string says;
};

class Students : public QObject {
    Q_OBJECT

    static Path folder() { return testing::sourcePath("tests/core/exercise/students"); }

    static void read(const std::string& name, const std::function<void(const TomlNode&)>& reader) {
        const auto outcome = readToml(readTextFile(folder() / (name + ".toml")).value(), name, 1, reader);
        VERIFY_OK(outcome);
    }

    static std::map<std::string, std::string> rolesOf(const std::string& file) {
        std::map<std::string, std::string> roles;
        read("roles", [&](const TomlNode& root) {
            for (const TomlNode& design : root.members()) {
                for (std::size_t i = 0; design.name == file && i < design.items().size(); ++i) {
                    roles[std::string(Names<Role>::all.at(i))] = design.items()[i].word();
                }
            }
        });
        return roles;
    }

    static Sample sampleOf(const std::string& exercise, const TomlFields& fields) {
        Sample sample{.exercise = exercise, .open = fields.find("open") != nullptr};
        const auto with = [&](const char* name, const std::function<void(const TomlNode&)>& use) {
            if (const TomlNode* const node = fields.find(name)) {
                use(*node);
            }
        };
        Answer& answer = sample.answer;
        with("part", [&](const TomlNode& node) { sample.part = node.choice<Part>(); });
        with("answer", [&](const TomlNode& node) { answer = readAnswer(node, folder()); });
        with("design", [&](const TomlNode& node) {
            answer.design = readDesign(node, folder())->source;
            answer.roles = rolesOf(node.members().front().word());
        });
        if (answer.unsafe) {
            answer.unsafe->designSource = std::exchange(answer.design, {});
        }
        with("says", [&](const TomlNode& node) { sample.says = node.text(); });
        sample.score = sample.says.empty() ? builtIn(exercise).pointsFor(sample.part) : 0;
        with("score", [&](const TomlNode& node) { sample.score = std::stod(node.json()); });
        return sample;
    }

private Q_SLOTS:
    void eachGetsTheGradeAndFeedbackThatItDeserves_data() {
        QTest::addColumn<Sample>("sample");
        for (const std::string& exercise : builtInAssignments()) {
            read(exercise, [&](const TomlNode& root) {
                for (const TomlNode& each :
                     TomlFields(root, {"format", "answers"}).require("answers").items()) {
                    const TomlFields fields(each,
                                            {"what", "part", "design", "answer", "score", "open", "says"});
                    QTest::addRow("%s: %s", exercise.c_str(), fields.require("what").text().c_str())
                        << sampleOf(exercise, fields);
                }
            });
        }
    }

    void eachGetsTheGradeAndFeedbackThatItDeserves() {
        QFETCH(const Sample, sample);
        const PartGrade part = *gradeAnswer(builtIn(sample.exercise), sample.answer).find(sample.part);
        const QString feedback = complaintsOf({{part}});
        QVERIFY2(part.score == sample.score && part.open == sample.open &&
                     feedback.contains(QString::fromStdString(sample.says)),
                 qPrintable(QString("%1 points. %2").arg(part.score).arg(feedback)));
    }
};

IDEMLAB_SUITE(Students);

} // namespace idemlab::exercise

#include "students_test.moc"
