#pragma once

#include "core/payments/request.h"

namespace idemlab::live {

/// The card numbers of one request, and what stands for them outside it. A design works with the real
/// numbers; whatever it stores holds aliases, which a request with the same card reads back as numbers.
class CardAliases {
public:
    CardAliases() = default;
    explicit CardAliases(const Request& request);

    [[nodiscard]] bool empty() const { return aliases_.empty(); }

    [[nodiscard]] std::string conceal(std::string text) const;
    [[nodiscard]] std::string reveal(std::string text) const;
    /// For people to read: this request's numbers, and any other that looks like a card's, are starred out.
    [[nodiscard]] std::string mask(std::string text) const;

private:
    struct Alias {
        std::string secret;
        std::string stored;
        std::string shown;
    };

    std::vector<Alias> aliases_; // longest secret first
};

} // namespace idemlab::live
