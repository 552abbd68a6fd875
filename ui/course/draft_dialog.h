#pragma once

#include "ui/course/form_dialog.h"
#include "ui/document/background_job.h"
#include "ui/workbench/main_window.h"

class QComboBox;

namespace idemlab::ui {

/// Turns the run on the workbench into the folder of a lesson or of an assignment.
class DraftDialog : public FormDialog {
    Q_OBJECT
public:
    enum class Kind { Lesson, Assignment };
    DraftDialog(MainWindow& window, Kind kind);

    [[nodiscard]] Path folder() const;
    void accept() override;

private:
    Scenario run_;
    QLineEdit* title_;
    QComboBox* solution_ = nullptr; // for an assignment
    QLineEdit* parent_ = nullptr;
    BackgroundJob drafting_;
};

} // namespace idemlab::ui
