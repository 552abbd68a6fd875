#pragma once

#include "core/search/search.h"
#include "ui/document/document.h"

namespace idemlab::ui {

struct SearchChoices {
    Bounds bounds;
    bool wholeSuite = false;
    bool operator==(const SearchChoices&) const = default;
};

/// All that a search depends on. The staging is left out, so staging a fault asks nothing new.
struct Question {
    Scenario cast;
    std::shared_ptr<const Design> design;
    SearchChoices choices;
    bool operator==(const Question&) const = default;

    /// Nothing while the design has an error, or the trace is read-only.
    [[nodiscard]] static std::optional<Question> about(const Document& document,
                                                       const SearchChoices& choices);
    [[nodiscard]] Expected<SearchResult> answer(SearchOptions options) const;
};

/// Asks for new choices, and calls `chosen` unless the user cancels.
void askForChoices(QWidget* parent, const SearchChoices& current,
                   std::function<void(const SearchChoices&)> chosen);

} // namespace idemlab::ui
