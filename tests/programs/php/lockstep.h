#pragma once

#include "core/database/database.h"
#include "core/design/worker.h"
#include "tests/programs/php/php_worker.h"

namespace idemlab::testing {

/// Runs one design twice over: in the interpreter on the model of a database, and in PHP on the real one.
class Lockstep final : Host {
public:
    Lockstep(const ExportedApp& app, DatabaseKind kind, QStringList database);

    /// Both sides must agree on each call to the provider, on the answer and on the log. With a
    /// `providerStatus` of 0, the charge is made and its reply is lost.
    void request(const Attempt& attempt, int providerStatus = 200);
    void sweep(std::int64_t time);
    void compareRows();

private:
    std::int64_t now() override { return now_; }
    std::string token() override;
    void log(int line, const std::string& message, const Value& context) override;
    void warn(int line, const std::string& message) override;

    Supplied meet(const Need& need, int providerStatus);

    const Design& design_;
    DatabaseKind kind_;
    QStringList variables_;
    PhpWorker php_;
    Database model_;
    CountingProvider provider_;
    std::map<std::string, Value> memory_;
    std::map<std::string, std::string> phpKeys_; // PHP's provider key for each of ours
    Array logs_;
    std::int64_t now_ = 0;
    std::uint32_t tokens_ = 0;
};

} // namespace idemlab::testing
