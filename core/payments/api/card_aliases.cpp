#include "core/payments/api/card_aliases.h"

#include "core/payments/api/form.h"
#include "core/payments/card.h"
#include "core/values/text.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace idemlab::live {
namespace {

using Spellings = std::set<std::string>;

// Each alias costs a pass over every stored cell. A body with more is concealed as a whole.
constexpr std::size_t maxCardsInRequest = 64;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

std::string digitsOf(std::string_view text) {
    std::string digits;
    std::ranges::copy_if(text, std::back_inserter(digits), isDigit);
    return digits;
}

bool passesLuhn(std::string_view digits) {
    int sum = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const int digit = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 1 ? 2 : 1);
        sum += digit / 10 + digit % 10;
    }
    return sum % 10 == 0;
}

// Strict, since timestamps and random keys are long numbers too.
bool looksIssued(std::string_view digits) {
    const bool usual = digits.size() == 16 && digits[0] >= '2' && digits[0] <= '6';
    const bool shorter = (digits.size() == 14 || digits.size() == 15) && digits[0] == '3';
    return (usual || shorter) && passesLuhn(digits);
}

/// The card number at the start of `text`, written plain or in the usual groups.
std::string_view cardAt(std::string_view text) {
    for (const std::string_view shape : {"0000000000000000", "000000000000000", "00000000000000",
                                         "0000 0000 0000 0000", "0000 000000 00000"}) {
        const std::string_view candidate = text.substr(0, shape.size());
        const auto fits = [](char c, char wanted) {
            return wanted == '0' ? isDigit(c) : c == ' ' || c == '-';
        };
        if (std::ranges::equal(candidate, shape, fits) &&
            (text.size() == shape.size() ||
             std::isalnum(static_cast<unsigned char>(text[shape.size()])) == 0) &&
            looksIssued(digitsOf(candidate))) {
            return candidate;
        }
    }
    return {};
}

void findCardsInText(std::string_view text, Spellings& found) {
    for (std::size_t at = 0; at + 14 <= text.size() && found.size() <= maxCardsInRequest; ++at) {
        if (isDigit(text[at]) && (at == 0 || std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0)) {
            if (const std::string_view card = cardAt(text.substr(at)); !card.empty()) {
                found.emplace(card);
            }
        }
    }
}

/// Under a name with "card" in it, any 12 to 19 digits are a card number, valid or not.
void findCards(const Value& value, bool underCard, Spellings& found) {
    if (value.isArray()) {
        for (const auto& [key, member] : value.asArray()) {
            const std::string name = lowerCase(keyText(key));
            findCardsInText(name, found);
            if (name != "amount") {
                findCards(member, underCard || name.find("card") != std::string::npos, found);
            }
        }
    } else if (value.isInt() || value.isString()) {
        const std::string text = keyText(value);
        const std::size_t digits = std::ranges::count_if(text, isDigit);
        if (underCard && digits >= 12 && digits <= 19 && found.size() <= maxCardsInRequest &&
            text.find_first_not_of("0123456789 -.") == std::string::npos) {
            found.emplace(trimmed(text));
        }
        findCardsInText(text, found);
    }
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, copied)) {
        result.append(text, copied, at - copied).append(to);
        copied = at + from.size();
    }
    return copied == 0 ? std::move(text) : std::move(result.append(text, copied));
}

} // namespace

CardAliases::CardAliases(const Request& request) {
    Spellings found;
    findCards(request.body, false, found);
    // A number written with escapes, such as 4242+4242+..., is not in the raw body as it is in the fields.
    const bool hidesInRawBody =
        found.size() > maxCardsInRequest || std::ranges::any_of(found, [&](const auto& card) {
            return request.rawBody.find(card) == std::string::npos;
        });
    if (hidesInRawBody && !request.rawBody.empty()) {
        aliases_.push_back({request.rawBody, "card-body-" + sha256(request.rawBody).substr(0, 16),
                            "(a body with a card number)"});
    }
    findCardsInText(request.path, found);
    findCardsInText(request.key.value_or(""), found);
    for (const std::string& card : Spellings(found)) {
        found.insert({digitsOf(card), replaced(card, " ", "+"), replaced(card, " ", "%20")});
    }
    for (const std::string& card : found) {
        aliases_.push_back({card, "card-" + card.substr(card.size() - 4) + "-" + sha256(card).substr(0, 12),
                            maskCard(card, card)});
    }
    std::ranges::stable_sort(aliases_, std::greater(),
                             [](const Alias& alias) { return alias.secret.size(); });
}

std::string CardAliases::conceal(std::string text) const {
    for (const Alias& alias : aliases_) {
        text = replaced(std::move(text), alias.secret, alias.stored);
    }
    return text;
}

std::string CardAliases::reveal(std::string text) const {
    for (const Alias& alias : aliases_) {
        text = replaced(std::move(text), alias.stored, alias.secret);
    }
    return text;
}

std::string CardAliases::mask(std::string text) const {
    for (const Alias& alias : aliases_) {
        text = replaced(std::move(text), alias.secret, alias.shown);
    }
    // Text that was shortened may end in most of a number.
    for (std::size_t cut = text.find("…"); !empty() && cut != std::string::npos;
         cut = text.find("…", cut + 1)) {
        for (std::size_t at = cut;
             at > 0 && std::string_view("0123456789 +%-").find(text[at - 1]) != std::string::npos; --at) {
            text[at - 1] = '*';
        }
    }
    Spellings others;
    do {
        others.clear();
        findCardsInText(text, others);
        for (const std::string& card : others) {
            text = maskCard(std::move(text), card);
        }
    } while (!others.empty());
    return text;
}

} // namespace idemlab::live
