#include "core/design/design.h"

#include "core/design/compiler.h"
#include "core/design/interpreter.h"
#include "core/values/files.h"
#include "core/values/token.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab {

namespace php {

namespace {

/// The host of constants and schema(), which cannot call the handler API. A warning there is a refusal.
class BuildHost final : public Host {
public:
    std::int64_t now() override { return 0; }
    std::string token() override { return {}; }
    void log(int /*line*/, const std::string& /*message*/, const Value& /*context*/) override {}
    void warn(int line, const std::string& message) override { refuse({line}, message); }
    void tokenInspected() override { sawToken = true; }

    bool sawToken = false;
};

bool holdsToken(const Node& node) {
    return (node.value.isString() && tokenNumber(node.value.asString())) ||
           std::ranges::any_of(node.children, holdsToken);
}

class DesignBuilder {
public:
    DesignBuilder(Design& design, const SourceFile& file) : design_(design), file_(file), symbols_(file) {
        design.program = program_;
        program_->strictTypes = file.strictTypes;
    }

    void build() {
        for (const auto& [name, value] : file_.constants) {
            symbols_.declare(name, evaluate(value));
        }
        const DeclarationScope scope{[this](const WrittenName& name) { return symbols_.className(name); },
                                     [this](const Node& value) { return evaluate(value); }};
        for (const FunctionDeclaration& declared : file_.functions) {
            program_->functions.push_back({.signature = readSignature(declared, scope),
                                           .index = static_cast<int>(program_->functions.size()),
                                           .line = declared.name.at.line});
            symbols_.declare(declared.name, program_->functions.back());
        }
        for (Function& function : program_->functions) {
            const FunctionDeclaration& declared = file_.functions[function.index];
            Compiler(symbols_, function, declared.body, room_).compile(declared.end);
            noteCalls(function);
            program_->spellsToken |= holdsToken(declared.body);
        }
        prepareHandle();
        loadSchema();
        program_->spellsToken |= host_.sawToken;
    }

private:
    /// All that runs while compiling shares one request's caps.
    Value run(const Function& function) {
        Execution execution{.usage = usage_};
        std::optional<Value> result = Interpreter(execution, {design_, nullptr, host_}).start(function, {});
        usage_ = execution.usage;
        if (!result) {
            refuse({execution.line}, std::get<Answer>(execution.need).failure->message);
        }
        return *std::move(result);
    }

    Value evaluate(const Node& expression) {
        checkConstantExpression(expression);
        program_->spellsToken |= holdsToken(expression);
        Function function;
        const Node body{Kind::Return, expression.at, {}, {expression}};
        Compiler(symbols_, function, body, room_).compile(expression.at);
        return run(function);
    }

    void noteCalls(const Function& function) {
        for (const CallSite& site : function.calls) {
            if (const auto* const* api = std::get_if<const ApiFunction*>(&site.callee)) {
                design_.usesMemory |= (*api)->owner == "Memory";
                design_.readsClock |= (*api)->name == "now";
                design_.sleeps |= (*api)->name == "sleep";
            }
        }
    }

    void prepareHandle() {
        const Function* handle = program_->handle = symbols_.ownFunction("handle");
        if (handle == nullptr) {
            refuse({1, 1}, "the design has no handle(). Add: function handle(Request $request, Store $store, "
                           "Provider $provider): Response { ... }");
        }
        for (std::size_t i = 0; const Parameter& parameter : handle->signature.parameters) {
            const ParameterDeclaration& declared = file_.functions[handle->index].parameters[i++];
            const auto& classes = parameter.type.classes;
            if (classes.size() != 1 || (parameter.type.bits & ~DeclaredType::Null) != 0 ||
                declared.variadic || std::ranges::count(suppliedClasses, classes[0]) == 0) {
                refuse(declared.name.at,
                       fmt::format("handle() is given its parameters by type. Declare ${} as one of {}",
                                   parameter.name, fmt::join(suppliedClasses, ", ")));
            }
            auto& handles = program_->handles;
            const Value supplied = Object{std::string(classes[0])};
            const auto same = std::ranges::find(handles, supplied);
            handles.push_back(same == handles.end() ? supplied : *same);
        }
    }

    void loadSchema() {
        const Function* function = symbols_.ownFunction("schema");
        if (function == nullptr) {
            return;
        }
        const Position at = file_.functions[function->index].name.at;
        if (!function->signature.parameters.empty()) {
            refuse(at, "schema() is called with no arguments. Remove its parameters");
        }
        auto schema = readSchema(run(*function));
        if (!schema) {
            refuse(at, schema.error().message);
        }
        design_.schema = *std::move(schema);
    }

    Design& design_;
    const SourceFile& file_;
    Symbols symbols_;
    std::shared_ptr<Program> program_ = std::make_shared<Program>();
    BuildHost host_;
    Usage usage_;
    std::size_t room_ = maxInstructions;
};

} // namespace

} // namespace php

Expected<std::shared_ptr<const Design>> compileDesign(std::string source, std::string file) {
    if (source.size() > maxDesignBytes) {
        return fail(fmt::format("a design can be at most {} KiB long", maxDesignBytes >> 10),
                    std::move(file));
    }
    auto text = decodeText(std::exchange(source, {}), file);
    if (!text) {
        return fail(text.error());
    }
    auto design = std::make_shared<Design>(Design{std::move(file), *std::move(text)});
    try {
        php::DesignBuilder(*design, php::parseSource(design->source)).build();
    } catch (php::Refusal& refusal) {
        return fail(std::move(refusal.message), design->file, refusal.at.line, refusal.at.column);
    }
    return design;
}

} // namespace idemlab
