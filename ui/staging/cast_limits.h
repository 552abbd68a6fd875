#pragma once

#include <set>
#include <string>

namespace idemlab::ui {

/// What the form of clients offers. By default that is everything; a lesson narrows it to its task.
struct CastLimits {
    /// These clients stay, and offer only the three groups of fields below. Any other offers all.
    std::set<std::string> given;
    bool keys = true;
    bool retries = true;
    bool requests = true;

    bool newcomers = true;
    bool provider = true;
    bool scenario = true; // its title and its processes

    [[nodiscard]] bool offersAnything() const {
        return keys || retries || requests || newcomers || provider || scenario;
    }
};

} // namespace idemlab::ui
