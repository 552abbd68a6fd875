#pragma once

#include "core/values/files.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace idemlab::ui {

/// A few fields, a line for what went wrong, and one button that does the work.
class FormDialog : public QDialog {
    Q_OBJECT
protected:
    FormDialog(QWidget& parent, const QString& title, const QString& introduction,
               const QString& confirmation);

    [[nodiscard]] QFormLayout& form() const { return *form_; }
    /// The button stays disabled while one of these is blank.
    QLineEdit* addField(const char* name, const QString& label, const QString& text);
    /// A field for a folder, which starts at the user's documents.
    QLineEdit* addFolderField(const QString& label);
    void showProblem(const QString& problem);
    void setBusy(bool busy);

    [[nodiscard]] static Path pathIn(const QLineEdit& field);
    /// The text's words in lower case, joined by hyphens.
    [[nodiscard]] static Path fileNameFrom(const QString& text, const QString& otherwise);

private:
    void refresh();

    QFormLayout* form_;
    QLabel* problem_;
    QPushButton* confirm_ = nullptr;
    std::vector<QLineEdit*> fields_;
    bool busy_ = false;
};

} // namespace idemlab::ui
