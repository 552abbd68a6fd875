#pragma once

#include "core/design/worker.h"
#include "core/values/token.h"

#include <stdexcept>

namespace idemlab::testing {

class RecordingHost final : public Host {
public:
    std::int64_t now() override { return 1000; }
    std::string token() override { return tokenText(tokens++); }
    void log(int /*line*/, const std::string& message, const Value& context) override {
        logs.emplace_back(message, context);
    }
    void warn(int line, const std::string& message) override { warnings.emplace_back(line, message); }
    void tokenInspected() override { inspected = true; }

    std::uint32_t tokens = 0;
    bool inspected = false;
    std::vector<std::pair<std::string, Value>> logs;
    std::vector<std::pair<int, std::string>> warnings;
};

/// A design whose handle() has this body, which starts on line 2.
inline std::string designWith(std::string_view body, std::string_view rest = {}) {
    return "<?php function handle(Request $request, Store $store, Provider $provider, Memory $memory) {\n" +
           std::string(body) + "\n}\n" + std::string(rest) +
           "\nfunction schema() { return ['records' => ['columns' => ['key' => 'text', 'n' => 'int', 'note' "
           "=> 'text']]]; }";
}

inline std::shared_ptr<const Request> sampleRequest() {
    return std::make_shared<Request>(
        *makeRequest("acme", "POST", "/api/v1/charges", "k1", R"({"amount":5000})"));
}

/// One worker of a design, which a test drives by hand.
struct RunningDesign {
    explicit RunningDesign(const std::string& source)
        : design(compiled(source)), worker(*design, sampleRequest(), host) {}

    static std::shared_ptr<const Design> compiled(const std::string& source) {
        auto design = compileDesign(source, "test.php");
        if (!design) {
            throw std::runtime_error(design.error().describe());
        }
        return *design;
    }

    template <typename Kind>
    [[nodiscard]] const Kind& needs() const {
        return std::get<Kind>(worker.need());
    }
    void supply(Supplied supplied) { worker.resume(std::move(supplied), host); }
    /// The body of the answer, or why the request failed.
    [[nodiscard]] std::string outcome() const {
        return needs<Answer>().failure ? needs<Answer>().failure->describe() : needs<Answer>().response.body;
    }

    RecordingHost host;
    std::shared_ptr<const Design> design;
    Worker worker;
};

} // namespace idemlab::testing
