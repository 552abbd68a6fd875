#include "ui/panels/contents.h"

#include "core/design/api.h"
#include "core/trace/terms.h"
#include "ui/theme/widgets.h"

#include <ranges>
#include <span>

namespace idemlab::ui {
namespace {

constexpr std::size_t mostClientsListed = 50;
constexpr qsizetype mostLogLines = 200;
constexpr std::size_t mostBodyCharacters = 4000;

QString requestText(const RequestSummary& request, const std::optional<std::string>& key) {
    return qt(request.method + " " + request.path + "\nAccount: " + request.account +
              (key ? "\nIdempotency-Key: " + *key : "") + "\n" + shortened(request.body, mostBodyCharacters));
}

QString responseText(const Response& response) {
    return qt("HTTP " + std::to_string(response.status) +
              (response.replayed ? "\nIdempotent-Replayed: true" : "") + "\n" +
              shortened(response.body, mostBodyCharacters));
}

} // namespace

TableCell Contents::belief(const ClientView& client) {
    const QString reply = client.lastReply ? qt(responseLabel(*client.lastReply)) : QString();
    if (client.sent == 0) {
        return {tr("has not sent yet"), Ink::Muted};
    }
    switch (client.belief) {
    case Belief::Done: return {tr("✓ done, %1").arg(reply), Ink::Good};
    case Belief::Failed: return {tr("✗ failed, %1").arg(reply), Ink::Bad};
    case Belief::Unknown: break;
    }
    return {tr("? unknown, %1").arg(client.waiting || reply.isEmpty() ? tr("waiting") : reply)};
}

TableContent Contents::clients() const {
    std::vector<std::pair<std::size_t, const ClientView*>> shown;
    const bool crowded = player_.snapshot().clients.size() > mostClientsListed;
    for (const ClientView& client : player_.snapshot().clients) {
        if (player_.seenBy() ? player_.seenBy() == client.name : !crowded || client.sent > 0) {
            shown.emplace_back(player_.cast().client(client.name), &client);
        }
    }
    std::ranges::sort(shown);
    TableContent content;
    for (const auto& [index, client] : std::span(shown).last(std::min(shown.size(), mostClientsListed))) {
        if (const Event* event = player_.currentEvent(); event != nullptr && event->client == client->name) {
            content.rowInView = static_cast<int>(content.rows.size());
        }
        content.rows.push_back(
            {{qt(layout::clientMark(index)) + " " + qt(client->name), layout::clientInk(index)},
             belief(*client)});
    }
    return content;
}

TableContent Contents::properties() const {
    TableContent content;
    for (const Property property : allOf<Property>()) {
        const auto& brokenAt = player_.snapshot().brokenAt;
        const auto broken = brokenAt.find(property);
        TableCell title{"✓ ", Ink::Text};
        TableCell state{player_.atEnd() ? tr("held in this run") : tr("so far"), Ink::Muted};
        if (player_.concealed()) {
            title.text = "? ";
            state.text = tr("hidden");
        } else if (broken != brokenAt.end()) {
            title = {"✗ ", Ink::Bad};
            state = {tr("broken at %1 · why?").arg(broken->second + 1), Ink::Bad};
        } else if (property == Property::Progress && !player_.atEnd()) {
            title.text = "… ";
            state.text = tr("judged at the end");
        }
        title.text += qt(titleOf(property));
        title.tip = state.tip = qt(meaningOf(property));
        content.rows.push_back({title, state});
    }
    return content;
}

TableContent Contents::variables() const {
    TableContent content;
    const Event* event = player_.currentEvent();
    if (event == nullptr || player_.seenBy()) {
        return content;
    }
    const auto& events = player_.trace().events;
    const auto before = std::ranges::find(event->causes | std::views::reverse, event->attempt,
                                          [&](std::size_t cause) { return events[cause].attempt; });
    for (const Variable& variable : event->variables) {
        if (std::ranges::count(php::suppliedClasses, variable.value) > 0) {
            continue;
        }
        const bool changed =
            before != event->causes.rend() && std::ranges::count(events[*before].variables, variable) == 0;
        const auto fill = changed ? std::optional(Ink::WarningFill) : std::nullopt;
        content.rows.push_back(
            {{qt(variable.name), Ink::Muted, fill}, {qt(variable.value), Ink::Text, fill}});
    }
    std::ranges::stable_partition(content.rows, [](const auto& row) { return row.front().fill.has_value(); });
    return content;
}

QString Contents::statement(const Statement& statement) {
    QStringList lines{qt(statement.sql), {}};
    if (statement.failure) {
        lines << tr("Error %1: %2.").arg(qt(statement.failure->code), qt(statement.failure->message));
    } else if (!statement.waitsFor.empty()) {
        lines << tr("Waits for a lock held by %1.").arg(joined(statement.waitsFor));
    } else if (!statement.brief.empty()) {
        lines << tr("Result: %1.").arg(qt(statement.brief));
    }
    if (!statement.deadlockVictims.empty()) {
        lines << tr("Rolled back to end a deadlock: %1.").arg(joined(statement.deadlockVictims));
    }
    return (lines << qt(statement.reason)).join('\n').trimmed();
}

QString Contents::exchange(const Event& event) const {
    const auto& attempts = player_.snapshot().attempts;
    const auto attempt = std::ranges::find(attempts, event.attempt, &AttemptView::name);
    if (attempt == attempts.end() || !attempt->request) {
        return {};
    }
    if (event.message == Message::ProviderCall || event.message == Message::ProviderReply) {
        const QString call =
            event.message == Message::ProviderReply ? tr("From the provider:")
            : event.lookup
                ? tr("Asks the provider about key %1").arg(qt(event.providerKey.value_or("")))
                : tr("To the provider:") + "\n" + requestText(*attempt->request, event.providerKey);
        return call + (event.response ? "\n\n" + responseText(*event.response) : "");
    }
    const bool answered = attempt->answer && (!player_.seenBy() || event.kind == EventKind::Arrive);
    return requestText(*attempt->request, attempt->request->key) + "\n\n" +
           (answered ? responseText(*attempt->answer) : tr("No reply yet."));
}

QString Contents::step() const {
    const Event* event = player_.currentEvent();
    if (event == nullptr || event->kind == EventKind::Note) {
        return {};
    }
    return event->statement ? statement(*event->statement) : exchange(*event);
}

QString Contents::log() const {
    QStringList lines;
    const auto& events = player_.trace().events;
    for (std::size_t step = player_.seenBy() ? 0 : player_.playhead();
         step-- > 0 && lines.size() < mostLogLines;) {
        for (const LogLine& log : events[step].logs | std::views::reverse) {
            lines.prepend(tr("%1  %2 %3, line %4: %5")
                              .arg(QString::number(step + 1), qt(events[step].attempt),
                                   qt(termFor(log.level)), QString::number(log.line),
                                   qt(shortened(log.text, 400))));
        }
    }
    return lines.join('\n');
}

} // namespace idemlab::ui
