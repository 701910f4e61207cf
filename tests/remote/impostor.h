// A client that sees all that a world and its workers say, and can say whatever it likes to them.
#pragma once

#include "remote/company.h"
#include "remote/lobby.h"

namespace greenroom::testing {

class Impostor {
public:
    explicit Impostor(const std::string& url);

    /// Skips messages until one has that in its subject. Throws if none does.
    remote::Message await_message(const std::string& part_of_subject);
    /// The subjects of all that has been said since it last looked.
    std::set<std::string> subjects_seen();

    /// Says hello until it has a verdict.
    remote::Verdict greet(const remote::Hello& hello);

    Client client;
    remote::Broker broker;
    const remote::Subjects subjects;

private:
    remote::Subscription all_;
};

}  // namespace greenroom::testing
