#include "ui/live/live_session.h"

#include "core/export/json/json_trace.h"
#include "core/values/json.h"
#include "ui/theme/widgets.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace idemlab::ui {
namespace {

constexpr int livePollMs = 150;
constexpr std::chrono::seconds liveCallTimeout{10};

/// Beside the window's own program, or else on the search path.
QString commandLineProgram() {
    const QStringList folders = QStringList{QCoreApplication::applicationDirPath()} +
                                qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    return QStandardPaths::findExecutable("idemlab", folders);
}

} // namespace

struct LiveSession::News {
    LiveStatus status;
    std::vector<Event> events;
    std::size_t last = 0;
    std::int64_t startTime = 0;
};

LiveSession::LiveSession(QObject* parent) : QObject(parent) {
    caller_.setMaxThreadCount(1);
    pollTimer_.setSingleShot(true);
    connect(&pollTimer_, &QTimer::timeout, this, &LiveSession::poll);
    connect(&process_, &QProcess::readyReadStandardOutput, this, &LiveSession::readGreeting);
    connect(&process_, &QProcess::finished, this, [this] {
        const QString said = QString::fromUtf8(process_.readAllStandardError()).trimmed();
        ended(said.isEmpty() ? tr("The server stopped unexpectedly.") : said);
    });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            ended(tr("Live mode needs the idemlab program, which should be beside this one."));
        }
    });
}

LiveSession::~LiveSession() {
    blockSignals(true);
    stop();
}

void LiveSession::start(std::shared_ptr<const Design> design, int port) {
    stop();
    design_ = std::move(design);
    phase_ = Phase::Starting;
    Q_EMIT changed();
    const Path name = pathFromText(design_->file).stem();
    const QString file = folder_.emplace().filePath(qt(pathText(name)) + ".php");
    const auto written = folder_->isValid() ? writeFile(pathFromText(file.toStdString()), design_->source)
                                            : fail("cannot make a temporary folder");
    if (!written) {
        ended(qt(written.error().describe()));
        return;
    }
    process_.start(commandLineProgram(),
                   {"serve", "--port", QString::number(port), "--design", file, "--data",
                    folder_->filePath("data"), "--quiet", "--until-input-ends"});
}

void LiveSession::stop() {
    if (std::exchange(phase_, Phase::Stopped) == Phase::Stopped) {
        return;
    }
    pollTimer_.stop();
    std::exchange(cancel_, {}).request_stop();
    caller_.waitForDone();
    // Its folder goes with it, so there is nothing for a clean shutdown to save.
    if (process_.state() != QProcess::NotRunning) {
        process_.kill();
        process_.waitForFinished();
    }
    folder_.reset();
    url_.clear();
    Q_EMIT changed();
}

void LiveSession::ended(const QString& reason) {
    if (phase_ != Phase::Stopped) {
        stop();
        Q_EMIT failed(reason);
    }
}

void LiveSession::readGreeting() {
    if (phase_ != Phase::Starting || !process_.canReadLine()) {
        return;
    }
    url_ = process_.readLine().trimmed().split(' ').back().toStdString();
    phase_ = Phase::Serving;
    status_ = {};
    history_ = LiveHistory({.title = tr("Live server").toStdString(),
                            .design = pathText(pathFromText(design_->file).stem()),
                            .database = DatabaseKind::Sqlite,
                            .live = true,
                            .schema = design_->schema});
    Q_EMIT started();
    Q_EMIT changed();
    poll();
}

live::HttpCall LiveSession::callTo(const std::string& method, const std::string& target) const {
    return {method, live::parseUrl(url_ + target).value_or(live::Url())};
}

void LiveSession::poll() {
    const std::vector calls{callTo("GET", "/_idemlab/trace?after=" + std::to_string(history_.lastStep())),
                            callTo("GET", "/_idemlab/ledger?limit=0"), callTo("GET", "/_idemlab/faults")};
    caller_.start([this, calls, cancel = cancel_.get_token()] {
        std::vector<Value> replies;
        for (const live::HttpOutcome& outcome : callTogether(calls, liveCallTimeout, cancel)) {
            replies.push_back(parseJson(outcome.reply.body).value_or(Value()));
        }
        const Value& trace = replies[0];
        std::optional<News> news;
        if (auto events = readJsonEvents(writeJson(trace["events"]))) {
            news = News{{replies[1]["counts"], replies[2], trace["untraced"].asInt()},
                        std::move(*events),
                        static_cast<std::size_t>(trace["last"].asInt()),
                        trace["start_time"].asInt()};
        }
        QMetaObject::invokeMethod(this, [this, news = std::move(news), cancel]() mutable {
            if (cancel.stop_requested()) {
                return;
            }
            // The next poll waits for this one, so a slow window is never sent more than it can show.
            pollTimer_.start(livePollMs);
            if (news) {
                take(std::move(*news));
            }
        });
    });
}

void LiveSession::take(News news) {
    const bool differs = std::exchange(status_, news.status) != news.status;
    if (!news.events.empty()) {
        Q_EMIT grew(history_.append(std::move(news.events), news.last, news.startTime));
    }
    if (differs) {
        Q_EMIT changed();
    }
}

void LiveSession::control(const std::string& method, const std::string& name, const Array& body) {
    live::HttpCall call = callTo(method, "/_idemlab/" + name);
    call.body = body.empty() ? "" : writeJson(body);
    send({std::move(call)});
}

void LiveSession::charge(const std::string& key, const std::string& body, std::size_t copies) {
    live::HttpCall call = callTo("POST", "/api/v1/charges");
    if (!key.empty()) {
        call.headers.push_back({"Idempotency-Key", key});
    }
    call.body = body;
    // The reply may be held for as long as the user likes, and the trace will show it.
    call.abandon = true;
    send(std::vector(copies, call));
}

void LiveSession::send(std::vector<live::HttpCall> calls) {
    if (phase_ == Phase::Serving) {
        caller_.start([calls = std::move(calls), cancel = cancel_.get_token()] {
            std::ignore = callTogether(calls, liveCallTimeout, cancel);
        });
    }
}

} // namespace idemlab::ui
