#include "ui/php/php_export_feature.h"

#include "core/php/php_app.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/workbench/main_window.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace idemlab::ui {
namespace {

/// The steps from choosing a folder to the commands that start the app.
class PhpExport {
    Q_DECLARE_TR_FUNCTIONS(PhpExport)

public:
    explicit PhpExport(MainWindow& window)
        : window_(&window), design_(window.document().design()), title_(window.document().designTitle()) {}

    void askForFolder() const {
        auto* chooser = new QFileDialog(window_, tr("Choose a folder for the PHP app of %1").arg(title_));
        chooser->setAttribute(Qt::WA_DeleteOnClose);
        chooser->setFileMode(QFileDialog::Directory);
        chooser->setOption(QFileDialog::ShowDirsOnly);
        QObject::connect(chooser, &QFileDialog::fileSelected, window_, [*this](const QString& folder) {
            confirm(appFolder(pathFromText(folder.toStdString())));
        });
        chooser->open();
    }

private:
    /// The app's files are not strewn among others.
    [[nodiscard]] static Path appFolder(const Path& chosen) {
        std::error_code unreadable;
        const bool isItsOwn = std::filesystem::is_empty(chosen, unreadable) ||
                              std::filesystem::exists(chosen / "design.php", unreadable);
        return isItsOwn ? chosen : chosen / "idemlab-app";
    }

    void confirm(const Path& folder) const {
        QStringList changed;
        for (const Path& file : filesChangedByExport(*design_, folder)) {
            changed += qt(pathText(file.lexically_relative(folder)));
        }
        if (changed.isEmpty()) {
            return write(folder);
        }
        auto* question = new QMessageBox(
            QMessageBox::Warning, tr("Replace files?"),
            tr("The export would replace %1 in %2.").arg(changed.join(", "), qt(pathText(folder))),
            QMessageBox::Cancel, window_);
        question->setTextFormat(Qt::PlainText);
        question->setAttribute(Qt::WA_DeleteOnClose);
        question->setDefaultButton(QMessageBox::Cancel);
        QObject::connect(question->addButton(tr("&Replace"), QMessageBox::DestructiveRole),
                         &QPushButton::clicked, window_, [*this, folder] { write(folder); });
        question->open();
    }

    [[nodiscard]] static QWidget* commandCard(const QString& purpose, const QString& command) {
        auto* card = new Card(purpose);
        QLabel* text = wrappedLabel(command);
        text->setFont(codeFont());
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        card->body().addWidget(text);
        QAction* copy = makeAction(card, "phpCopy", tr("Copy: %1").arg(purpose), {},
                                   [command] { QGuiApplication::clipboard()->setText(command); });
        copy->setIconText(tr("Copy"));
        card->addTool(new ActionButton(copy, "link"));
        return card;
    }

    void write(const Path& folder) const {
        if (const auto written = exportPhpApp(*design_, folder, Existing::Replace); !written) {
            return window_->showError(written.error());
        }
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        auto* dialog = new QDialog(window_);
        dialog->setObjectName("phpExported");
        dialog->setWindowTitle(tr("The PHP app is ready"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        auto* layout = new QVBoxLayout(dialog);
        layout->addWidget(wrappedLabel(tr("Wrote %1 to %2. Run each command in a terminal of its own.")
                                           .arg(title_, qt(pathText(folder)))));
        const QStringList commands = qt(phpAppCommands(folder)).split('\n');
        const QStringList purposes{tr("1. Start the provider"), tr("2. Start the app"),
                                   tr("3. Check it from outside")};
        for (qsizetype i = 0; i < purposes.size(); ++i) {
            layout->addWidget(commandCard(purposes[i], commands[i]));
        }
        layout->addWidget(buttons);
        QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
        dialog->resize(820, layout->heightForWidth(820));
        dialog->open();
    }

    MainWindow* window_;
    std::shared_ptr<const Design> design_;
    QString title_;
};

} // namespace

void installPhpExport(MainWindow& window) {
    QAction* action = makeAction(&window, "exportPhp", PhpExport::tr("Export as a &PHP app…"), {},
                                 [&window] { PhpExport(window).askForFolder(); });
    QMenu& menu = window.menu(MainWindow::Menu::File);
    const QList<QAction*> items = menu.actions();
    menu.insertAction(items.value(items.indexOf(window.findChild<QAction*>("export")) + 1), action);

    // While the text has an error, the document's design is an earlier one.
    const Document& document = window.document();
    const auto follow = [&document, action] {
        action->setEnabled(document.design() && !document.error() && !document.isReadOnly());
    };
    QObject::connect(&document, &Document::changed, action, follow);
    follow();
}

} // namespace idemlab::ui
