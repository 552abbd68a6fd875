#pragma once

#include "ui/document/player.h"
#include "ui/theme/widgets.h"

namespace idemlab::ui {

/// How many effects, of all kinds.
[[nodiscard]] std::int64_t totalOf(const std::map<Operation, Tally>& tallies);

/// As the panel of properties names them, such as "One effect, Same reply".
[[nodiscard]] QString titlesOf(PropertySet properties);

/// What was intended beside what was performed, as counts and amounts.
class OutcomePanel : public Card {
    Q_OBJECT
public:
    explicit OutcomePanel(Player& player, int textPixels = 13);

private:
    struct Figure {
        QLabel* heading = nullptr;
        QLabel* count = nullptr;
        QLabel* amount = nullptr;
    };

    void refresh();

    Player& player_;
    Figure intended_;
    Figure performed_;
    QLabel* alarm_;
};

} // namespace idemlab::ui
