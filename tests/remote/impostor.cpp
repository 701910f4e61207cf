#include "remote/impostor.h"

namespace greenroom::testing {

Impostor::Impostor(const std::string& url)
    : client(url),
      broker(client.options(), "impostor"),
      subjects(broker.prefix()),
      all_(broker.subscribe("greenroom.>", remote::PendingLimits{1 << 20, 1 << 28})) {
    await("the subscription", [this] { return broker.flush(kLongestWait); });
}

remote::Message Impostor::await_message(const std::string& part_of_subject) {
    std::optional<remote::Message> message;
    await("a message on " + part_of_subject, [&] {
        while ((message = all_.next())) {
            if (message->subject().find(part_of_subject) != std::string_view::npos) return true;
        }
        return false;
    });
    return std::move(message.value());
}

std::set<std::string> Impostor::subjects_seen() {
    broker.flush(kLongestWait);
    std::set<std::string> seen;
    while (const auto message = all_.next()) seen.emplace(message->subject());
    return seen;
}

remote::Verdict Impostor::greet(const remote::Hello& hello) {
    remote::Subscription verdicts = broker.subscribe(subjects.verdict(hello.worker));
    std::optional<remote::Message> answer;
    await("a verdict", [&] {
        broker.publish(subjects.hello, write_hello(hello));
        answer = verdicts.next(std::chrono::milliseconds(100));
        return answer.has_value();
    });
    return remote::read_verdict(answer->data()).value();
}

}  // namespace greenroom::testing
