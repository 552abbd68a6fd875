#pragma once

#include <QLabel>
#include <QUrl>

class QTextDocument;

namespace idemlab::ui {

/// Lessons come from anyone, so their HTML is shown as text, and their images are not loaded.
void setSafeMarkdown(QTextDocument& document, const QString& markdown, int textPixels);

class MarkdownLabel : public QLabel {
    Q_OBJECT
public:
    MarkdownLabel();

    /// It hides while it has no text.
    void setMarkdown(const QString& markdown);

Q_SIGNALS:
    /// `words` are those of the link.
    void linkChosen(const QUrl& link, const QString& words);

protected:
    void changeEvent(QEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void render();

    QString markdown_;
    QString linkColour_;
    std::vector<std::pair<QUrl, QString>> links_;
};

} // namespace idemlab::ui
