#pragma once

#include "core/sim/scenario.h"
#include "ui/document/player.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

class TimelineView;

/// A run on a timeline of its own, stopped at the step that first breaks a property.
class RunPreview : public Card {
    Q_OBJECT
public:
    RunPreview();
    ~RunPreview() override;

    /// The caption is the run's title or, with no run, all that is shown.
    void present(const std::optional<Scenario>& run, const std::string& caption);

Q_SIGNALS:
    void workbenchWanted(const Scenario& run);

private:
    Player player_;
    Scenario run_;
    TimelineView* timeline_;
    QLabel* sentence_;
    QPushButton* open_;
};

} // namespace idemlab::ui
