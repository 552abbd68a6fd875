#include "tests/programs/php/lockstep.h"

#include "core/values/json.h"
#include "core/values/token.h"
#include "tests/programs/php/real_databases.h"

#include <QRegularExpression>
#include <QTest>

namespace idemlab::testing {
namespace {

constexpr SessionId onlySession{1};

/// As JSON, with each token numbered by its first appearance.
QString comparable(const Value& value) {
    static const QRegularExpression token("tok_[0-9a-f]+");
    QString text = QString::fromStdString(writeJson(value));
    for (int number = 0; text.contains(token); ++number) {
        text.replace(token.match(text).captured(), "token " + QString::number(number));
    }
    return text;
}

void require(bool holds, const Value& message) {
    if (!holds) {
        qWarning("PHP said %s", writeJson(message).c_str());
        throw std::runtime_error("PHP called the provider differently");
    }
}

} // namespace

Lockstep::Lockstep(const ExportedApp& app, DatabaseKind kind, QStringList database)
    : design_(*app.design), kind_(kind), variables_(std::move(database)), php_(app, variables_),
      model_(kind, design_.schema) {}

std::string Lockstep::token() {
    return tokenText(tokens_++);
}

void Lockstep::log(int /*line*/, const std::string& message, const Value& context) {
    logs_.append(Array{{0, message}, {1, context}});
}

void Lockstep::warn(int line, const std::string& message) {
    QFAIL(("line " + std::to_string(line) + ": " + message).c_str());
}

Supplied Lockstep::meet(const Need& need, int providerStatus) {
    if (const auto* operation = std::get_if<StoreOperation>(&need)) {
        return model_.execute(onlySession, *operation).value();
    }
    if (const auto* get = std::get_if<MemoryGet>(&need)) {
        return memory_[get->name];
    }
    if (const auto* set = std::get_if<MemorySet>(&need)) {
        memory_[set->name] = set->value;
        return Value();
    }
    const std::string key = std::get<ProviderExecute>(need).key.value_or("");
    const Value call = php_.next();
    require(call["execute"].isString() && call["execute"].asString().empty() == key.empty(), call);
    require(phpKeys_.emplace(key, call["execute"].asString()).first->second == call["execute"].asString(),
            call);
    const Response result = provider_.execute(key, providerStatus == 0 ? 200 : providerStatus);
    php_.reply(providerStatus == 0 ? std::nullopt : std::optional(result));
    return providerStatus == 0 ? Supplied(ProviderTimeout{}) : Supplied(result);
}

void Lockstep::request(const Attempt& attempt, int providerStatus) {
    now_ = attempt.now;
    logs_ = {};
    php_.send(attempt);
    const auto request = makeRequest(attempt.account, "POST", "/api/v1/charges", attempt.key, attempt.body);
    Worker worker(design_, std::make_shared<Request>(request.value()), *this);
    while (!std::holds_alternative<Answer>(worker.need())) {
        worker.resume(meet(worker.need(), providerStatus), *this);
    }
    model_.disconnect(onlySession);
    const auto& [response, failure] = std::get<Answer>(worker.need());
    if (failure) {
        logs_.append("uncaught Idemlab\\" + failure->message.substr(9, failure->message.find(':') - 9));
    }
    const Array ours{{"status", response.status},
                     {"body", response.body},
                     {"replayed", response.replayed},
                     {"logs", logs_}};
    const Value theirs = php_.next();
    QVERIFY2(theirs == Value(ours),
             (attempt.body + "\nPHP:  " + writeJson(theirs) + "\nours: " + writeJson(ours)).c_str());
}

void Lockstep::sweep(std::int64_t time) {
    QCOMPARE(php_.sweep(time), model_.sweep(time));
}

void Lockstep::compareRows() {
    for (std::size_t position = 0; const Table& table : design_.schema.tables) {
        Array ours;
        for (const Row& row : model_.committedRows(position++)) {
            Array cells;
            std::ranges::for_each(row, [&](const Value& cell) { cells.append(cell); });
            ours.append(std::move(cells));
        }
        const std::string sql = "SELECT * FROM " + quotedName(table.name, dialectOf(kind_)) + " ORDER BY 1";
        // Each row of the real table starts with its serial number.
        const QString theirs =
            QString(querySql(variables_, sql.c_str())).replace(QRegularExpression(R"(\[\d+,)"), "[");
        QCOMPARE(comparable(parseJson(theirs.toStdString()).value()), comparable(ours));
    }
}

} // namespace idemlab::testing
