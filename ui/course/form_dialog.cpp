#include "ui/course/form_dialog.h"

#include "ui/theme/announcer.h"
#include "ui/theme/widgets.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStandardPaths>

namespace idemlab::ui {

FormDialog::FormDialog(QWidget& parent, const QString& title, const QString& introduction,
                       const QString& confirmation)
    : QDialog(&parent), form_(new QFormLayout), problem_(wrappedLabel({}, "error")) {
    setWindowTitle(title);
    setMinimumWidth(520);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    confirm_ = buttons->addButton(confirmation, QDialogButtonBox::AcceptRole);
    confirm_->setObjectName("confirm");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    problem_->setObjectName("problem");
    problem_->hide();
    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addWidget(wrappedLabel(introduction));
    column->addLayout(form_);
    column->addWidget(problem_);
    column->addStretch();
    column->addWidget(buttons);
    // Otherwise Enter would fall to Cancel while the button is disabled.
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    confirm_->setDefault(true);
}

QLineEdit* FormDialog::addField(const char* name, const QString& label, const QString& text) {
    auto* field = fields_.emplace_back(new QLineEdit(text));
    field->setObjectName(name);
    form_->addRow(label, field);
    connect(field, &QLineEdit::textChanged, this, &FormDialog::refresh);
    fields_.front()->setFocus();
    refresh();
    return field;
}

QLineEdit* FormDialog::addFolderField(const QString& label) {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    QLineEdit* field = addField("folder", label, QDir::toNativeSeparators(documents));
    QAction* browse = makeAction(field, "browse", tr("Choose a folder…"), {}, [this, field] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, {}, field->text());
            !chosen.isEmpty()) {
            field->setText(QDir::toNativeSeparators(chosen));
        }
    });
    auto* row = new QHBoxLayout;
    row->addWidget(new ActionButton(browse, "link"));
    row->addStretch();
    form_->addRow(QString(), row);
    return field;
}

void FormDialog::showProblem(const QString& problem) {
    problem_->setText(problem);
    problem_->show();
    announce(*this, problem);
    resize(width(), std::max(height(), heightForWidth(width())));
}

void FormDialog::setBusy(bool busy) {
    busy_ = busy;
    for (QLineEdit* field : fields_) {
        field->setReadOnly(busy);
    }
    busy ? setCursor(Qt::BusyCursor) : unsetCursor();
    refresh();
}

void FormDialog::refresh() {
    confirm_->setEnabled(!busy_ && std::ranges::none_of(fields_, [](const QLineEdit* field) {
        return field->text().trimmed().isEmpty();
    }));
}

Path FormDialog::pathIn(const QLineEdit& field) {
    return pathFromText(QDir(field.text().trimmed()).absolutePath().toStdString());
}

Path FormDialog::fileNameFrom(const QString& text, const QString& otherwise) {
    static const QRegularExpression gaps(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString name = text.left(60).toLower().split(gaps, Qt::SkipEmptyParts).join('-');
    return pathFromText((name.isEmpty() ? otherwise : name).toStdString());
}

} // namespace idemlab::ui
