#include "core/sim/auditor.h"

#include "core/trace/sentences.h"
#include "core/trace/terms.h"

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

constexpr std::int64_t keyRetentionSeconds = std::int64_t{24} * 3600;

/// The words of `text` that could be one of the provider's IDs.
std::vector<std::string_view> idLikeWords(std::string_view text) {
    const auto isWordCharacter = [](char c) {
        return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z');
    };
    std::vector<std::string_view> words;
    for (std::size_t end = 0; end < text.size(); ++end) {
        const std::size_t start = end;
        while (end < text.size() && isWordCharacter(text[end])) {
            ++end;
        }
        if (const std::string_view word = text.substr(start, end - start);
            word.find('_') != std::string_view::npos) {
            words.push_back(word);
        }
    }
    return words;
}

} // namespace

bool Auditor::judges(Property property) const {
    return cast_.judged.contains(property) && !summary_.broken.contains(property);
}

void Auditor::report(Finding finding) {
    if (judges(finding.property)) {
        summary_.broken.add(finding.property);
        findings_.push_back(std::move(finding));
    }
}

// A refused request frees its key, so a client that was told "key reused" can be overtaken through no
// fault of the design.
bool Auditor::mayBeWrongAboutFailure(std::size_t client) const {
    const auto& scope = cast_.clients[client].scope;
    return scope && summary_.scopes[*scope].refusedAsInvalid;
}

void Auditor::idIssued(std::size_t intent) {
    if (cast_.judged.contains(Property::OwnReply)) {
        summary_.ownerOfId.push_back(intent);
    }
}

void Auditor::providerAnswered(std::size_t client, std::size_t resultOf, const Response& response) {
    const CastClient& caller = cast_.clients[client];
    if (resultOf == caller.intent && cast_.judged.contains(Property::Progress)) {
        summary_.intents[caller.intent].gotOwnResult = true;
    }
    if (response.status == 400 && caller.scope) {
        summary_.scopes[*caller.scope].refusedAsInvalid = true;
    }
}

void Auditor::judgeRepeat(const CastClient& client, const Effect& effect, std::int64_t now) {
    if (summary_.intents[client.intent].hadEffect) {
        report({Property::Once,
                translate("Auditor", "'%1' was meant to happen once, and %2 is a second %3.")
                    .arg(intentName(client.intent), effect.id, termFor(effect.operation)),
                client.intent});
    }
    if (!client.scope || cast_.scopes[*client.scope].intents.size() == 1) {
        return;
    }
    AuditSummary::ScopeRecord& scope = summary_.scopes[*client.scope];
    if (scope.lastEffectTime && now - *scope.lastEffectTime < keyRetentionSeconds) {
        report({Property::Once,
                translate("Auditor", "The key %1 has now caused two effects within 24 hours.")
                    .arg(shortened(cast_.scopes[*client.scope].key, 12)),
                scope.lastEffectIntent});
    }
    scope.lastEffectTime = now;
    scope.lastEffectIntent = client.intent;
}

void Auditor::effectHappened(std::size_t client, const Effect& effect, std::int64_t now) {
    const CastClient& cause = cast_.clients[client];
    if (cast_.judged.contains(Property::Once) && !isIdempotentByNature(effect.operation)) {
        judgeRepeat(cause, effect, now);
    }
    summary_.intents[cause.intent].hadEffect = true;
    for (auto older = cast_.intents[cause.intent].older;
         older && !std::exchange(summary_.intents[*older].newerHadEffect, true);) {
        older = cast_.intents[*older].older;
    }

    for (const std::size_t believer : summary_.believeFailed) {
        if (cast_.clients[believer].intent == cause.intent && !mayBeWrongAboutFailure(believer)) {
            report({.property = Property::Truthful,
                    .reason =
                        translate("Auditor", "A client believes that '%1' failed, and now it has happened.")
                            .arg(intentName(cause.intent)),
                    .client = believer});
        }
    }
    if (effect.operation == Operation::SetBalance && summary_.intents[cause.intent].newerHadEffect &&
        judges(Property::LatestWins)) {
        judgeOverwrite(cause, effect);
    }
}

void Auditor::judgeOverwrite(const CastClient& client, const Effect& effect) {
    std::vector<std::size_t> newer = cast_.intents[client.intent].newer;
    for (std::size_t next = 0; next < newer.size(); ++next) {
        const CastIntent& intent = cast_.intents[newer[next]];
        if (summary_.intents[newer[next]].hadEffect && intent.request.account == effect.account &&
            intent.request.path == client.request->path) {
            report({Property::LatestWins,
                    translate("Auditor", "'%1' overwrites '%2', which is newer.")
                        .arg(intentName(client.intent), intent.name),
                    newer[next]});
            return;
        }
        std::ranges::copy(intent.newer, std::back_inserter(newer));
    }
}

