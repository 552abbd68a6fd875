#pragma once

#include <random>
#include <string>
#include <vector>

namespace idemlab::testing {

/// Literals at the edges of PHP's rules.
[[nodiscard]] const std::vector<std::string>& awkwardValues();

/// Writes random PHP from a seed.
class ProgramGenerator {
public:
    explicit ProgramGenerator(unsigned seed) : random_(seed) {}

    [[nodiscard]] std::size_t below(std::size_t bound) { return random_() % bound; }
    [[nodiscard]] std::string oneOf(const std::vector<std::string>& choices) {
        return choices[below(choices.size())];
    }

    /// Replaces each <rule> in the text by something that the grammar derives from it.
    [[nodiscard]] std::string expand(std::string_view text, int depth);

private:
    std::mt19937 random_;
};

} // namespace idemlab::testing
