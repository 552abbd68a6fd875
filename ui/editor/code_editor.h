#pragma once

#include "core/values/error.h"

#include <QTextEdit>

#include <optional>

class QCompleter;
class QSyntaxHighlighter;

namespace idemlab::ui {

struct WorkerMarker {
    int line = 0;
    std::size_t client = 0;
    bool operator==(const WorkerMarker&) const = default;
};

/// A PHP editor with line numbers, completion and markers. Long lines wrap under their own indent.
/// It has no history of its own: Undo and Redo are left to the window.
class CodeEditor : public QTextEdit {
    Q_OBJECT
public:
    explicit CodeEditor(QWidget* parent = nullptr);

    [[nodiscard]] QString code() const;
    /// Changes only what differs, so that the view stays where it is. It does not emit edited().
    void setCode(const QString& code);
    void setTextPixels(int pixels);

    /// Lights a line and scrolls to it; 0 for none.
    void setCurrentLine(int line);
    [[nodiscard]] int currentLine() const { return currentLine_; }
    void scrollToLine(int line);
    void setMarkers(std::vector<WorkerMarker> markers);
    void setError(const std::optional<Error>& error);
    void goToError();

    /// On lines of their own, above the cursor's line and at its indent.
    void insertLines(const QString& lines);

Q_SIGNALS:
    void edited();
    /// The user pressed Escape to leave, since Tab indents.
    void left();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData* source) const override;
    [[nodiscard]] QMimeData* createMimeDataFromSelection() const override;

private:
    [[nodiscard]] QString asCode(QString shown) const;
    void textWasChanged();
    void prepareWrapping();
    void paintGutter();
    void showSelections();
    [[nodiscard]] QTextCursor errorCursor() const;
    bool handleEditingKey(const QKeyEvent& event);
    void changeLines(const std::function<QString(QString)>& change);
    void offerCompletions(bool asked);
    void complete(const QString& offer);

    QWidget* gutter_;
    QCompleter* completer_;
    QSyntaxHighlighter* highlighter_;
    QString code_;
    QChar hyphen_ = '-';
    std::vector<WorkerMarker> markers_;
    std::optional<Error> error_;
    int currentLine_ = 0;
    bool quiet_ = false;
};

} // namespace idemlab::ui
