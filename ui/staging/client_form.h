#pragma once

#include "core/sim/scenario.h"
#include "ui/staging/cast_limits.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace idemlab::ui {

/// The fields of one client and of the intent that it carries. Each change is written into the scenario.
class ClientForm : public QWidget {
    Q_OBJECT
public:
    ClientForm(Scenario& scenario, const CastLimits& limits);

    void showClient(const std::string& name);
    [[nodiscard]] const std::string& clientName() const { return client_; }
    /// What was typed but could not be written; empty if all is well.
    [[nodiscard]] const QString& mistake() const { return mistake_; }

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] Client& client() const;
    [[nodiscard]] Intent& intent() const;
    [[nodiscard]] QWidget* clientFields();
    [[nodiscard]] QWidget* intentFields();
    void showOfferedFields();
    void showIntent();
    void showBodyMembers();
    void chooseIntent();
    /// A client's own spelling of the old body would be sent in place of the new one.
    void forgetRawBodies();
    void setBodyMember(const char* name, const Value& value);
    void write();

    Scenario& scenario_;
    const CastLimits& limits_;
    std::string client_;
    QString mistake_;
    bool showing_ = false;
    QLabel* nothingOffered_;
    QLineEdit* name_;
    QComboBox* keys_;
    QLineEdit* key_;
    QSpinBox* retries_;
    QLineEdit* retryOn_;
    QComboBox* intent_;
    QLineEdit* account_;
    QComboBox* request_;
    QSpinBox* amount_;
    QLineEdit* body_;
    QComboBox* after_;
};

} // namespace idemlab::ui
