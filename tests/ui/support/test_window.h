#pragma once

#include "tests/support/testing.h"
#include "ui/assembly/assembly.h"
#include "ui/timeline/timeline_view.h"

#include <QApplication>
#include <QTemporaryDir>

namespace idemlab::testing {

/// Gives this process settings and a data folder of its own, and the light theme.
class UiSandbox {
public:
    UiSandbox();
    ~UiSandbox();
    /// As on a first start.
    static void forgetEverything();
};

/// The whole window, shown and active, used as a person would use it.
class TestWindow {
public:
    enum class Memory { Fresh, Kept };
    explicit TestWindow(const QString& argument = {}, Memory memory = Memory::Fresh);

    ui::MainWindow& operator*() const { return *window_; }
    ui::MainWindow* operator->() const { return window_.get(); }
    [[nodiscard]] ui::Player& player() const { return window_->document().player(); }

    /// The visible widget with that object name. It throws if there is none.
    template <typename Widget = QWidget>
    [[nodiscard]] Widget& find(const QString& name) const {
        return dynamic_cast<Widget&>(findVisible(name));
    }
    [[nodiscard]] bool shows(const QString& name) const;

    /// Keys go to whatever has the focus, through the window's shortcuts.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& text) const;
    void click(const QString& name) const;
    void clickStep(std::size_t step, Qt::MouseButton button = Qt::LeftButton) const;
    void dragStep(std::size_t from, std::size_t to) const;
    /// Opens a list by a click, and clicks the item.
    void choose(const QString& list, const QString& item) const;

    /// A label's or an editor's text, or a table's rows with " | " between the cells.
    [[nodiscard]] QString text(const QString& name) const;

private:
    [[nodiscard]] QWidget* search(const QString& name) const;
    [[nodiscard]] QWidget& findVisible(const QString& name) const;

    std::unique_ptr<ui::MainWindow> window_;
};

} // namespace idemlab::testing

/// Defines main() for a test program that opens windows.
#define IDEMLAB_UI_TEST_MAIN                                                                                 \
    int main(int argc, char** argv) {                                                                        \
        const QApplication application(argc, argv);                                                          \
        const ::idemlab::testing::UiSandbox sandbox;                                                         \
        return ::idemlab::testing::runSuites(argc, argv);                                                    \
    }
