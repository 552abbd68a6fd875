#include "ui/grading/run_preview.h"

#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "ui/exercise/pieces.h"
#include "ui/timeline/timeline_view.h"
#include "ui/timeline/transport_bar.h"

#include <QLabel>

#include <algorithm>

namespace idemlab::ui {

RunPreview::RunPreview()
    : Card({}), timeline_(new TimelineView(player_)), sentence_(wrappedLabel()),
      open_(makeButton("toWorkbench", tr("Open on the workbench"), "link",
                       [this] { Q_EMIT workbenchWanted(run_); })) {
    timeline_->setObjectName("studentTimeline");
    sentence_->setObjectName("studentSentence");
    addTool(open_);
    body().addWidget(timeline_, 100);
    body().addWidget(sentence_);
    body().addStretch(1);
    connect(&player_, &Player::changed, sentence_, [this] { showSentence(*sentence_, player_.sentence()); });
    present({}, {});
}

RunPreview::~RunPreview() {
    delete timeline_;
}

void RunPreview::present(const std::optional<Scenario>& run, const std::string& caption) {
    run_ = run.value_or(Scenario());
    auto trace =
        run ? loadDesignOf(run_, {}).and_then([&](const auto& design) { return simulate(run_, *design); })
            : fail(caption);
    setTitle(trace ? qt(shortened(caption, 84)).simplified() : tr("Failing run"));
    timeline_->setVisible(trace.has_value());
    open_->setVisible(trace.has_value());
    if (!trace) {
        showSentence(*sentence_, {{}, trace.error().message});
        return;
    }
    const auto broken =
        std::ranges::find_if(trace->events, [](const Event& each) { return !each.violations.empty(); });
    const auto playhead =
        static_cast<std::size_t>(broken - trace->events.begin()) + (broken != trace->events.end() ? 1 : 0);
    body().activate();
    player_.show(std::make_shared<const Trace>(std::move(*trace)), playhead);
}

} // namespace idemlab::ui
