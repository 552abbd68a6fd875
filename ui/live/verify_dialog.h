#pragma once

#include "core/server/verify/verify.h"

#include <QDialog>

#include <thread>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;

namespace idemlab::ui {

class Card;
class CellTable;
class LiveSession;

/// `idemlab verify` in the window. Checks run on their own thread, and show as they end.
class VerifyDialog : public QDialog {
    Q_OBJECT
public:
    VerifyDialog(LiveSession& session, QWidget* parent);

    void done(int result) override;

private:
    [[nodiscard]] QLayout* makeForm();
    [[nodiscard]] QLayout* makeButtons(LiveSession& session);
    [[nodiscard]] live::VerifyOptions options() const;
    void runOrCancel();
    void finish(const Expected<live::VerifyReport>& report);
    void showChecks();
    void showDetail(int row);

    QLineEdit* url_ = nullptr;
    QLineEdit* ledger_ = nullptr;
    QLineEdit* body_ = nullptr;
    QLineEdit* header_ = nullptr;
    QLineEdit* otherAccount_ = nullptr;
    QLineEdit* idField_ = nullptr;
    QSpinBox* timeout_;
    QCheckBox* keysOptional_;
    QCheckBox* allowRemote_;
    QPushButton* run_;
    QPushButton* copy_;
    QLabel* summary_;
    CellTable* checks_;
    Card* detailCard_;
    QPlainTextEdit* detail_;
    live::VerifyReport report_;
    bool running_ = false;
    std::jthread runner_;
};

} // namespace idemlab::ui
