#pragma once

#include "core/export/formats/formats.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QScrollArea;
class QSpinBox;

namespace idemlab::ui {

class Document;

/// Saves or copies the run in any format, and shows beforehand how it starts. It keeps the run as it was
/// when it opened.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    explicit ExportDialog(const Document& document, QWidget* parent = nullptr);
    ~ExportDialog() override;

Q_SIGNALS:
    void saved(const QString& file);

private:
    [[nodiscard]] QLayout* makeChoices();
    [[nodiscard]] QLayout* makeButtons();
    [[nodiscard]] ExportOptions options() const;
    [[nodiscard]] ExportedRun run() const;

    void refresh();
    void showPreview();
    void chooseFile();
    void saveTo(const QString& file);
    void copy();
    void tell(const QString& message, const char* look);

    Trace trace_;
    std::optional<Scenario> scenario_;
    std::shared_ptr<const Design> design_;
    QListWidget* formats_;
    QLabel* purpose_;
    QSpinBox* first_;
    QSpinBox* last_;
    QCheckBox* hideOutcome_;
    QScrollArea* picture_;
    QPlainTextEdit* text_;
    QLabel* status_;
};

} // namespace idemlab::ui
