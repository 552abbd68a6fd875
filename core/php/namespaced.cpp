#include "core/php/namespaced.h"

#include "core/design/library/builtins.h"
#include "core/design/semantics/classes.h"
#include "core/design/syntax/lexer.h"

#include <algorithm>
#include <set>

namespace idemlab {
namespace {

bool belongsToPhp(std::string_view name) {
    const std::string lower = lowerCase(name);
    const php::Class* const named = php::findClass(name);
    return (named != nullptr && !named->ours) || php::builtinConstants().find(name) != nullptr ||
           lower == "sleep" || lower == "true" || lower == "false" || lower == "null" ||
           std::ranges::any_of(php::allBuiltins(),
                               [&](const auto& each) { return each.signature.name == lower; });
}

} // namespace

std::string namespacedSource(const Design& design) {
    const php::SourceFile file = php::parseSource(design.source);
    // PHP would print any space after a closing tag.
    const std::string_view source = trimmed(design.source);
    if (file.namespaced) {
        return std::string(source) + "\n";
    }
    std::set<std::string> imports;
    std::string body;
    std::size_t copied = file.headerEnd;
    for (const php::Lexeme& lexeme : php::Lexer(source).run()) {
        if (lexeme.kind != php::LexemeKind::Name) {
            continue;
        }
        const std::string& name = lexeme.text;
        if (const php::Class* const named = php::findClass(name); named != nullptr && !named->ours) {
            imports.emplace(named->name);
        } else if (lowerCase(name).starts_with("idemlab\\") && lexeme.end > file.importsEnd) {
            imports.emplace("Idemlab");
        } else if (name.rfind('\\') == 0 && !belongsToPhp(name.substr(1))) {
            const std::size_t start = lexeme.end - name.size();
            body.append(source.substr(copied, start - copied)).append("\\Idemlab");
            copied = start;
        }
    }
    std::erase_if(imports, [&](const std::string& name) {
        return std::ranges::any_of(file.imports, [&](const php::Import& own) {
            return own.symbol == php::Symbol::Class && lowerCase(own.alias) == lowerCase(name);
        });
    });
    std::string header = std::string(source.substr(0, file.headerEnd)) + "\n\nnamespace Idemlab;";
    for (const char* gap = "\n\n"; const std::string& name : imports) {
        header.append(std::exchange(gap, "\n")).append("use " + name + ";");
    }
    return header + body.append(source.substr(copied)) + "\n";
}

} // namespace idemlab
