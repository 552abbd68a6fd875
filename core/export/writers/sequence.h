#pragma once

#include "core/export/writers/excerpt.h"

namespace idemlab::writers {

/// A run as a sequence diagram for a program that does its own layout.
struct Sequence {
    enum class Role { Client, Worker, Database, Provider };

    struct Participant {
        std::string id; // safe to write as it is
        std::string name;
        Role role = Role::Client;
    };

    enum class Stroke { Call, Answer, Lost, LostAnswer, Note, Alarm };

    /// An arrow, or a note that spans from one participant to another.
    struct Move {
        Stroke stroke = Stroke::Call;
        std::string from;
        std::string to;
        std::string text; // never starts with a user's text
    };

    std::vector<Participant> participants;
    std::vector<Move> moves;
};

[[nodiscard]] Sequence sequenceOf(const Excerpt& excerpt);

} // namespace idemlab::writers
