#include "core/payments/card.h"

namespace idemlab {

std::string cardNumber(const Request& request) {
    const Value& card = request.body["card"];
    if (card.isInt()) {
        return std::to_string(card.asInt());
    }
    return card.isString() ? card.asString() : "";
}

std::string maskCard(std::string text, std::string_view card) {
    constexpr std::size_t shortestCard = 12;
    constexpr std::size_t shown = 4;
    if (card.size() >= shortestCard) {
        for (std::size_t at = text.find(card); at != std::string::npos;
             at = text.find(card, at + card.size())) {
            text.replace(at, card.size() - shown, card.size() - shown, '*');
        }
    }
    return text;
}

} // namespace idemlab
