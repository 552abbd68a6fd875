#pragma once

#include "ui/compare/candidates.h"

#include <QWidget>

class QComboBox;
class QTableWidget;

namespace idemlab::ui {

/// The document's staging and each built-in scenario, on every design. A cell opens its run.
class MatrixView : public QWidget {
    Q_OBJECT
public:
    explicit MatrixView(Document& document);

    void compare();

Q_SIGNALS:
    void runOpened();
    void failed(const Error& error);

private:
    void fill();
    void openRun(std::size_t design, std::size_t scenario);

    Document& document_;
    std::vector<Candidate> candidates_;
    std::vector<LoadedScenario> scenarios_; // the document's first
    QComboBox* database_;
    QTableWidget* table_;
};

} // namespace idemlab::ui
