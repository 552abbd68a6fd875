#pragma once

#include "core/course/workbook/workbook.h"
#include "ui/course/form_dialog.h"
#include "ui/course/session/syllabus.h"
#include "ui/workbench/main_window.h"

namespace idemlab::ui {

/// Asks who the student is, and writes their answers to a course's exercises into one file.
class HandInDialog : public FormDialog {
    Q_OBJECT
public:
    HandInDialog(MainWindow& window, course::Workbook& workbook, const Syllabus& syllabus);

    void accept() override;

private:
    void addAnswer(const Place& place);

    MainWindow& window_;
    course::Workbook& workbook_;
    QLineEdit* name_;
    QLineEdit* studentId_;
    QLineEdit* folder_;
    exercise::HandIn handIn_;
};

} // namespace idemlab::ui
