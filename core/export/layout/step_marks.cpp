#include "core/export/layout/step_marks.h"

#include "core/export/layout/timeline.h"
#include "core/trace/sentences.h"
#include "core/values/phrase.h"

#include <algorithm>

namespace idemlab::layout {
namespace {

constexpr PillStyle plainPill{};
constexpr PillStyle goodPill{Ink::Good, Ink::GoodFill};
constexpr PillStyle warningPill{Ink::Warning, Ink::WarningFill};
constexpr PillStyle failurePill{Ink::Bad, Ink::BadFill};
constexpr PillStyle brokenPill{Ink::Paper, Ink::Bad};

/// The arrow already says what was done, so "1 row updated, uncommitted" can lose its verb and keep its end.
/// A translation stays whole.
std::string withoutVerb(std::string brief) {
    for (const std::string_view verb : {" updated", " deleted", "inserted, "}) {
        if (const std::size_t at = brief.find(verb);
            at != std::string::npos && brief.ends_with("committed")) {
            brief.erase(at, verb.size());
        }
    }
    return brief;
}

class StepMarks {
public:
    StepMarks(Pen& pen, const Trace& trace, const Event& event, const Cast& cast, const Lanes& lanes,
              const StepPlace& place)
        : pen_(pen), trace_(trace), event_(event), cast_(cast), lanes_(lanes), place_(place),
          y_(place.row * rowHeight + arrowDrop) {
        if (!cast.attempts().empty()) {
            const std::size_t client = cast.client(event.client);
            ink_ = clientInk(client);
            clientX_ = lanes.clientX[client];
            workerX_ = lanes.attemptX[cast.attempt(event.attempt)];
        }
    }

    void draw() {
        switch (event_.kind) {
        case EventKind::Send: send(); break;
        case EventKind::Arrive: arrive(); break;
        case EventKind::Drop: drop(); break;
        case EventKind::Duplicate: duplicate(); break;
        case EventKind::Crash: crash(); break;
        case EventKind::Statement:
        case EventKind::Wait: statement(); break;
        case EventKind::Memory:
        case EventKind::Sleep:
            pen_.pill(stepLabel(event_), {workerX_ + 10, y_}, Anchor::Start, plainPill);
            break;
        case EventKind::Jump: jump(); break;
        case EventKind::Sweep:
        case EventKind::StoreHealth: store(); break;
        case EventKind::Note: note(); break;
        }
        if (!place_.outsideView) {
            markTrouble();
        }
    }

private:
    void beside(std::string_view text, double x, Ink ink, Font font) {
        pen_.label(text, {x, y_ + 4}, Anchor::Start, ink, font, place_.paper);
    }

    void send() {
        if (place_.outsideView) {
            pen_.arrow(clientX_, workerX_ - 30, y_, ink_);
            pen_.pill("?", {workerX_, y_}, Anchor::Middle, plainPill);
        } else {
            pen_.add(Line{{{clientX_, y_}, {workerX_ - wireOffset + 0.75, y_}}, ink_, 1.5});
        }
        pen_.add(Box{{clientX_ - 3.5, y_ - 3.5}, 7, 7, 3.5, ink_});
        const bool byItself = !trace_.live && !event_.direction && !event_.attempt.ends_with(".1");
        pen_.label(byItself ? translate("Label", "%1 · retries by itself").arg(stepLabel(event_))
                            : stepLabel(event_),
                   {clientX_ + 9, y_ - 6}, Anchor::Start, Ink::Text, Font::Plain, place_.paper);
    }

    /// A provider in the same database answers a call that was drawn as an INSERT.
    [[nodiscard]] bool followsStatement() const {
        return std::ranges::any_of(event_.causes, [&](std::size_t cause) {
            const Event& earlier = trace_.events[cause];
            return earlier.attempt == event_.attempt && earlier.statement &&
                   earlier.message == Message::ProviderCall;
        });
    }

    /// Where a message other than a request starts and ends.
    [[nodiscard]] std::pair<double, double> ends() const {
        switch (event_.message.value_or(Message::Reply)) {
        case Message::ProviderCall: return {workerX_ + 5, lanes_.providerX - 2};
        case Message::ProviderReply:
            return {followsStatement() ? lanes_.databaseX : lanes_.providerX, workerX_ + 6};
        default: return {workerX_, clientX_ + 2};
        }
    }

