#include "tests/programs/php/php_worker.h"

#include "core/php/php_app.h"
#include "core/sim/library.h"
#include "core/values/json.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

ExportedApp::ExportedApp(std::string_view nameOrPath) : design(loadDesign(nameOrPath).value()) {
    if (const auto exported = exportPhpApp(*design, pathFromText(path().toStdString()), Existing::Keep);
        !exported) {
        throw std::runtime_error(exported.error().describe());
    }
}

Response CountingProvider::execute(const std::string& key, int status) {
    if (results.contains(key)) {
        return results.at(key);
    }
    const Response result{status, writeJson(Array{{"id", "ch_" + std::to_string(++charges)}})};
    if (!key.empty() && status != 400) {
        results.emplace(key, result);
    }
    return result;
}

PhpWorker::PhpWorker(const ExportedApp& app, const QStringList& variables)
    : process_({"php", sourcePath("tests/programs/php/worker.php").c_str(), app.path()}, variables) {
    process_.awaitLine("ready");
}

void PhpWorker::write(const Value& message) {
    process_.writeLine(QByteArray::fromStdString(writeJson(message)));
}

void PhpWorker::send(const Attempt& attempt) {
    write(Array{{"key", attempt.key ? Value(*attempt.key) : Value()},
                {"body", attempt.body},
                {"account", attempt.account},
                {"now", attempt.now}});
}

Value PhpWorker::next() {
    const std::string line = process_.readLine().toStdString();
    const auto message = parseJson(line);
    if (!message) {
        qWarning("PHP wrote: %s", line.c_str());
    }
    return message.value();
}

void PhpWorker::reply(const std::optional<Response>& response) {
    write(response ? Value(Array{{"status", response->status}, {"body", response->body}}) : Value());
}

Value PhpWorker::answer(const Attempt& attempt, CountingProvider& provider) {
    send(attempt);
    Value message = next();
    for (; message["execute"].isString(); message = next()) {
        reply(provider.execute(message["execute"].asString()));
    }
    return message;
}

std::int64_t PhpWorker::sweep(std::int64_t now) {
    write(Array{{"now", now}});
    return next()["swept"].asInt();
}

} // namespace idemlab::testing