void Auditor::judgeOwnReply(const CastClient& client, const Response& answer) {
    // A read lists other results, and a refund names its charge: neither passes one off as its own.
    if (cast_.intents[client.intent].operation == Operation::Read) {
        return;
    }
    const auto mentioned = idLikeWords(client.request->canonicalBody);
    for (const std::string_view word : idLikeWords(answer.body)) {
        const std::size_t split = word.rfind('_');
        const std::int64_t number = parseInteger(word.substr(split + 1)).value_or(0);
        if (number < 1 || number > std::ssize(summary_.ownerOfId) ||
            std::ranges::count(mentioned, word) > 0) {
            continue;
        }
        const std::size_t owner = summary_.ownerOfId[number - 1];
        if (owner != client.intent &&
            word.substr(0, split).ends_with(idPrefix(cast_.intents[owner].operation))) {
            report({Property::OwnReply,
                    translate("Auditor", "The answer to '%1' carries %2, the result of '%3'.")
                        .arg(intentName(client.intent), word, intentName(owner)),
                    owner});
        }
    }
}

void Auditor::answerSent(std::size_t client, const Response& answer) {
    const CastClient& receiver = cast_.clients[client];
    if (judges(Property::OwnReply)) {
        judgeOwnReply(receiver, answer);
    }
    if (!judges(Property::SameReply) || !isSettled(answer)) {
        return;
    }
    auto& first = summary_.intents[receiver.intent].firstAnswer;
    const Response plain{answer.status, answer.body};
    if (!first) {
        first = plain;
    } else if (*first != plain) {
        const std::string before = responseLabel(*first);
        const std::string after = responseLabel(plain);
        report({.property = Property::SameReply,
                .reason = translate("Auditor", "'%1' was answered with %2 before, and now with %3.")
                              .arg(intentName(receiver.intent), before,
                                   before == after ? translate("Auditor", "different bytes") : after),
                .answerOf = receiver.intent});
    }
}

void Auditor::beliefChanged(std::size_t client, Belief from, Belief to) {
    const CastClient& believer = cast_.clients[client];
    if (!judges(Property::Truthful) || cast_.intents[believer.intent].operation == Operation::Read) {
        return;
    }
    std::vector<std::size_t>& failed = summary_.believeFailed;
    const auto place = std::ranges::lower_bound(failed, client);
    if (from == Belief::Failed) {
        failed.erase(place);
    } else if (to == Belief::Failed) {
        failed.insert(place, client);
    }
    const bool happened = summary_.intents[believer.intent].hadEffect;
    if (to == Belief::Done && !happened) {
        report({Property::Truthful, translate("Auditor", "But the ledger has no effect for '%1'.")
                                        .arg(intentName(believer.intent))});
    } else if (to == Belief::Failed && happened && !mayBeWrongAboutFailure(client)) {
        report({Property::Truthful,
                translate("Auditor", "But '%1' did happen.").arg(intentName(believer.intent)),
                believer.intent});
    }
}

void Auditor::logged(std::string_view text) {
    for (const auto& [length, cards] : cast_.cardsByLength) {
        for (std::size_t at = 0; at + length <= text.size() && judges(Property::CleanLogs); ++at) {
            if (cards.contains(text.substr(at, length))) {
                report(
                    {Property::CleanLogs, translate("Auditor", "It writes a full card number to the log.")});
            }
        }
    }
}

void Auditor::runEnded(std::optional<std::size_t> undecided) {
    if (undecided) {
        report({.property = Property::Progress,
                .reason = translate("Auditor", "%1 never gets a final answer.")
                              .arg(cast_.clients[*undecided].policy.name),
                .client = undecided});
    }
    const auto gotOwnResult = [&](std::size_t intent) { return summary_.intents[intent].gotOwnResult; };
    for (std::size_t client = 0; client < cast_.clients.size() && judges(Property::Progress); ++client) {
        const CastClient& each = cast_.clients[client];
        const bool served = each.scope ? std::ranges::any_of(cast_.scopes[*each.scope].intents, gotOwnResult)
                                       : gotOwnResult(each.intent);
        if (each.request->key && !served) {
            report({.property = Property::Progress,
                    .reason = translate("Auditor", "The provider never gives '%1' a result of its own.")
                                  .arg(intentName(each.intent)),
                    .client = client});
        }
    }
}

} // namespace idemlab
