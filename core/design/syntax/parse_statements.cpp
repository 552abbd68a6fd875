#include "core/design/syntax/parser.h"
#include "core/values/text.h"

namespace idemlab::php {

Node Parser::statement() {
    const Nested nested(*this);
    const Position at = peek().at;
    if (sees("{")) {
        return block();
    }
    if (accept("if")) {
        return ifStatement(at);
    }
    if (const bool plain = sees("while"); accept("while") || accept("for")) {
        Node loop = makeNode(Kind::For, at);
        if (plain) {
            adopt(loop, makeNode(Kind::Block, at));
            adopt(loop, makeNode(Kind::Block, at, {}, condition()));
            adopt(loop, makeNode(Kind::Block, at));
        } else {
            expect("(");
            for (const std::string_view close : {";", ";", ")"}) {
                adopt(loop, expressions(close));
            }
        }
        adopt(loop, statement());
        return loop;
    }
    if (accept("foreach")) {
        return foreachStatement(at);
    }
    if (accept("switch")) {
        return switchStatement(at);
    }
    if (accept("try")) {
        return tryStatement(at);
    }
    Node simple = makeNode(Kind::Block, at);
    if (accept("do")) {
        simple = makeNode(Kind::DoWhile, at, {}, statement());
        expect("while");
        adopt(simple, condition());
    } else if (sees("break") || sees("continue")) {
        simple = breakStatement();
    } else if (accept("return")) {
        simple = makeNode(Kind::Return, at, {}, sees(";") ? Node{} : expression());
    } else if (accept("unset")) {
        expect("(");
        simple.kind = Kind::Unset;
        do {
            adopt(simple, expression());
        } while (accept(",") && !sees(")"));
        expect(")");
    } else if (!sees(";")) {
        simple = expression();
    }
    expect(";");
    return simple;
}

Node Parser::block() {
    Node statements = makeNode(Kind::Block, peek().at);
    expect("{");
    while (!accept("}")) {
        if (peek().kind == LexemeKind::End) {
            refuse(statements.at, "this '{' is never closed. Add a '}'");
        }
        adopt(statements, statement());
    }
    return statements;
}

Node Parser::condition() {
    expect("(");
    Node inner = expression();
    expect(")");
    return inner;
}

Node Parser::expressions(std::string_view close) {
    Node list = makeNode(Kind::Block, peek().at);
    if (!sees(close)) {
        do {
            adopt(list, expression());
        } while (accept(","));
    }
    expect(close);
    return list;
}

Node Parser::ifStatement(Position at) {
    Node branches = makeNode(Kind::If, at);
    do {
        adopt(branches, condition());
        adopt(branches, statement());
    } while (accept("elseif") || (sees("if", 1) && accept("else") && accept("if")));
    if (accept("else")) {
        adopt(branches, statement());
    }
    return branches;
}

Node Parser::foreachStatement(Position at) {
    expect("(");
    Node loop = makeNode(Kind::Foreach, at, {}, expression());
    expect("as");
    Node first = postfix(primary());
    if (accept("=>")) {
        adopt(loop, std::move(first));
        adopt(loop, postfix(primary()));
    } else {
        adopt(loop, {});
        adopt(loop, std::move(first));
    }
    expect(")");
    adopt(loop, statement());
    return loop;
}

Node Parser::switchStatement(Position at) {
    Node choice = makeNode(Kind::Switch, at, {}, condition());
    expect("{");
    while (!accept("}")) {
        const Position label = peek().at;
        Node conditions = makeNode(Kind::Block, label);
        if (!accept("default")) {
            expect("case");
            adopt(conditions, expression());
        }
        if (!accept(";")) {
            expect(":");
        }
        Node body = makeNode(Kind::Block, label);
        while (!sees("case") && !sees("default") && !sees("}")) {
            adopt(body, statement());
        }
        adopt(choice, makeNode(Kind::Arm, label, {}, std::move(conditions), std::move(body)));
    }
    return choice;
}

Node Parser::tryStatement(Position at) {
    Node attempt = makeNode(Kind::Try, at, {}, block());
    std::vector<Node> catches;
    while (sees("catch")) {
        Node clause = makeNode(Kind::Catch, take().at);
        expect("(");
        std::vector<WrittenName> classes;
        do {
            classes.push_back(expect(LexemeKind::Name, "a class such as StoreError"));
        } while (accept("|"));
        adopt(clause, peek().kind == LexemeKind::Variable ? primary() : Node{});
        expect(")");
        adopt(clause, block());
        for (const WrittenName& name : classes) {
            adopt(clause, makeNode(Kind::ClassName, name.at, name.text));
        }
        catches.push_back(std::move(clause));
    }
    adopt(attempt, accept("finally") ? block() : Node{});
    if (catches.empty() && attempt[1].is(Kind::Absent)) {
        refuse(at, "a try needs a catch or a finally after it");
    }
    for (Node& clause : catches) {
        adopt(attempt, std::move(clause));
    }
    return attempt;
}

Node Parser::breakStatement() {
    const Lexeme& word = take();
    Node jump = makeNode(Kind::Break, word.at, lowerCase(word.text));
    jump.value = peek().value.isInt() ? take().value : Value(1);
    return jump;
}

} // namespace idemlab::php
