#pragma once

#include "core/course/lesson/course.h"

#include <QDialog>

class QTabWidget;

namespace idemlab::ui {

/// The reference pages, in a window of their own that can stay open beside a lesson.
class PageViewer : public QDialog {
    Q_OBJECT
public:
    PageViewer(std::vector<course::Page> pages, QWidget* parent);

    /// Follows a page: link, and selects `words` there. An https link opens in the browser.
    void follow(const QUrl& link, const QString& words = {});

protected:
    void changeEvent(QEvent* event) override;

private:
    void render();

    std::vector<course::Page> pages_;
    QTabWidget* tabs_;
};

} // namespace idemlab::ui
