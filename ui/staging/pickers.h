#pragma once

#include "ui/document/document.h"

#include <QComboBox>

namespace idemlab::ui {

/// A list of the databases; an item's position is its DatabaseKind.
[[nodiscard]] QComboBox* makeDatabaseList();

/// The same, tied to a document.
[[nodiscard]] QComboBox* makeDatabasePicker(Document& document);

/// The built-in designs, and the document's own. That one stays listed while others are tried.
class DesignPicker : public QComboBox {
    Q_OBJECT
public:
    explicit DesignPicker(Document& document);

private:
    struct Own {
        std::string name;
        std::optional<std::string> source;
    };

    void refresh();
    void choose(int index);

    Document& document_;
    std::optional<Own> own_;
};

} // namespace idemlab::ui
