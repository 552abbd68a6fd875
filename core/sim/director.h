#pragma once

#include "core/sim/recorder.h"

#include <set>

namespace idemlab {

/// Turns directions, which name meanings, into the steps that they stand for in this design.
class Director {
public:
    Director(const Cast& cast, const World& world, Recorder& recorder)
        : cast_(cast), world_(world), recorder_(recorder) {}

    void follow(const stage::Send& send);
    void follow(const stage::Run& run);
    void follow(const stage::Step& step);
    void follow(const stage::Drop& drop);
    void follow(const stage::Duplicate& duplicate);
    void follow(const stage::Crash& crash);
    void follow(const stage::Jump& jump) { recorder_.take(jump); }
    void follow(const stage::Sweep& sweep) { recorder_.take(sweep); }
    void follow(const stage::Store& store) { recorder_.take(store); }

private:
    [[nodiscard]] std::optional<std::size_t> find(const std::string& attempt) const;
    [[nodiscard]] std::optional<std::size_t> findOrNote(const std::string& attempt);
    void take(const std::string& attempt, const Action& action);
    bool advance(const std::string& attempt, std::size_t position);
    [[nodiscard]] bool pollsInVain(std::size_t position, Point point) const;
    bool advanceTo(const std::string& attempt, Point point);
    std::optional<std::size_t> bringToWire(const std::string& attempt, Message message);

    const Cast& cast_;
    const World& world_;
    Recorder& recorder_;
    std::set<std::pair<std::string, Point>> reached_;
    std::set<std::pair<std::string, Message>> delivered_;
    std::map<std::pair<std::size_t, int>, int> copiesMade_;
};

/// Whether the attempt stands at the point now.
[[nodiscard]] bool isAt(const Attempt& attempt, Point point);

} // namespace idemlab
