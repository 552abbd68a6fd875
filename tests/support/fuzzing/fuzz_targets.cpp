#include "tests/support/fuzzing/fuzz_targets.h"

#include "core/database/database.h"
#include "core/design/worker.h"
#include "core/payments/api/form.h"
#include "core/payments/api/headers.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/json.h"
#include "core/values/token.h"

#include <stdexcept>

namespace idemlab::testing {
namespace {

void promise(bool kept, const char* what) {
    if (!kept) {
        throw std::logic_error(what);
    }
}

class QuietHost final : public Host {
public:
    std::int64_t now() override { return 1000; }
    std::string token() override { return tokenText(tokens_++); }
    void log(int /*line*/, const std::string& /*message*/, const Value& context) override {
        std::ignore = writeJson(context);
    }
    void warn(int /*line*/, const std::string& /*message*/) override {}

private:
    std::uint32_t tokens_ = 0;
};

/// Two requests with one key, of which the first loses the provider's reply.
std::vector<Answer> answersOf(const Design& design, bool forgets) {
    static const auto request = std::make_shared<const Request>(
        *makeRequest("acme", "POST", "/api/v1/charges", "k1", R"({"amount":5000})"));
    QuietHost host;
    Database database(DatabaseKind::Postgres, design.schema);
    Value remembered;
    std::vector<Answer> answers;
    for (const Supplied& result :
         {Supplied(ProviderTimeout{}), Supplied(Response{200, R"({"id":"ch_1"})"})}) {
        Worker worker(design, request, host);
        while (!std::holds_alternative<Answer>(worker.need())) {
            if (forgets) {
                std::ignore = worker.variables();
                worker.forgetDeadValues();
                StateWalker walker;
                worker.walk(walker);
            }
            Supplied supplied = std::holds_alternative<MemoryGet>(worker.need()) ? remembered : Value();
            if (const auto* operation = std::get_if<StoreOperation>(&worker.need())) {
                supplied = database.execute(SessionId{1}, *operation).value();
            } else if (const auto* set = std::get_if<MemorySet>(&worker.need())) {
                remembered = set->value;
            } else if (std::holds_alternative<ProviderExecute>(worker.need())) {
                supplied = result;
            }
            worker.resume(std::move(supplied), host);
        }
        database.disconnect(SessionId{1});
        answers.push_back(std::get<Answer>(worker.need()));
        if (const auto& failure = answers.back().failure;
            failure && !failure->message.starts_with("uncaught")) {
            return {}; // where a cap strikes may depend on what was forgotten
        }
    }
    return answers;
}

} // namespace

void fuzzDesign(std::string_view input) {
    const auto design = compileDesign(std::string(input), "fuzz.php");
    if (!design) {
        return promise(design.error().file == "fuzz.php" && !design.error().message.empty(),
                       "an error names its file and cause");
    }
    const std::vector<Answer> plain = answersOf(**design, false);
    const std::vector<Answer> forgetful = plain.empty() ? plain : answersOf(**design, true);
    promise(std::ranges::equal(plain, forgetful, {}, &Answer::response, &Answer::response),
            "forgetting dead values changes no answer");
}

void fuzzScenario(std::string_view input) {
    const auto scenario = decodeText(input, "fuzz.toml").and_then([](const std::string& text) {
        return parseScenario(text, "fuzz.toml");
    });
    if (!scenario) {
        return promise(scenario.error().file == "fuzz.toml", "an error names its file");
    }
    promise(parseScenario(writeScenario(*scenario), "fuzz.toml") == scenario,
            "a saved scenario reads back the same");
    // The design that it names could be any file, so it is played on a built-in one.
    static const auto design = loadDesign("reference").value();
    std::ignore = simulate(*scenario, *design);
}

void fuzzKey(std::string_view input) {
    const auto key = live::parseKey(input);
    promise(!key || (!key->empty() && key->size() <= 4 * live::maxKeyLength),
            "a key has 1 to 255 characters");
    promise(!key || key->starts_with('"') || live::parseKey(*key) == key, "both spellings are one key");
    std::ignore = live::accountOf(input);
}

void fuzzForm(std::string_view input) {
    const auto request = live::makeFormRequest("acme", "POST", "/v1/charges", "k1", std::string(input));
    promise(!request || canonicalJson(request->canonicalBody) == request->canonicalBody,
            "a form's canonical body is canonical JSON");
}

} // namespace idemlab::testing
