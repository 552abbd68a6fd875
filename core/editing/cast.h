#pragma once

#include "core/editing/retell.h"

namespace idemlab::editing {

/// An attempt's name in parts: "phone.2b" is phone, 2 and "b".
struct AttemptParts {
    std::string client;
    int number = 0;
    std::string copy;

    [[nodiscard]] static AttemptParts parse(const std::string& name);
    [[nodiscard]] std::string text() const;
};

/// Adds `by` to the numbers of the client's attempts from `first` on, in directions from `position` on.
void renumberAttempts(Directions& stage, std::size_t position, const AttemptParts& first, int by);

/// The client or intent with that name, which must exist.
[[nodiscard]] const Client& clientNamed(const Scenario& scenario, const std::string& name);
[[nodiscard]] const Intent& intentNamed(const Scenario& scenario, const std::string& name);

/// Adds a copy under a new name, such as "laptop", and gives the name.
std::string addClient(Scenario& scenario, Client client);
std::string addIntent(Scenario& scenario, Intent intent);

/// These keep directions and expectations in step.
void renameClient(Scenario& scenario, const std::string& from, const std::string& to);
void removeClient(Scenario& scenario, const std::string& name);

/// Removes the intents that no client carries and that no other intent comes after.
void removeUnusedIntents(Scenario& scenario);

/// The JSON body with one member set or, given null, removed.
[[nodiscard]] Expected<std::string> withMember(const std::string& body, const std::string& name,
                                               const Value& value);

} // namespace idemlab::editing
