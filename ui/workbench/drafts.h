#pragma once

#include "ui/document/document.h"

#include <QLockFile>
#include <QTimer>

namespace idemlab::ui {

/// Keeps unsaved work in the user's data folder as it changes, so that neither a crash nor opening
/// something else loses it. A draft goes once its scenario is saved.
class Drafts : public QObject {
    Q_OBJECT
public:
    explicit Drafts(Document& document);

    struct Entry {
        QString file;
        QString label;
    };
    /// Those that no running window has open, newest first.
    [[nodiscard]] std::vector<Entry> list() const;
    /// The one that was open when a window last closed or crashed.
    [[nodiscard]] std::optional<QString> interrupted() const;

    Expected<void> resume(const QString& file);
    /// Writes what is pending now.
    void flush();
    void discard();

Q_SIGNALS:
    void failed(const Error& error);

private:
    void claim(const QString& file);
    void release();

    Document& document_;
    QString folder_;
    QString file_;
    std::optional<QLockFile> lock_;
    QTimer delay_;
};

} // namespace idemlab::ui
