#pragma once

#include "ui/document/player.h"
#include "ui/panels/cell_table.h"

#include <QCoreApplication>

namespace idemlab::ui {

/// What the panels say at a player's playhead, as plain data.
class Contents {
    Q_DECLARE_TR_FUNCTIONS(Contents)
public:
    explicit Contents(const Player& player) : player_(player) {}

    [[nodiscard]] TableContent clients() const;
    /// One row for each property, in the enum's order.
    [[nodiscard]] TableContent properties() const;
    [[nodiscard]] TableContent variables() const;
    /// The step's SQL and the database's reason, or else its HTTP exchange.
    [[nodiscard]] QString step() const;
    [[nodiscard]] QString log() const;

private:
    [[nodiscard]] static TableCell belief(const ClientView& client);
    [[nodiscard]] static QString statement(const Statement& statement);
    [[nodiscard]] QString exchange(const Event& event) const;

    const Player& player_;
};

} // namespace idemlab::ui
