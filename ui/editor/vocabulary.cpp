#include "ui/editor/vocabulary.h"

#include "core/design/api.h"
#include "core/design/semantics/classes.h"
#include "ui/theme/widgets.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace idemlab::ui {
namespace {

QString callText(std::string_view name, const php::Signature& signature) {
    std::vector<std::string> parameters;
    std::ranges::transform(signature.parameters, std::back_inserter(parameters),
                           [](const php::Parameter& parameter) {
                               return parameter.name.starts_with('$') ? parameter.name : "$" + parameter.name;
                           });
    return qt(name) + "(" + joined(parameters) + ")";
}

QStringList functionsOf(std::string_view owner) {
    QStringList calls;
    for (const php::ApiFunction& function : php::allApiFunctions()) {
        if (function.owner == owner) {
            calls << callText(function.name, function.signature);
        }
    }
    return calls;
}

QStringList membersOf(const QString& variable, const QString& source) {
    const QRegularExpression declaration(R"(\b([A-Z]\w+)\s+)" + QRegularExpression::escape(variable) +
                                         R"(\s*[,)])");
    // The only object that a design makes for itself is a response.
    std::string type = "Response";
    for (const std::string_view supplied : php::suppliedClasses) {
        if (declaration.match(source).captured(1) == qt(supplied) ||
            variable == "$" + qt(supplied).toLower()) {
            type = supplied;
        }
    }
    QStringList members = functionsOf(type);
    std::ranges::transform(php::propertiesOf(type), std::back_inserter(members), qt);
    return members;
}

QStringList wordsIn(const QString& source, const QRegularExpression& pattern) {
    QStringList words;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(source)) {
        words << match.captured(1);
    }
    return words;
}

QStringList globalNames() {
    QStringList names = functionsOf({});
    for (const php::Builtin& builtin : php::allBuiltins()) {
        names << callText(builtin.signature.name, builtin.signature);
    }
    for (const php::Class& each : php::allClasses()) {
        names << qt(each.name);
    }
    return names;
}

} // namespace

Completions completionsFor(const QString& line, const QString& source) {
    static const QRegularExpression ending(R"((?:(\$\w+)\??->)?(\$?\w*)$)");
    static const QRegularExpression variable(R"((\$\w+))");
    static const QRegularExpression declared(R"(\b(?:const|function)\s+(\w+))");
    const QRegularExpressionMatch match = ending.match(line.right(200));
    Completions completions{match.captured(2), {}};
    const QStringList known = match.hasCaptured(1)                ? membersOf(match.captured(1), source)
                              : completions.typed.startsWith('$') ? wordsIn(source, variable)
                                                                  : globalNames() + wordsIn(source, declared);
    for (const QString& word : known) {
        if (word.startsWith(completions.typed) && word != completions.typed) {
            completions.offers << word;
        }
    }
    completions.offers.removeDuplicates();
    return completions;
}

std::vector<Snippet> snippets() {
    return {
        {QCoreApplication::translate("Snippets", "A table of records, for schema()"),
         R"(return ['records' => [
    'columns' => [
        'account' => 'text', 'endpoint' => 'text', 'key' => 'text',
        'fingerprint' => 'text', 'state' => 'text', 'status' => 'int', 'body' => 'text',
    ],
    'unique' => ['account', 'endpoint', 'key'],
]];)"},
        {QCoreApplication::translate("Snippets", "Require a key"), R"(if ($request->key === null) {
    return problem(400, 'missing-key');
})"},
        {QCoreApplication::translate("Snippets", "Claim the key"),
         R"($id = ['account' => $request->account, 'endpoint' => $request->endpoint, 'key' => $request->key];
$claimed = $store->insertOrIgnore('records', $id + ['fingerprint' => fingerprint($request), 'state' => 'processing']);
$record = $claimed ? null : $store->find('records', $id);)"},
        {QCoreApplication::translate("Snippets", "Compare the fingerprint"),
         R"(if ($record !== null && $record['fingerprint'] !== fingerprint($request)) {
    return problem(422, 'key-reused');
})"},
        {QCoreApplication::translate("Snippets", "Refuse while in progress"),
         R"(if ($record !== null && $record['state'] === 'processing') {
    return problem(409, 'in-progress');
})"},
        {QCoreApplication::translate("Snippets", "Replay the stored answer"), R"(if ($record !== null) {
    return replay($record['status'], $record['body']);
})"},
        {QCoreApplication::translate("Snippets", "Execute, and store the answer"),
         R"($result = $provider->execute($request);
$store->update('records', $id, ['state' => 'completed', 'status' => $result->status, 'body' => $result->body]);
return $result;)"},
    };
}

} // namespace idemlab::ui
