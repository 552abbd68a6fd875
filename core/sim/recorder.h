#pragma once

#include "core/sim/transition.h"
#include "core/trace/trace.h"

#include <unordered_map>

namespace idemlab {

/// Takes steps in a world and writes them down. It holds the history that the world does not.
class Recorder {
public:
    Recorder(const Cast& cast, World& world, std::string title);

    StepOutcome take(const Action& action);
    void note(std::string text, const std::string& attempt = {}, const std::vector<Finding>& findings = {});
    /// Marks the events that follow as coming from this direction, or from the play-out.
    void follow(std::optional<std::size_t> direction) { direction_ = direction; }

    [[nodiscard]] const Trace& trace() const { return trace_; }
    [[nodiscard]] Trace release() { return std::move(trace_); }
    [[nodiscard]] std::vector<std::string> namesOf(const std::vector<SessionId>& sessions) const;
    [[nodiscard]] std::optional<SessionId> sessionOf(const std::string& attempt) const;

private:
    /// Steps are linked through topics, such as an attempt, a record's key or a process's memory.
    void dependOn(Event& event, const std::string& topic) const;
    void influence(const std::string& topic) { lastOn_[topic] = trace_.events.size(); }
    void linkToParties(Event& event);
    void linkToRecords(Event& event, const StepRecord& record);
    void addRows(Event& event, const DatabaseReport& report);
    void append(Event event, const std::vector<Finding>& findings);

    const Cast& cast_;
    World& world_;
    Trace trace_;
    std::optional<std::size_t> direction_;
    std::vector<std::string> sessionNames_;
    std::unordered_map<std::string, SessionId> sessions_;
    std::unordered_map<std::string, std::size_t> lastOn_;
    std::unordered_map<std::int64_t, std::pair<std::optional<Row>, std::optional<Row>>>
        rows_; // committed and written
};

} // namespace idemlab
