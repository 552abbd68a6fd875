#pragma once

#include "core/trace/trace.h"

namespace idemlab {

struct Sentence {
    std::string headline; // what happened, such as "laptop.1 charges the card again."
    std::string detail;   // why it matters; may be empty
};

/// Plain words for one step, made from its event and those that caused it.
[[nodiscard]] Sentence describeStep(const Trace& trace, std::size_t step);

/// A line for each of the few steps in its causal past that matter.
[[nodiscard]] std::vector<std::string> storyBefore(const Trace& trace, std::size_t step);
/// That story, and then the step itself.
[[nodiscard]] std::string explainStep(const Trace& trace, std::size_t step);

/// The few words on the step's arrow, such as "POST $50.00 · key 7c9e" or "SELECT … FOR UPDATE".
[[nodiscard]] std::string stepLabel(const Event& event);

/// Such as "200 ch_1", "200 ch_1 (replay)" or "409 in-progress".
[[nodiscard]] std::string responseLabel(const Response& response);
/// A long ID by its prefix and its end, such as "ch_…9f3a": the live server's IDs all start alike.
[[nodiscard]] std::string idLabel(std::string_view id);

} // namespace idemlab
