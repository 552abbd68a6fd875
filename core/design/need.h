#pragma once

#include "core/payments/response.h"
#include "core/values/store_operation.h"

namespace idemlab {

/// $provider->execute() of the worker's own request.
struct ProviderExecute {
    std::optional<std::string> key;
    void walk(StateWalker& walker) { walker(key); }
};

struct ProviderLookup {
    std::string key;
    void walk(StateWalker& walker) { walker(key); }
};

struct MemoryGet {
    std::string name;
    void walk(StateWalker& walker) { walker(name); }
};

struct MemorySet {
    std::string name;
    Value value;
    void walk(StateWalker& walker) { walker(name, value); }
};

struct Sleep {
    std::int64_t seconds = 0;
    void walk(StateWalker& walker) { walker(seconds); }
};

/// The worker has finished. The driver rolls back any transaction that it left open.
struct Answer {
    Response response;
    std::optional<Error> failure; // the uncaught exception or the cap behind a 500
    void walk(StateWalker& walker) { walker(response); }
};

/// What a worker cannot do by itself, and so hands to its driver.
using Need =
    std::variant<StoreOperation, ProviderExecute, ProviderLookup, MemoryGet, MemorySet, Sleep, Answer>;

struct ProviderTimeout {};

/// What the driver hands back: a StoreResult to a store operation; a Response or ProviderTimeout to the
/// provider's two; the Value to MemoryGet; a null Value to MemorySet, Sleep and a lookup that found nothing.
using Supplied = std::variant<Value, StoreResult, Response, ProviderTimeout>;

} // namespace idemlab
