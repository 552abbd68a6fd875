#pragma once

#include "ui/document/document.h"
#include "ui/staging/cast_limits.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace idemlab::ui {

class ClientForm;

/// The scenario's title, clients, intents and provider in a form. OK makes one change that can be undone.
class CastDialog : public QDialog {
    Q_OBJECT
public:
    CastDialog(Document& document, CastLimits limits, QWidget* parent);

private:
    [[nodiscard]] QWidget* clientList();
    [[nodiscard]] QWidget* worldFields();
    void listClients();
    void check();
    /// The draft as the scenario reader sees it, so that the form accepts just what a file may say.
    [[nodiscard]] Expected<Scenario> checked() const;

    Scenario draft_;
    CastLimits limits_;
    bool lifetimeIsValid_ = true;
    QListWidget* clients_;
    ClientForm* form_;
    QLabel* mistake_;
    QPushButton* remove_;
    QPushButton* ok_ = nullptr;
};

} // namespace idemlab::ui
