#include "ui/export/export_dialog.h"

#include "core/export/writers/sheet.h"
#include "ui/document/document.h"
#include "ui/export/painted_formats.h"
#include "ui/theme/announcer.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSettings>
#include <QSpinBox>

namespace idemlab::ui {
namespace {

constexpr const char* formatSetting = "export/format";
constexpr const char* folderSetting = "export/folder";
constexpr std::size_t previewSteps = 60;
constexpr qsizetype previewCharacters = 20'000;
constexpr int previewWidth = 600;

QSpinBox* stepBox(const char* name, const QString& label, int steps, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setRange(1, std::max(steps, 1));
    box->setValue(value);

    return box;
}

QString fileNameFor(const Trace& trace) {
    static const QRegularExpression unfit(R"([^\p{L}\p{N}]+)");
    const QString name = qt(trace.title).toLower().split(unfit, Qt::SkipEmptyParts).join('-').left(60);
    return name.isEmpty() ? "run" : name;
}

} // namespace

ExportDialog::ExportDialog(const Document& document, QWidget* parent)
    : QDialog(parent), trace_(document.player().trace()), formats_(new QListWidget),
      purpose_(wrappedLabel({}, "muted")),
      first_(stepBox("firstStep", tr("First step"), std::ssize(trace_.events), 1)),
      last_(stepBox("lastStep", tr("Last step"), std::ssize(trace_.events), std::ssize(trace_.events))),
      hideOutcome_(new QCheckBox(tr("&Hide the outcome, for a worksheet"))), picture_(new QScrollArea),
      text_(new QPlainTextEdit), status_(wrappedLabel()) {
    if (!document.isReadOnly() && document.design()) {
        scenario_ = document.scenario();
        design_ = document.design();
    }
    setWindowTitle(tr("Export"));
    status_->setObjectName("status");
    hideOutcome_->setObjectName("hideOutcome");
    picture_->setWidget(new QLabel);
    picture_->setAlignment(Qt::AlignHCenter);
    picture_->setAccessibleName(tr("Preview"));
    text_->setAccessibleName(tr("Preview"));
    text_->setReadOnly(true);
    text_->setFont(codeFont());
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto* columns = new QHBoxLayout;
    columns->addLayout(makeChoices());
    columns->addWidget(picture_, 1);
    columns->addWidget(text_, 1);
    auto* all = new QVBoxLayout(this);
    all->addLayout(columns, 1);
    all->addLayout(makeButtons());
    resize(previewWidth + 320, 560);
    refresh();
}

// A step box that is hidden reports its half-typed value, which must not happen once the trace is gone.
ExportDialog::~ExportDialog() {
    hide();
}

QLayout* ExportDialog::makeChoices() {
    for (const ExportFormat format : allOf<ExportFormat>()) {
        (new QListWidgetItem(qt(factsOf(format).title.text()), formats_))
            ->setSizeHint({0, 2 * fontMetrics().height()});
    }
    const auto lastUsed = parseName<ExportFormat>(QSettings().value(formatSetting).toString().toStdString());
    formats_->setCurrentRow(static_cast<int>(lastUsed.value_or(ExportFormat::Png)));
    formats_->setAccessibleName(tr("Format"));
    formats_->setFixedWidth(260);
    purpose_->setFixedSize(260, 3 * fontMetrics().lineSpacing());
    purpose_->setAlignment(Qt::AlignTop);

    connect(formats_, &QListWidget::currentRowChanged, this, &ExportDialog::refresh);
    connect(hideOutcome_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(first_, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    connect(last_, &QSpinBox::valueChanged, this, &ExportDialog::refresh);

    auto* range = new QHBoxLayout;
    range->addWidget(plainLabel(tr("Steps")));
    range->addWidget(first_, 1);
    range->addWidget(plainLabel(tr("to")));
    range->addWidget(last_, 1);
    auto* choices = new QVBoxLayout;
    choices->addWidget(formats_, 1);
    choices->addWidget(purpose_);
    choices->addLayout(range);
    choices->addWidget(hideOutcome_);
    return choices;
}

QLayout* ExportDialog::makeButtons() {
    // Only a button that is already in the dialog gets its role of default back when Tab leaves another.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    QPushButton* copyButton = buttons->addButton(tr("C&opy"), QDialogButtonBox::ActionRole);
    QPushButton* saveButton = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    copyButton->setObjectName("copy");
    saveButton->setObjectName("save");
    saveButton->setDefault(true);
    setLook(saveButton, "primary");
    connect(copyButton, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    row->addWidget(buttons);
    return row;
}

ExportOptions ExportDialog::options() const {
    ExportOptions chosen{static_cast<ExportFormat>(std::max(formats_->currentRow(), 0))};
    chosen.hideOutcome = hideOutcome_->isChecked() && factsOf(chosen.format).isDiagram;
    if (chosen.format != ExportFormat::Json && !trace_.events.empty()) {
        const auto [first, last] = std::minmax({first_->value(), last_->value()});
        chosen.steps = {static_cast<std::size_t>(first), last};
    }
    return chosen;
}

ExportedRun ExportDialog::run() const {
    return {trace_, scenario_ ? &*scenario_ : nullptr, design_.get()};
}

void ExportDialog::refresh() {
    const ExportOptions chosen = options();
    purpose_->setText(qt(factsOf(chosen.format).purpose.text()));
    first_->setEnabled(chosen.steps.has_value());
    last_->setEnabled(chosen.steps.has_value());
    hideOutcome_->setEnabled(factsOf(chosen.format).isDiagram);
    status_->clear();
    showPreview();
}

void ExportDialog::showPreview() {
    ExportOptions shown = options();
    if (shown.steps) {
        shown.steps->last = std::min(*shown.steps->last, shown.steps->first + previewSteps - 1);
    }
    const bool isPicture = shown.format >= ExportFormat::Html && shown.format <= ExportFormat::Pdf;
    shown.format = isPicture ? ExportFormat::Png : shown.format;
    const auto bytes = exportRun(run(), shown, [&](ExportFormat, const writers::Excerpt& excerpt) {
        const double ratio = devicePixelRatioF();
        QPixmap preview =
            QPixmap::fromImage(paintImage(excerpt, previewWidth * ratio / writers::Sheet(excerpt).width()));
        preview.setDevicePixelRatio(ratio);
        static_cast<QLabel*>(picture_->widget())->setPixmap(preview);
        picture_->widget()->adjustSize();
        return std::string();
    });
    text_->setPlainText(qt(bytes.value_or("")).left(previewCharacters));
    picture_->setVisible(isPicture);
    text_->setVisible(!isPicture);
}

void ExportDialog::chooseFile() {
    const FormatFacts& facts = factsOf(options().format);
    auto* chooser = new QFileDialog(this, tr("Export"), QSettings().value(folderSetting).toString(),
                                    QString("%1 (*.%2)").arg(qt(facts.title.text()), qt(facts.extension)));
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(qt(facts.extension));
    chooser->selectFile(fileNameFor(trace_) + "." + qt(facts.extension));
    connect(chooser, &QFileDialog::fileSelected, this, &ExportDialog::saveTo);
    chooser->open();
}

void ExportDialog::saveTo(const QString& file) {
    const auto written = exportRun(run(), options(), paintExport).and_then([&](const std::string& bytes) {
        return writeFile(pathFromText(file.toStdString()), bytes);
    });
    if (!written) {
        tell(qt(written.error().describe()), "bad");
        return;
    }
    QSettings settings;
    settings.setValue(formatSetting, qt(nameOf(options().format)));
    settings.setValue(folderSetting, QFileInfo(file).absolutePath());
    Q_EMIT saved(QDir::toNativeSeparators(file));
    accept();
}

void ExportDialog::copy() {
    const ExportFormat format = options().format;
    const auto bytes = exportRun(run(), options(), paintExport);
    if (!bytes) {
        tell(qt(bytes.error().describe()), "bad");
        return;
    }
    auto content = std::make_unique<QMimeData>();
    const QByteArray data = QByteArray::fromStdString(*bytes);
    if (format == ExportFormat::Png) {
        content->setImageData(QImage::fromData(data));
    } else if (format == ExportFormat::Pdf) {
        content->setData("application/pdf", data);
    } else {
        content->setText(QString::fromUtf8(data));
    }
    if (format == ExportFormat::Svg) {
        content->setData("image/svg+xml", data);
    }
    QApplication::clipboard()->setMimeData(content.release());
    tell(tr("The %1 is on the clipboard.").arg(qt(factsOf(format).title.text())), "good");
}

void ExportDialog::tell(const QString& message, const char* look) {
    status_->setText(message);
    setLook(status_, look);
    announce(*this, message);
}

} // namespace idemlab::ui