    void arrive() {
        if (event_.message == Message::Request) {
            pen_.arrow(workerX_ - wireOffset - 0.75, workerX_ - 5, y_, ink_);
            const Phrase starts = event_.process > 0 ? translate("Label", "%1 starts on process %2")
                                                     : translate("Label", "%1 starts");
            beside(starts.arg(event_.attempt, event_.process), workerX_ + 12, Ink::Muted, Font::Small);
            return;
        }
        const auto [from, to] = ends();
        pen_.arrow(from, to, y_, event_.ignored ? Ink::Muted : ink_, to < from);
        if (event_.message == Message::Reply) {
            pen_.label(stepLabel(event_), {to + 14, y_ - 6}, Anchor::Start, Ink::Text, Font::Plain,
                       place_.paper);
        } else {
            pen_.label(stepLabel(event_), {(farthestWorker() + std::max(from, to)) / 2, y_ - 6},
                       Anchor::Middle, Ink::Text, Font::Plain, place_.paper);
        }
        if (event_.message == Message::ProviderCall) {
            providerResult();
        } else if (event_.ignored) {
            const double labelEnd =
                to + 14 + pen_.fit(stepLabel(event_), {}, Anchor::Start, Font::Plain, lanes_.width).width;
            beside(translate("Label", "nobody is waiting").text(), std::max(from, labelEnd) + 10, Ink::Muted,
                   Font::Small);
        } else if (event_.belief) {
            belief();
        }
    }

    /// Labels sit to the right of all workers, where nothing crosses them.
    [[nodiscard]] double farthestWorker() const {
        const Lane& last = lanes_.all[lanes_.all.size() - std::min<std::size_t>(3, lanes_.all.size())];
        return std::max(workerX_, last.x);
    }

    void belief() {
        const Belief belief = *event_.belief;
        const PillStyle style = belief == Belief::Done     ? goodPill
                                : belief == Belief::Failed ? failurePill
                                                           : plainPill;
        pen_.add(Box{{clientX_ - 20, y_ - 9}, 18, 18, 9, style.fill});
        Text mark = pen_.fit(belief == Belief::Done     ? "✓"
                             : belief == Belief::Failed ? "✗"
                                                        : "?",
                             {}, Anchor::Middle, Font::Strong, 18);
        mark.centre = {clientX_ - 11, y_ + 4};
        mark.ink = style.text;
        pen_.add(std::move(mark));
    }

    void providerResult() {
        const Position at{lanes_.providerX + 6, y_};
        if (!event_.effects.empty()) {
            const std::string id = shortened(idLabel(event_.effects.front().effect.id), 9);
            pen_.pill(place_.breaksProperty ? "✗ " + id : id, at, Anchor::Start,
                      place_.breaksProperty ? brokenPill : goodPill);
        } else if (event_.response && !event_.response->succeeded()) {
            pen_.pill(std::to_string(event_.response->status), at, Anchor::Start, warningPill);
        } else if (event_.response && !event_.lookup && event_.providerKey) {
            pen_.pill(translate("Label", "seen", "the provider knows this key").text(), at, Anchor::Start,
                      plainPill);
        }
    }

    void drop() {
        if (event_.message == Message::Request) {
            pen_.cross({workerX_ - wireOffset, y_}, 5);
            beside(translate("Label", "request lost").text(), workerX_ - wireOffset + 12, Ink::Bad,
                   Font::Strong);
            return;
        }
        const auto [from, to] = ends();
        const double lostAt = from + (to - from) * 0.72;
        pen_.add(Line{{{from, y_}, {lostAt, y_}}, ink_, 1.5, to < from});
        pen_.label(stepLabel(event_), {lostAt + (to < from ? 10 : -10), y_ - 6},
                   to < from ? Anchor::Start : Anchor::End, Ink::Bad, Font::Plain, place_.paper);
        pen_.cross({lostAt, y_}, 5);
    }

    void duplicate() {
        double x = workerX_;
        if (event_.message == Message::Request) {
            const double copyX = lanes_.attemptX[cast_.attempt(event_.text)];
            pen_.add(Line{{{workerX_ - wireOffset, y_}, {copyX - wireOffset, y_}}, ink_, 1.5});
            x = std::max(x, copyX) - wireOffset;
        }
        pen_.pill(stepLabel(event_), {x + 10, y_}, Anchor::Start, warningPill);
    }

