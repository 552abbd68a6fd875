#pragma once

#include "core/design/design.h"
#include "core/server/client/http_client.h"
#include "ui/live/live_history.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QThreadPool>
#include <QTimer>

namespace idemlab::ui {

struct LiveStatus {
    Value counts; // of the ledger, by kind of effect
    Value faults; // as /_idemlab/faults gives them
    std::int64_t untraced = 0;
    bool operator==(const LiveStatus&) const = default;
};

/// `idemlab serve` as a child process, on a temporary folder. All talk with it is off the window's thread.
class LiveSession : public QObject {
    Q_OBJECT
public:
    enum class Phase { Stopped, Starting, Serving };

    explicit LiveSession(QObject* parent);
    ~LiveSession() override;

    void start(std::shared_ptr<const Design> design, int port);
    void stop();

    [[nodiscard]] Phase phase() const { return phase_; }
    /// Such as "http://127.0.0.1:4280"; empty unless it is serving.
    [[nodiscard]] const std::string& url() const { return url_; }
    [[nodiscard]] const std::shared_ptr<const Design>& design() const { return design_; }
    [[nodiscard]] const LiveHistory& history() const { return history_; }
    [[nodiscard]] const LiveStatus& status() const { return status_; }

    /// Calls reach the server in the order made. What they did shows in the history and the status.
    void control(const std::string& method, const std::string& name, const Array& body = {});
    void charge(const std::string& key, const std::string& body, std::size_t copies);

Q_SIGNALS:
    /// The phase or the status.
    void changed();
    void started();
    void grew(std::size_t stepsForgotten);
    void failed(const QString& reason);

private:
    struct News;

    void readGreeting();
    void ended(const QString& reason);
    void poll();
    void take(News news);
    void send(std::vector<live::HttpCall> calls);
    [[nodiscard]] live::HttpCall callTo(const std::string& method, const std::string& target) const;

    std::optional<QTemporaryDir> folder_;
    QProcess process_;
    QTimer pollTimer_;
    QThreadPool caller_;
    std::stop_source cancel_;
    std::shared_ptr<const Design> design_;
    LiveHistory history_;
    LiveStatus status_;
    std::string url_;
    Phase phase_ = Phase::Stopped;
};

} // namespace idemlab::ui
