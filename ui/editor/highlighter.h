#pragma once

#include <QSyntaxHighlighter>

namespace idemlab::ui {

/// Colours PHP in the current scheme.
class PhpHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace idemlab::ui
