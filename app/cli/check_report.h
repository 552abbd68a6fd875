#pragma once

#include "core/search/suite.h"

namespace idemlab {

struct CheckReport {
    std::shared_ptr<const Design> design;
    DatabaseKind database = DatabaseKind::Postgres;
    PropertySet properties;
    SuiteResult result; // without cases when one scenario was searched
    bool interrupted = false;
    std::string savedAs; // the counterexample's file
};

[[nodiscard]] std::string checkText(const CheckReport& report);
[[nodiscard]] std::string checkJson(const CheckReport& report);

} // namespace idemlab
