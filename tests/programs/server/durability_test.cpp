#include "core/payments/api/form.h"
#include "tests/support/server/server_process.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

#include <fmt/format.h>

#include <atomic>
#include <random>
#include <thread>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace idemlab::live {

using namespace testing;

class DurabilityTest : public QObject {
    Q_OBJECT

    using Replies = std::multimap<std::string, ApiReply>; // by key

    static constexpr unsigned seed = 9;
    std::optional<QTemporaryDir> folder_;
    std::map<std::string, std::string> idOfKey_;
    int batches_ = 0;

    [[nodiscard]] std::unique_ptr<ServerProcess> start(const QString& design = "reference") const {
        auto server = std::make_unique<ServerProcess>(
            QStringList{"--data", folder_->path(), "--design", design, "--quiet"});
        if (server->port == 0) {
            qFatal("the server did not start: %s", server->process.readAllStandardError().constData());
        }
        return server;
    }

    /// Sends 16 new keys at once, each to every server.
    static Replies sendBatch(const std::vector<ApiClient>& servers, const std::string& batch) {
        std::vector<HttpCall> calls;
        for (int i = 0; i < 16; ++i) {
            for (const ApiClient& server : servers) {
                calls.push_back(server.chargeRequest(fmt::format("{}-{}", batch, i)));
            }
        }
        return sendByKey(calls);
    }

    static Replies sendByKey(const std::vector<HttpCall>& calls) {
        Replies replies;
        for (ApiReply& reply : sendTogether(calls)) {
            replies.emplace(calls[replies.size()].headers.front().value, std::move(reply));
        }
        return replies;
    }

    /// Kills `victim` while four threads load the servers, a random time after the first answers.
    Replies killUnderLoad(ServerProcess& victim, const std::vector<ApiClient>& servers,
                          std::mt19937& random) {
        std::atomic<bool> answered = false;
        std::atomic<bool> killed = false;
        std::vector<std::future<Replies>> loads(4);
        for (auto& load : loads) {
            load = std::async(std::launch::async, [&, name = ++batches_] {
                Replies replies;
                for (int i = 0; !killed; ++i) {
                    replies.merge(sendBatch(servers, fmt::format("{}-{}", name, i)));
                    answered = true;
                }
                return replies;
            });
        }
        std::ignore = QTest::qWaitFor([&] { return answered.load(); }, 60'000);
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 40'000));
        victim.process.kill();
        killed = true;
        victim.kill();
        Replies replies;
        std::ranges::for_each(loads, [&](auto& load) { replies.merge(load.get()); });
        return replies;
    }

    /// Retries every key. What was answered must be replayed, and the rest must now succeed.
    void verifyRetries(const ApiClient& server, const Replies& earlier) {
        server.advanceClock(31);
        std::map<std::string, ApiReply> retries;
        for (auto next = earlier.begin(); next != earlier.end();) {
            std::vector<HttpCall> calls;
            for (; next != earlier.end() && calls.size() < 64; next = earlier.upper_bound(next->first)) {
                calls.push_back(server.chargeRequest(next->first));
            }
            retries.merge(sendByKey(calls));
        }
        for (const auto& [key, first] : earlier) {
            const ApiReply& retry = retries.at(key);
            const QByteArray context =
                fmt::format("seed {}, key {}: {} then {}", seed, key, first.body, retry.body).c_str();
            QVERIFY2(retry.status == 200, context);
            QVERIFY2(first.status != 200 || (retry.replayed() && retry.body == first.body), context);
            idOfKey_[key] = retry.text("id");
        }
    }

    void verifyOneEffectPerKey(const ApiClient& server) const {
        std::multimap<std::string, std::string> effects;
        for (bool more = true; more;) {
            const Value page = server.get(fmt::format("/_idemlab/ledger?after={}", effects.size()));
            for (const auto& [position, effect] : page["effects"].asArray()) {
                effects.emplace(textOf(effect, "key"), textOf(effect, "id"));
            }
            more = page["has_more"].asBool();
        }
        QCOMPARE(server.charges(), std::ssize(idOfKey_));
        QVERIFY(std::ranges::equal(effects, idOfKey_));
    }

private Q_SLOTS:
    void init() {
        folder_.emplace();
        idOfKey_.clear();
    }

    void killedUnderLoadItReplaysWhatItSaidAndChargesEachKeyOnce() {
        std::mt19937 random(seed);
        auto server = start();
        int unrecorded = 0;
        // Twenty kills, and more until one has fallen between a charge and its reply.
        for (int kills = 0; kills < 20 || (unrecorded == 0 && kills < 200); ++kills) {
            const Replies replies = killUnderLoad(*server, {*server}, random);
            server = start();
            unrecorded += server->charges() - static_cast<int>(idOfKey_.size()) -
                          static_cast<int>(
                              std::ranges::count_if(replies, [](auto& r) { return r.second.status == 200; }));
            verifyRetries(*server, replies);
        }
        qInfo("%zu keys; %d were charged but not answered when the server died", idOfKey_.size(), unrecorded);
        QVERIFY(unrecorded > 0);
        verifyOneEffectPerKey(*server);
    }

    void twoServersOnOneFolderChargeEachKeyOnceThoughKilledInTurn() {
        std::mt19937 random(seed);
        std::array servers{start(), start()};
        for (std::size_t kills = 0; kills < 20; ++kills) {
            auto& victim = servers[kills % 2];
            const Replies replies = killUnderLoad(*victim, {*servers[0], *servers[1]}, random);
            victim = start();
            verifyRetries(*servers[random() % 2], replies);
        }
        verifyOneEffectPerKey(*servers[0]);
    }

    void twoServersWithAProcessCacheChargeTwice() {
        const std::array servers{start("process-cache"), start("process-cache")};
        for (const std::size_t i : {0, 0, 1, 1}) {
            QCOMPARE(servers[i]->charge("k").status, 200);
        }
        QCOMPARE(servers[0]->charges(), 2);
    }

    void whenTheDiskRefusesWritesItAnswers503AndExecutesNothingUnclaimed() {
#ifdef __linux__
        const auto server = start();
        const auto limitFiles = [&](rlim_t bytes) {
            const rlimit limit{bytes, RLIM_INFINITY};
            return prlimit(static_cast<pid_t>(server->process.processId()), RLIMIT_FSIZE, &limit, nullptr) ==
                   0;
        };
        Replies replies = sendBatch({*server}, "before");
        QVERIFY(limitFiles(0));
        for (const auto& [key, reply] : sendBatch({*server}, "refused")) {
            QCOMPARE(reply.status, 503);
        }
        QCOMPARE(server->charges(), 16);
        QVERIFY(server->charge("before-0").replayed());

        // A limit that creeps up makes writes fail at every stage: the claim, the ledger and the result.
        for (rlim_t limit = 1 << 16; limit < (1 << 20); limit += 1 << 14) {
            QVERIFY(limitFiles(limit));
            replies.merge(sendBatch({*server}, std::to_string(limit)));
        }
        for (const auto& [key, reply] : replies) {
            QVERIFY2(reply.status == 200 || reply.status == 503, reply.body.c_str());
        }
        QVERIFY(std::ranges::any_of(
            replies, [&](auto& r) { return r.second.status == 503 && server->charges(r.first) == 1; }));
        QVERIFY(limitFiles(RLIM_INFINITY));
        verifyRetries(*server, replies);
        verifyOneEffectPerKey(*server);
#else
        QSKIP("this needs prlimit");
#endif
    }
};

IDEMLAB_SUITE(DurabilityTest);

} // namespace idemlab::live

#include "durability_test.moc"