    void crash() {
        pen_.cross({workerX_, y_}, 7);
        beside(translate("Label", "%1 crashes").arg(event_.attempt), workerX_ + 15, Ink::Bad, Font::Strong);
    }

    void statement() {
        pen_.arrow(workerX_ + 6, lanes_.databaseX - 2, y_, ink_);
        pen_.label(stepLabel(event_), {lanes_.databaseX - 12, y_ - 6}, Anchor::End, Ink::Text, Font::Plain,
                   place_.paper);
        if (!event_.statement) {
            return;
        }
        const Statement& statement = *event_.statement;
        const Position at{lanes_.databaseX + 8, y_};
        if (statement.failure) {
            pen_.pill("✗ " + statement.failure->code + " " + statement.failure->message, at, Anchor::Start,
                      failurePill);
        } else if (!statement.waitsFor.empty()) {
            const std::size_t others = statement.waitsFor.size() - 1;
            pen_.pill(translate("Label", "waits for %1").arg(statement.waitsFor.front()) +
                          (others > 0 ? " +" + std::to_string(others) : ""),
                      at, Anchor::Start, warningPill);
        } else if (!statement.deadlockVictims.empty()) {
            pen_.pill(translate("Label", "deadlock: %1 loses").arg(statement.deadlockVictims.front()), at,
                      Anchor::Start, warningPill);
        } else if (!event_.effects.empty()) {
            pen_.pill(event_.effects.front().effect.id, at, Anchor::Start,
                      place_.breaksProperty ? brokenPill : goodPill);
        } else if (!statement.brief.empty()) {
            pen_.pill(withoutVerb(statement.brief), at, Anchor::Start, plainPill);
        }
    }

    void jump() {
        const double middle = y_ - 5;
        pen_.add(Box{{30, middle - 5}, lanes_.width - 30, 10, 0, place_.paper});
        for (const double offset : {-5.0, 5.0}) {
            Line tear{.ink = Ink::Muted};
            for (int tooth = 0; 34 + tooth * 8 < lanes_.width - 6; ++tooth) {
                tear.points.push_back({34.0 + tooth * 8, middle + offset + (tooth % 2 == 0 ? -2 : 2)});
            }
            pen_.add(std::move(tear));
        }
        pen_.pill(stepLabel(event_), {lanes_.width / 2, middle}, Anchor::Middle, {Ink::Text, Ink::Pill});
    }

    void store() {
        const bool trouble = event_.kind == EventKind::StoreHealth && event_.text != nameOf(StoreHealth::Up);
        pen_.pill(stepLabel(event_), {lanes_.databaseX, y_ - 2}, Anchor::Middle,
                  trouble ? failurePill : plainPill);
    }

    void note() {
        pen_.label(event_.text, {lanes_.width / 2, y_}, Anchor::Middle, Ink::Muted, Font::Plain,
                   place_.paper);
    }

    /// Colour alone must not carry these, so each has a sign at the edge of the row.
    void markTrouble() {
        const bool hasPill = !event_.effects.empty();
        const bool hasFailed = event_.statement && event_.statement->failure;
        if (place_.breaksProperty && !hasPill) {
            pen_.pill("✗", {lanes_.width - 4, y_ - 5}, Anchor::End, brokenPill);
        } else if (!hasFailed && std::ranges::any_of(event_.logs, [](const LogLine& log) {
                       return log.level != LogLevel::Info;
                   })) {
            pen_.pill("!", {lanes_.width - 4, y_ - 5}, Anchor::End, warningPill);
        }
    }

    Pen& pen_;
    const Trace& trace_;
    const Event& event_;
    const Cast& cast_;
    const Lanes& lanes_;
    const StepPlace& place_;
    double y_;
    double clientX_ = 0;
    double workerX_ = 0;
    Ink ink_ = Ink::Text;
};

} // namespace

void drawStep(Pen& pen, const Trace& trace, std::size_t step, const Cast& cast, const Lanes& lanes,
              const StepPlace& place) {
    StepMarks(pen, trace, trace.events[step], cast, lanes, place).draw();
}

} // namespace idemlab::layout
