#include "tests/core/search/random_search.h"

namespace idemlab::testing {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    int below(int limit) { return static_cast<int>(random_() % limit); }
    bool oneIn(int odds) { return below(odds) == 0; }
    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

private:
    std::mt19937 random_;
};

std::string whenPending(Dice& dice) {
    const std::string takeOver =
        "if ($record['until'] > now() || $store->update('t', $id + ['owner' => $record['owner']], "
        "['owner' => $me, 'until' => now() + 30]) === 0) { return problem(409, 'in-progress'); } $ref = "
        "$record['ref'];";
    const std::string poll =
        "{ sleep(" + dice.pick({"1", "1", "16"}) +
        "); $record = $store->find('t', $id); "
        "if (isset($record['status'])) { return replay($record['status'], $record['body']); } }";
    const std::string wait =
        dice.pick({"for ($i = 0; $i < 2; $i++) ", "for ($end = now() + 2; now() < $end;) ",
                   "for ($start = now(); now() - $start < 2;) "}) +
        poll;
    return dice.pick(
        {takeOver, takeOver, takeOver, "return problem(409, 'in-progress');",
         "return problem(409, 'in-progress');", "return problem(422, 'busy');",
         "$store->delete('t', $id); return problem(409, 'in-progress');",
         "if ($me < $record['owner']) { return problem(409, 'in-progress'); } $ref = $record['ref'];",
         wait + " return problem(409, 'in-progress');", wait + takeOver, wait + takeOver,
         "while (true) " + poll});
}

std::string randomSource(Dice& dice) {
    const bool inTransaction = dice.oneIn(3);
    std::string php =
        "<?php\nfunction schema(): array { return ['t' => ['columns' => ['key' => 'text', 'hash' => 'text', "
        "'owner' => 'text', 'ref' => 'text', 'until' => 'int', 'status' => 'int', 'body' => 'text'], ";
    php +=
        dice.pick({"'unique' => ['key']", "'unique' => ['key']", "'unique' => ['key'], 'index' => ['owner']",
                   "'index' => ['key']", "'unique' => ['key'], 'expires' => 'until'"});
    php += "]]; }\nfunction handle(Request $request, Store $store, Provider $provider, Memory $memory): "
           "Response {\n";
    php += "$id = ['key' => " + dice.pick({"$request->key", "$request->account . $request->key"}) + "];\n";
    php +=
        "$ref = $me = " + dice.pick({"token()", "token()", "token()", "'fixed'", "hash('sha256', token())"}) +
        ";\n";
    const bool caches = dice.oneIn(6);
    php += caches ? "if ($memory->get('seen') !== null) { return replay(200, $memory->get('seen')); }\n" : "";
    php += inTransaction ? "$store->begin();\n" : "";
    php += "$claim = $id + ['hash' => fingerprint($request), 'owner' => $me, 'ref' => $ref, 'until' => ";
    php += dice.pick({"now() + 30", "0"}) + "];\n";
    const std::string find = "$store->" + dice.pick({"find", "findForUpdate"}) + "('t', $id)";
    php += dice.pick({"$record = $store->insertOrIgnore('t', $claim) ? null : " + find + ";\n",
                      "$record = " + find + "; if ($record === null) { $store->insert('t', $claim); }\n"});
    php += "if ($record !== null) {\n";
    php += dice.oneIn(4) ? ""
                         : "if ($record['hash'] !== fingerprint($request)) { " +
                               dice.pick({"", "", "info('reuse', $request->body); "}) +
                               "return problem(422, 'key-reused'); }\n";
    php += "if ($record['status'] !== null) { return replay($record['status'], $record['body']); }\n";
    php += whenPending(dice) + "\n}\n";
    php += "try { $result = $provider->execute($request" +
           dice.pick({"", ", $ref", ", $ref", ", $request->key", ", $me"});
    php += "); }\ncatch (ProviderTimeout) { ";
    php +=
        dice.pick({"return problem(503, 'x');", "$store->delete('t', $id); return problem(503, 'x');",
                   "return problem(400, 'x');",
                   "$result = $provider->lookup($ref); if ($result === null) { return problem(503, 'x'); }"});
    php += " }\n$store->update('t', $id" + dice.pick({"", " + ['owner' => $me]"});
    php += ", ['status' => $result->status, 'body' => $result->body]);\n";
    php += inTransaction ? "$store->commit();\n" : "";
    php += caches ? "$memory->set('seen', $result->body);\n" : "";
    return php + "return $result;\n}\n";
}

Scenario randomCast(Dice& dice) {
    Scenario scenario = blankScenario();
    scenario.database = static_cast<DatabaseKind>(dice.below(6));
    scenario.provider = {.kind = dice.oneIn(6) ? ProviderKind::SameDatabase : ProviderKind::External,
                         .keys = !dice.oneIn(6)};
    const std::string card = dice.oneIn(8) ? "4000000000000002" : "4242424242424242";
    Intent& order = scenario.intents.front();
    order.body = R"({"amount":5000,"card":")" + card + R"(","currency":"USD"})";
    if (dice.oneIn(8)) {
        order.method = "PUT";
        order.path = "/api/v1/balance";
    }
    Client& phone = scenario.clients.front();
    if (dice.oneIn(8)) {
        phone.retries = dice.below(3);
    } else if (dice.oneIn(5)) {
        phone.retryOn = {dice.pick({"no-reply", "5xx"}), dice.pick({"5xx", "409", "4xx"})};
    } else if (dice.oneIn(10)) {
        phone.key.reset();
        phone.keys = KeyPolicy::PerAttempt;
    }
    if (dice.oneIn(3)) {
        Intent other = order;
        other.name = "other";
        other.after = "order";
        other.account = dice.pick({"acme", "acme", "globex"});
        other.body = dice.pick({order.body, R"({"amount":9000,"currency":"USD"})"});
        scenario.intents.push_back(other);
        scenario.clients.push_back(
            {.name = "tablet", .intent = "other", .key = dice.pick({"7c9e6679", "k2"})});
    }
    return scenario;
}

} // namespace

RandomSearch::RandomSearch(unsigned seed) {
    Dice dice(seed);
    source = randomSource(dice);
    scenario = randomCast(dice);
    const int clients = scenario.clients.size() == 2 || dice.oneIn(2) ? 2 : 1;
    options.bounds = {clients,       clients == 1 || dice.oneIn(10) ? 2 : 1,
                      dice.below(2), dice.below(2),
                      dice.below(2), !dice.oneIn(4)};
    // With every property on, one easy flaw would hide all the others.
    options.properties = {static_cast<Property>(dice.below(5)), static_cast<Property>(dice.below(7))};
}

} // namespace idemlab::testing
