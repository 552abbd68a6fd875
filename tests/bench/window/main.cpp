// Times the whole window, from a key or a move of the pointer until the timeline has been painted again.
// It draws on the display if there is one. An argument keeps only the rows whose name holds it.

#include "tests/bench/long_scenario.h"
#include "tests/ui/support/test_window.h"
#include "ui/editor/code_editor.h"

#include <QProcess>
#include <QScrollBar>
#include <QSlider>
#include <QTemporaryDir>

namespace {

using namespace idemlab;
using testing::TestWindow;

struct Subject {
    std::string name;
    QString argument;
};

double millisecondsSince(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// The median, and the time that nine in ten stay within.
std::string spreadOf(std::vector<double> times) {
    std::ranges::sort(times);
    return fmt::format("{:.1f} ({:.1f})", times[times.size() / 2], times[times.size() * 9 / 10]);
}

/// Qt's own log tells when the real program has put its first frame on the screen.
double firstFrame(const QString& argument) {
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_CONFIG_HOME", home.path());
    environment.insert("XDG_DATA_HOME", home.path());
    environment.insert("QT_LOGGING_RULES", "qt.widgets.painting.info=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    QProcess program;
    program.setProcessEnvironment(environment);
    program.setReadChannel(QProcess::StandardError);
    QElapsedTimer clock;
    clock.start();
    program.start(QApplication::applicationDirPath() + "/idemlab-gui",
                  argument.isEmpty() ? QStringList() : QStringList{argument});
    for (QByteArray log; !log.contains("Flushing"); log += program.readAll()) {
        if (!program.waitForReadyRead()) {
            qFatal("idemlab-gui showed no frame: %s", log.right(500).constData());
        }
    }
    const double time = millisecondsSince(clock);
    program.kill();
    program.waitForFinished();
    return time;
}

std::string timeStart(const QString& argument) {
    std::vector<double> times(5);
    std::ranges::generate(times, [&] { return firstFrame(argument); });
    return spreadOf(times);
}

class Stopwatch : public QObject {
public:
    explicit Stopwatch(QWidget& watched) { watched.installEventFilter(this); }

    /// Calls `act` with 0, 1, 2 and so on. `reset` follows each, untimed. Slow work is repeated less often.
    std::string time(const std::function<void(int)>& act, const std::function<void()>& reset = [] {}) {
        std::vector<double> times;
        const QDeadlineTimer enough(1500);
        for (int turn = 0; turn < 60 && (turn < 6 || turn % 2 == 1 || !enough.hasExpired()); ++turn) {
            painted_ = false;
            QElapsedTimer clock;
            clock.start();
            act(turn);
            // The second round paints what the first has laid out.
            QApplication::processEvents();
            QApplication::processEvents();
            times.push_back(millisecondsSince(clock));
            if (!painted_) {
                qFatal("nothing was painted");
            }
            reset();
            QApplication::processEvents();
        }
        return spreadOf(times);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        painted_ = painted_ || event->type() == QEvent::Paint;
        return false;
    }

private:
    bool painted_ = false;
};

/// Goes from `last` down to 0 and back, for ever.
int toAndFro(int turn, int last) {
    return std::abs(last - (turn + 1) % (2 * last));
}

void printRow(const Subject& subject) {
    const std::string start = timeStart(subject.argument);
    const TestWindow window(subject.argument);
    const int steps = static_cast<int>(window.player().trace().events.size());
    Stopwatch watch(*window->timeline().viewport());
    const std::string open = watch.time([&](int) { window->files().open(subject.argument); });

    // Every change of the text is compiled and run, even one of white space. A long run waits for a pause,
    // so this is the time until the key shows.
    auto& editor = window.find<ui::CodeEditor>("editor");
    editor.setFocus();
    editor.moveCursor(QTextCursor::End);
    const std::string design = Stopwatch(*editor.viewport()).time([&](int turn) {
        QTest::keyClick(&editor, turn % 2 == 0 ? Qt::Key_Space : Qt::Key_Backspace);
    });
    QTest::qWait(1000);
    window->timeline().setFocus();
    const std::string staging =
        watch.time([&](int) { window.press(Qt::Key_R); }, [&] { window->document().history().undo(); });

    // The pointer crosses the slider in 30 frames.
    auto* slider = window->findChild<QSlider*>("playhead");
    const int stops = std::min(steps, 30);
    const std::string scrub =
        watch.time([&](int turn) { slider->setValue(toAndFro(turn, stops) * steps / stops); });
    window.press(Qt::Key_End);
    const std::string leap =
        watch.time([&](int turn) { window.press(turn % 2 == 0 ? Qt::Key_Home : Qt::Key_End); });
    QScrollBar* bar = window->timeline().verticalScrollBar();
    bar->setValue(bar->maximum());
    const std::string scroll = bar->maximum() < 30 ? "fits" : watch.time([&](int turn) {
        bar->setValue(toAndFro(turn, 30) * bar->maximum() / 30);
    });
    fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} | {} |\n", subject.name, steps, start, open, design,
               staging, scrub, leap, scroll);
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    const testing::UiSandbox sandbox;
    const QTemporaryDir folder;
    std::vector<Subject> subjects;
    for (const BuiltIn& builtIn : builtInScenarios()) {
        subjects.push_back({builtIn.name, ui::qt(builtIn.name)});
    }
    for (const int customers : {14, 135, 1350}) {
        const QString file = folder.filePath(QString::number(customers) + ".toml");
        if (const auto written =
                writeFile(pathFromText(file.toStdString()), writeScenario(longScenario(customers)));
            !written) {
            qFatal("%s", written.error().describe().c_str());
        }
        subjects.push_back({fmt::format("{} clients on reference", customers), file});
    }

    fmt::print(
        "Milliseconds at 1440x900 on {}: the median, and in brackets the 90th percentile.\n\n"
        "| Scenario | Steps | Start | Open | Design edit | Staging edit | Scrub | End to end | Scroll |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n| the welcome | | {} | | | | | | |\n",
        QApplication::platformName().toStdString(), timeStart({}));
    for (const Subject& subject : subjects) {
        if (ui::qt(subject.name).contains(QApplication::arguments().value(1))) {
            printRow(subject);
        }
    }
}
