#include "core/design/api.h"

#include "core/design/library/families.h"
#include "core/design/library/json.h"
#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/design/worker.h"

#include <algorithm>

namespace idemlab::php {

namespace {

using Outcome = ApiFunction::Outcome;

/// Made once for each thread, so that threads do not contend for one reference count.
const Value& responseProperty(std::size_t position) {
    thread_local const std::array<Value, 3> names{"status", "body", "replayed"};
    return names[position];
}

Value responseObject(int status, Value body, bool replayed) {
    return Object{"Response",
                  {{responseProperty(0), status},
                   {responseProperty(1), std::move(body)},
                   {responseProperty(2), replayed}}};
}

Value responseObject(Response response) {
    return responseObject(response.status, std::move(response.body), response.replayed);
}

int statusIn(const ApiCall& call) {
    const std::int64_t status = toInt(call.context, call.arguments[0]);
    if (status < 200 || status > 599) {
        throwError("ValueError", "A status must be from 200 to 599, not " + std::to_string(status));
    }
    return static_cast<int>(status);
}

template <bool replayed>
Outcome makeResponse(const ApiCall& call) {
    Value body = call.arguments[1];
    if (body.isArray()) {
        call.context.inspectAll(body);
        body = call.context.made(encodeJson(call.context, body, JsonUnescapedSlashes | JsonUnescapedUnicode));
    }
    return responseObject(statusIn(call), std::move(body), replayed);
}

Outcome makeProblem(const ApiCall& call) {
    for (const Value& text : call.arguments.subspan(1)) {
        call.context.inspectAll(text);
        call.context.spend(text.asString().size());
    }
    Response response = problem(statusIn(call), call.arguments[1].asString(), call.arguments[2].asString());
    call.context.allocate(response.body.size());
    return responseObject(std::move(response));
}

Outcome takeFingerprint(const ApiCall& call) {
    call.context.spend(10 + call.request->canonicalBody.size() / 16);
    return Value(fingerprint(*call.request));
}

/// A Request is only a handle. In a log it must show what PHP's would, card number and all.
Value withRequestsWrittenOut(const ApiCall& call, const Value& value) {
    const Array* members = membersOf(value);
    if (members == nullptr) {
        call.context.inspectTime(value);
        return value;
    }
    Array written;
    for (const auto& [key, member] : *members) {
        written.set(key, withRequestsWrittenOut(call, member));
    }
    if (isInstance(value, "Request")) {
        for (const std::string& name : propertiesOf("Request")) {
            call.context.admit(written.slot(name) = *readProperty(value, name, call.request));
        }
    }
    return value.isArray() ? Value(std::move(written))
                           : Value(Object{value.asObject().className, std::move(written)});
}

bool holdsHandle(const Value& value) {
    const Array* members = membersOf(value);
    return members != nullptr &&
           (std::ranges::any_of(suppliedClasses,
                                [&](std::string_view name) { return isInstance(value, name); }) ||
            std::ranges::any_of(*members, holdsHandle, &Array::Entry::value));
}

Outcome logInfo(const ApiCall& call) {
    // A driver keeps each entry, so a loop of them has to run out early.
    call.context.spend(2000);
    call.context.admit(call.arguments[0]);
    call.context.admit(call.arguments[1]);
    call.host.log(call.line, call.arguments[0].asString(), withRequestsWrittenOut(call, call.arguments[1]));
    return Value();
}

Outcome sleepFor(const ApiCall& call) {
    constexpr std::int64_t year = std::int64_t{365} * 24 * 3600;
    const std::int64_t seconds = toInt(call.context, call.arguments[0]);
    if (seconds < 0) {
        rejectArgument("sleep", 1, "seconds", "must be greater than or equal to 0");
    }
    if (seconds > year) {
        haltUnsupported("sleep() for more than a year");
    }
    return Need(Sleep{seconds});
}

/// The message may quote the arguments.
template <typename Result>
Result orValueError(const ApiCall& call, Expected<Result> result) {
    if (!result) {
        call.context.spend(1000);
        std::ranges::for_each(call.arguments, [&](const Value& each) { call.context.inspectAll(each); });
        throwError("ValueError", result.error().message);
    }
    return *std::move(result);
}

/// Whether the store would keep a value in this column without ever looking at it.
bool isOnlyKept(const Table& table, std::size_t column) {
    const auto covers = [&](const Index& index) { return std::ranges::count(index.columns, column) > 0; };
    return table.columns[column].type == ColumnType::Int && std::ranges::none_of(table.indexes, covers);
}

template <Verb verb>
Outcome storeCall(const ApiCall& call) {
    StoreOperation operation{verb};
    if (!call.arguments.empty()) {
        operation.table = orValueError(call, findTable(call.schema, call.arguments[0].asString()));
        const Table& table = call.schema.tables[operation.table];
        const auto cells = [&](std::size_t argument, bool written) {
            call.context.admit(call.arguments[argument]);
            std::vector<Cell> bound =
                orValueError(call, bindCells(table, call.arguments[argument].asArray()));
            for (const auto& [name, value] : call.arguments[argument].asArray()) {
                if (mayBeTime(value) &&
                    !(written && isOnlyKept(table, *findColumn(table, name.asString())))) {
                    call.context.timeInspected();
                }
            }
            return bound;
        };
        const bool inserts = verb == Verb::Insert || verb == Verb::InsertOrIgnore;
        (inserts ? operation.values : operation.where) = cells(1, inserts);
        if (verb == Verb::Update) {
            operation.values = cells(2, true);
            if (operation.values.empty()) {
                throwError("ValueError", "update() needs at least one column to set");
            }
        }
    }
    return Need(std::move(operation));
}

std::string keptText(const ApiCall& call, std::size_t argument) {
    call.context.admit(call.arguments[argument]);
    return call.arguments[argument].asString();
}

Outcome execute(const ApiCall& call) {
    return Need(
        ProviderExecute{call.arguments[1].isNull() ? std::nullopt : std::optional(keptText(call, 1))});
}

Outcome remember(const ApiCall& call) {
    call.context.admit(call.arguments[1]);
    if (holdsHandle(call.arguments[1])) {
        haltUnsupported("Memory to keep a Request, Store, Provider or Memory. Keep fingerprint($request) or "
                        "its properties");
    }
    return Need(MemorySet{keptText(call, 0), call.arguments[1]});
}

template <std::size_t position>
Outcome exceptionPart(const ApiCall& call) {
    return call.object.asObject().properties.entry(position).value;
}

Outcome construct(const ApiCall& call) {
    const Arguments a = call.arguments;
    Value exception = makeException(call.object.asString(), a[0], a[1], a[2], call.line);
    call.context.admit(exception);
    return exception;
}

Value storeResult(const StoreOperation& operation, StoreResult result, const Schema& schema) {
    if (operation.verb == Verb::InsertOrIgnore) {
        return Value(result.matched > 0);
    }
    if (operation.verb == Verb::Update || operation.verb == Verb::Delete) {
        return Value(result.matched);
    }
    if (operation.verb > Verb::FindForUpdate || result.rows.empty()) {
        return Value();
    }
    Array record;
    for (std::size_t i = 0; const Column& column : schema.tables[operation.table].columns) {
        record.set(column.name, std::move(result.rows[0][i++]));
    }
    return Value(std::move(record));
}

} // namespace

ApiFunction::ApiFunction(std::string_view className, std::string_view declaration, Run body)
    : owner(className), name(declaration.substr(0, declaration.find('('))),
      signature(parseSignature(declaration, name == "sleep" || className == "Throwable")), run(body) {
    signature.name.insert(0, owner.empty() ? "" : std::string(owner) + "::");
}

const std::vector<ApiFunction>& allApiFunctions() {
    static const std::vector<ApiFunction> all{
        {"", "respond(int $status, array|string $body = ''): Response", makeResponse<false>},
        {"", "replay(int $status, array|string $body = ''): Response", makeResponse<true>},
        {"", "problem(int $status, string $code, string $detail = ''): Response", makeProblem},
        {"", "now(): int", [](const ApiCall& call) -> Outcome { return Value(call.host.now()); }},
        {"", "token(): string",
         [](const ApiCall& call) -> Outcome { return call.context.spend(100), Value(call.host.token()); }},
        {"", "fingerprint(Request $request): string", takeFingerprint},
        {"", "info(string $message, array $context = []): void", logInfo},
        {"", "sleep(int $seconds): int", sleepFor},
        {"Store", "find(string $table, array $where): ?array", storeCall<Verb::Find>},
        {"Store", "findForUpdate(string $table, array $where): ?array", storeCall<Verb::FindForUpdate>},
        {"Store", "insert(string $table, array $row): void", storeCall<Verb::Insert>},
        {"Store", "insertOrIgnore(string $table, array $row): bool", storeCall<Verb::InsertOrIgnore>},
        {"Store", "update(string $table, array $where, array $set): int", storeCall<Verb::Update>},
        {"Store", "delete(string $table, array $where): int", storeCall<Verb::Delete>},
        {"Store", "begin(): void", storeCall<Verb::Begin>},
        {"Store", "commit(): void", storeCall<Verb::Commit>},
        {"Store", "rollback(): void", storeCall<Verb::Rollback>},
        {"Provider", "execute(Request $request, ?string $key = null): Response", execute},
        {"Provider", "lookup(string $key): ?Response",
         [](const ApiCall& call) -> Outcome { return Need(ProviderLookup{keptText(call, 0)}); }},
        {"Memory", "get(string $name)",
         [](const ApiCall& call) -> Outcome { return Need(MemoryGet{keptText(call, 0)}); }},
        {"Memory", "set(string $name, mixed $value): void", remember},
        {"Throwable", "getMessage(): string", exceptionPart<0>},
        {"Throwable", "getCode(): int", exceptionPart<1>},
        {"Throwable", "getPrevious(): ?Throwable", exceptionPart<3>},
    };
    return all;
}

const ApiFunction& exceptionConstructor() {
    static const ApiFunction constructor = [] {
        ApiFunction made("", "make(string $message = '', int $code = 0, ?Throwable $previous = null)",
                         construct);
        made.signature.name = "Exception::__construct";
        made.signature.internal = true;
        return made;
    }();
    return constructor;
}

std::vector<std::string> propertiesOf(std::string_view className) {
    if (className == "Request") {
        return {"account", "endpoint", "key", "method", "path", "body", "rawBody"};
    }
    return className == "Response" ? std::vector<std::string>{"status", "body", "replayed"}
                                   : std::vector<std::string>{};
}

std::optional<Value> readProperty(const Value& object, const Value& name, const Request* request) {
    const std::string& wanted = name.asString();
    if (object.asObject().className != "Request") {
        const Value* held = object.asObject().properties.find(name);
        return held != nullptr ? std::optional(*held) : std::nullopt;
    }
    constexpr auto texts = std::to_array<std::pair<std::string_view, std::string Request::*>>({
        {"account", &Request::account},
        {"endpoint", &Request::endpoint},
        {"method", &Request::method},
        {"path", &Request::path},
        {"rawBody", &Request::rawBody},
    });
    for (const auto& [property, member] : texts) {
        if (property == wanted) {
            return request->*member;
        }
    }
    if (wanted == "key") {
        return request->key ? Value(*request->key) : Value();
    }
    return wanted == "body" ? std::optional(request->body) : std::nullopt;
}

Response responseIn(const Value& object) {
    const Array& parts = object.asObject().properties;
    return {static_cast<int>(parts.entry(0).value.asInt()), parts.entry(1).value.asString(),
            parts.entry(2).value.asBool()};
}

tl::expected<Value, Thrown> resultOf(const Need& need, Supplied supplied, const Schema& schema) {
    if (auto* result = std::get_if<StoreResult>(&supplied)) {
        if (const auto& failure = result->failure) {
            constexpr std::array classes{"UniqueViolation", "TransactionConflict", "StoreUnavailable",
                                         "StoreError"};
            return tl::unexpected(
                Thrown{classes.at(static_cast<std::size_t>(failure->kind)), failure->message});
        }
        return storeResult(std::get<StoreOperation>(need), std::move(*result), schema);
    }
    if (auto* response = std::get_if<Response>(&supplied)) {
        return responseObject(std::move(*response));
    }
    if (std::holds_alternative<ProviderTimeout>(supplied)) {
        return tl::unexpected(Thrown{"ProviderTimeout", "The provider did not answer"});
    }
    return std::holds_alternative<Sleep>(need) ? Value(0) : std::get<Value>(std::move(supplied));
}

} // namespace idemlab::php
