#include "core/export/layout/lanes.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace idemlab::layout {
namespace {

constexpr double gutter = 30; // for step numbers
constexpr double rightMargin = 68;
constexpr double widestStretch = 1.9;

/// Gives the first `ownLanes` actors a lane each; later ones take the lane that has been free longest.
std::vector<std::size_t> shareLanes(const std::vector<Actor>& actors, LaneKind kind, std::size_t ownLanes,
                                    std::vector<Lane>& lanes) {
    using Tenancy = std::pair<std::size_t, std::size_t>; // last step, lane
    std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>> tenancies;
    std::vector<std::size_t> laneOf;
    for (const Actor& actor : actors) {
        std::size_t lane = lanes.size();
        if (tenancies.size() >= ownLanes && tenancies.top().first < actor.first) {
            lane = tenancies.top().second;
            tenancies.pop();
        } else {
            lanes.push_back({.kind = kind});
        }
        lanes[lane].actors.push_back(actor);
        tenancies.emplace(actor.last, lane);
        laneOf.push_back(lane);
    }
    return laneOf;
}

/// The width of its header, which has room for eight letters and grows for a few more. A client's mark takes
/// two.
double roomFor(const Lane& lane) {
    std::size_t letters = 8;
    for (const Actor& actor : lane.actors) {
        letters = std::max(letters, actor.name.size() + (lane.kind == LaneKind::Client ? 2 : 0));
    }
    return lane.actors.empty() ? 96 : std::min(70 + 11 * static_cast<double>(letters - 8), 104.0);
}

/// What the arrows and labels between two lanes need.
double gapForSteps(const std::vector<Lane>& lanes, std::size_t lane) {
    switch (lanes[lane].kind) {
    case LaneKind::Client: return 70;
    case LaneKind::Worker: return lanes[lane - 1].kind == LaneKind::Worker ? 72 : 88;
    case LaneKind::Database: return 132;
    case LaneKind::Provider: return 104;
    case LaneKind::Server: return 260;
    }
    return 0;
}

double leastGapBefore(const std::vector<Lane>& lanes, std::size_t lane) {
    return lane == 0
               ? roomFor(lanes[0]) / 2 - 1
               : std::max(gapForSteps(lanes, lane), (roomFor(lanes[lane - 1]) + roomFor(lanes[lane])) / 2);
}

void spread(Lanes& lanes, double width) {
    double gaps = 0;
    for (std::size_t lane = 0; lane < lanes.all.size(); ++lane) {
        gaps += leastGapBefore(lanes.all, lane);
    }
    lanes.leastWidth = gutter + gaps + rightMargin;
    lanes.width = std::max(width, lanes.leastWidth);
    const double stretch = std::min((lanes.width - gutter) / (gaps + rightMargin), widestStretch);
    double x = gutter + (lanes.width - gutter - (gaps + rightMargin) * stretch) / 2;
    for (std::size_t index = 0; index < lanes.all.size(); ++index) {
        Lane& lane = lanes.all[index];
        x += leastGapBefore(lanes.all, index) * stretch;
        lane.x = std::floor(x) + 0.5; // so that a thin line covers whole pixels
        lane.room = roomFor(lane) * stretch - 4;
    }
}

std::vector<double> positionsOf(const std::vector<std::size_t>& laneOf, const std::vector<Lane>& lanes) {
    std::vector<double> positions;
    positions.reserve(laneOf.size());
    for (const std::size_t lane : laneOf) {
        positions.push_back(lanes[lane].x);
    }
    return positions;
}

} // namespace

Lanes placeLanes(const Cast& cast, double width) {
    Lanes lanes;
    const auto clientLanes = shareLanes(cast.clients(), LaneKind::Client, 4, lanes.all);
    const auto attemptLanes = shareLanes(cast.attempts(), LaneKind::Worker, 3, lanes.all);
    lanes.all.push_back({.kind = LaneKind::Database});
    lanes.all.push_back({.kind = LaneKind::Provider});
    spread(lanes, width);
    lanes.clientX = positionsOf(clientLanes, lanes.all);
    lanes.attemptX = positionsOf(attemptLanes, lanes.all);
    lanes.databaseX = lanes.all[lanes.all.size() - 2].x;
    lanes.providerX = lanes.all.back().x;
    return lanes;
}

Lanes placeLanesSeenBy(const Cast& cast, const std::string& client, double width) {
    Lanes lanes;
    lanes.all = {{.kind = LaneKind::Client, .actors = {{client, cast.client(client)}}},
                 {.kind = LaneKind::Server}};
    spread(lanes, width);
    lanes.clientX.assign(cast.clients().size(), lanes.all.front().x);
    lanes.attemptX.assign(cast.attempts().size(), lanes.all.back().x);
    return lanes;
}

} // namespace idemlab::layout
