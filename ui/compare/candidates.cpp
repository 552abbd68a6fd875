#include "ui/compare/candidates.h"

#include "ui/panels/outcome_panel.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

Scenario Candidate::appliedTo(Scenario scenario) const {
    scenario.design = name;
    scenario.designSource = source;
    return scenario;
}

QString verdictOf(const Summary& summary) {
    return summary.broken.empty() ? QObject::tr("✓ Nothing is broken")
                                  : QObject::tr("✗ Breaks: %1").arg(titlesOf(summary.broken));
}

std::vector<Candidate> candidatesFor(const Document& document) {
    std::vector<Candidate> candidates;
    for (const BuiltIn& builtIn : builtInDesigns()) {
        candidates.push_back({qt(builtIn.name), loadDesign(builtIn.name).value(), builtIn.name});
    }
    if (const Scenario own = document.portableScenario(); own.designSource) {
        candidates.push_back({document.designTitle(), document.design(), own.design, own.designSource});
    }
    return candidates;
}

} // namespace idemlab::ui
