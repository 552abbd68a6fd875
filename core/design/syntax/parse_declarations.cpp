#include "core/design/syntax/parser.h"

namespace idemlab::php {

SourceFile Parser::file() {
    SourceFile file;
    header(file);
    while (peek().kind != LexemeKind::End) {
        if (accept("function")) {
            file.functions.push_back(function());
        } else if (accept("const")) {
            do {
                WrittenName name = newName("the name of a constant");
                expect("=");
                file.constants.push_back({std::move(name), expression()});
            } while (accept(","));
            expect(";");
        } else if (sees("use") || sees("namespace") || sees("declare")) {
            refuse(peek().at, "this line is out of order. A file starts with declare, namespace, then use");
        } else if (sees("define")) {
            refuse(peek().at, "in place of define(), write const NAME = value;");
        } else if (sees("}")) {
            refuse(peek().at, "this '}' closes nothing. Remove it, or add the missing '{' above");
        } else if (!accept(";")) {
            refuseUnsupported();
            refuse(peek().at, "only functions and constants stand at the top level. Move this into handle()");
        }
    }
    return file;
}

void Parser::header(SourceFile& file) {
    file.headerEnd = take().end;
    if (accept("declare")) {
        expect("(");
        expect("strict_types");
        expect("=");
        if (peek().kind != LexemeKind::Literal || (peek().value != Value(0) && peek().value != Value(1))) {
            unexpected("1 or 0");
        }
        file.strictTypes = take().value == Value(1);
        expect(")");
        file.headerEnd = peek().end;
        expect(";");
    }
    if (accept("namespace")) {
        if (!accept("idemlab")) {
            refuse(peek().at, "the handler API is in the namespace Idemlab. Write that, or remove this line");
        }
        file.namespaced = true;
        expect(";");
    }
    while (accept("use")) {
        imports(file);
        file.importsEnd = lexemes_[next_ - 1].end;
    }
}

void Parser::imports(SourceFile& file) {
    const auto symbolOr = [this](Symbol otherwise) {
        return accept("function") ? Symbol::Function : (accept("const") ? Symbol::Constant : otherwise);
    };
    const auto one = [&](Symbol symbol, const std::string& prefix) {
        WrittenName name = expect(LexemeKind::Name, "a name to import");
        name.text.insert(0, prefix);
        name.text.erase(0, name.text.starts_with('\\') ? 1 : 0);
        std::string alias =
            accept("as") ? newName("an alias").text : name.text.substr(name.text.rfind('\\') + 1);
        file.imports.push_back({symbol, std::move(name), std::move(alias)});
    };
    const Symbol symbol = symbolOr(Symbol::Class);
    do {
        if (peek().text.ends_with('\\')) {
            const std::string prefix = take().text;
            expect("{");
            commaList("}", [&] { one(symbolOr(symbol), prefix); });
        } else {
            one(symbol, "");
        }
    } while (accept(","));
    expect(";");
}

FunctionDeclaration Parser::function() {
    FunctionDeclaration declared{newName("the name of a function")};
    expect("(");
    commaList(")", [&] { declared.parameters.push_back(parameter()); });
    if (accept(":")) {
        declared.returnType = type();
    }
    declared.body = block();
    declared.end = lexemes_[next_ - 1].at;
    return declared;
}

ParameterDeclaration Parser::parameter() {
    ParameterDeclaration declared;
    if (peek().kind == LexemeKind::Name || sees("?")) {
        declared.type = type();
    }
    declared.variadic = accept("...");
    declared.name = expect(LexemeKind::Variable, "a parameter such as $name");
    if (!declared.variadic && accept("=")) {
        declared.initial = expression();
    }
    return declared;
}

std::vector<WrittenName> Parser::type() {
    const bool nullable = accept("?");
    std::vector<WrittenName> members;
    do {
        refuseUnsupported();
        members.push_back(expect(LexemeKind::Name, "a type"));
    } while (!nullable && accept("|"));
    if (nullable) {
        members.push_back({members[0].at, "null"});
    }
    return members;
}

} // namespace idemlab::php
