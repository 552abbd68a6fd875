#pragma once

#include "core/design/design.h"
#include "core/payments/response.h"
#include "tests/programs/php/child_process.h"

#include <QTemporaryDir>

#include <map>

namespace idemlab::testing {

/// A design, exported to a scratch folder whose name has a space and an accent.
class ExportedApp {
public:
    explicit ExportedApp(std::string_view nameOrPath);

    [[nodiscard]] QString path() const { return scratch_.filePath("café app"); }

    std::shared_ptr<const Design> design;

private:
    QTemporaryDir scratch_;
};

struct Attempt {
    std::optional<std::string> key = "k1";
    std::string body = R"({"amount":5000,"currency":"USD"})";
    std::string account = "acme";
    std::int64_t now = 1'000'000;
};

/// Counts charges, and remembers each under its key.
struct CountingProvider {
    Response execute(const std::string& key, int status = 200);

    int charges = 0;
    std::map<std::string, Response> results;
};

/// A PHP process that runs worker.php.
class PhpWorker {
public:
    PhpWorker(const ExportedApp& app, const QStringList& variables);

    void send(const Attempt& attempt);
    /// Waits until it answers, or calls the provider: then the message has the key under "execute".
    [[nodiscard]] Value next();
    /// Nothing is a timeout.
    void reply(const std::optional<Response>& response);
    /// Sends the attempt and lets it run to its answer.
    [[nodiscard]] Value answer(const Attempt& attempt, CountingProvider& provider);
    [[nodiscard]] std::int64_t sweep(std::int64_t now);

private:
    void write(const Value& message);

    ChildProcess process_;
};

} // namespace idemlab::testing
