#pragma once

#include "core/export/layout/cast.h"

namespace idemlab::layout {

enum class LaneKind { Client, Worker, Database, Provider, Server };

struct Lane {
    LaneKind kind = LaneKind::Client;
    double x = 0;
    double room = 0;           // how wide its header may be
    std::vector<Actor> actors; // in turn: in a crowded run, a lane passes on once its actor is done
};

/// Where everyone stands, from left to right.
struct Lanes {
    std::vector<Lane> all;
    std::vector<double> clientX;  // by position in the cast
    std::vector<double> attemptX; // likewise
    double databaseX = 0;
    double providerX = 0;
    double width = 0;
    double leastWidth = 0;
};

/// Spreads the lanes over `width`, or over the least that they need.
[[nodiscard]] Lanes placeLanes(const Cast& cast, double width);

/// One client, and the server as the closed box that it is to that client.
[[nodiscard]] Lanes placeLanesSeenBy(const Cast& cast, const std::string& client, double width);

} // namespace idemlab::layout
