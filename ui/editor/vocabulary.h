#pragma once

#include <QStringList>

#include <vector>

namespace idemlab::ui {

struct Completions {
    QString typed;      // the part of the word before the cursor
    QStringList offers; // a call comes with its parameters, as in "find($table, $where)"
};

/// What could finish the word that ends `line`, in a design whose whole text is `source`.
[[nodiscard]] Completions completionsFor(const QString& line, const QString& source);

struct Snippet {
    QString title;
    QString code;
};

/// The usual steps of a handler, in the usual order. Together they make a whole one.
[[nodiscard]] std::vector<Snippet> snippets();

} // namespace idemlab::ui
