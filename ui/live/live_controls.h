#pragma once

#include "ui/live/live_session.h"

#include <QWidget>

class QLabel;
class QLayout;
class QLineEdit;
class QSpinBox;

namespace idemlab::ui {

/// What can be done to a running server: send a charge, arm a fault, move the clock.
class LiveControls : public QWidget {
    Q_OBJECT
public:
    explicit LiveControls(LiveSession& session);

Q_SIGNALS:
    void noticed(const QString& text);

private:
    [[nodiscard]] QLayout* makeRequestFields();
    [[nodiscard]] QLayout* makeSendButtons();
    [[nodiscard]] QLayout* makeFaultButtons();
    [[nodiscard]] QAction* faultAction(const char* fault, const QString& text, const QString& tip);
    [[nodiscard]] QAction* pointAction(const char* fault, const QString& text, const QString& tip);
    [[nodiscard]] QAction* clockAction();
    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::string body() const;
    void copyCurl();
    void refresh();

    LiveSession& session_;
    QLineEdit* key_;
    QSpinBox* amount_;
    QLabel* armed_;
    QAction* release_;
};

} // namespace idemlab::ui
