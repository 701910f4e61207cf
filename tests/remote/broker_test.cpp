#include "remote/broker.h"

#include <gmock/gmock.h>

#include <atomic>

#include "remote/server.h"

namespace greenroom::remote {
namespace {

using testing::eventually;
using testing::kLongestWait;
using testing::NatsServer;

Broker connect(const std::string& url) {
    return {{.size = sizeof(gr_nats_options), .url = url.c_str()}, "test"};
}

TEST(Names, AnyTextBecomesOneToken) {
    EXPECT_EQ(escape_token("Sight_2-b"), "Sight_2-b");
    EXPECT_EQ(escape_token("a.b *>%é"), "a%2Eb%20%2A%3E%25%C3%A9");
    for (const std::string name : {"", "%", "a.b *>", "視覚\n"})
        EXPECT_EQ(unescape_token(escape_token(name)), name);
    for (const char* token : {"", "a.b", "%2", "%2e", "%41", "%ZZ", "a%"})
        EXPECT_EQ(unescape_token(token), std::nullopt) << token;
}

TEST(Broker, CarriesAMessageWithItsReplySubject) {
    const NatsServer server({.configuration = "max_payload: 2048"});
    Broker broker = connect(server.url());
    EXPECT_EQ(broker.prefix(), "greenroom.main");
    EXPECT_EQ(broker.max_payload(), 2048U);
    Subscription all = broker.subscribe("a.>");
    EXPECT_FALSE(all.next());
    EXPECT_FALSE(broker.publish("a.large", std::string(2049, 'x')));
    ASSERT_TRUE(broker.publish("a.b", std::string(2048, 'x'), "back"));

    const std::optional<Message> message = all.next(kLongestWait);
    ASSERT_TRUE(message);
    EXPECT_EQ(message->subject(), "a.b");
    EXPECT_EQ(message->reply(), "back");
    EXPECT_EQ(message->data(), std::string(2048, 'x'));
}

TEST(Broker, DropsAndCountsWhatIsPastTheLimit) {
    const NatsServer server;
    Broker broker = connect(server.url());
    Subscription few = broker.subscribe("a", PendingLimits{.messages = 2});
    for (const char* text : {"1", "2", "3", "4", "5"}) broker.publish("a", text);
    ASSERT_TRUE(eventually([&] { return few.dropped() == 3 && broker.overflows() == 1; }));
    EXPECT_EQ(few.next().value().data(), "1");
    EXPECT_EQ(few.next().value().data(), "2");
    EXPECT_FALSE(few.next());
}

TEST(Broker, ASubscriptionOutlastsARestart) {
    NatsServer server;
    Broker broker = connect(server.url());
    std::atomic<bool> has_heard = false;
    const Subscription listening = broker.subscribe("a", [&](Message) { has_heard = true; });
    server.kill();
    ASSERT_TRUE(eventually([&] { return !broker.is_connected(); }));
    EXPECT_FALSE(broker.publish("a", "lost"));

    server.restart();
    ASSERT_TRUE(eventually([&] { return broker.publish("a", "found"); }));
    EXPECT_TRUE(eventually([&] { return has_heard.load(); }));
    EXPECT_GE(broker.reconnects(), 1U);
}

}  // namespace
}  // namespace greenroom::remote
