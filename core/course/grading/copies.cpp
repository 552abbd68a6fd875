#include "core/course/grading/copies.h"

#include "core/design/syntax/lexer.h"
#include "core/sim/library.h"
#include "core/values/json.h"

#include <algorithm>

namespace idemlab::grading {
namespace {

/// The lexemes from the first function on, with each name and string replaced by the order of its first use.
std::string skeletonOf(const Design& design) {
    const std::vector<php::Lexeme> lexemes = php::Lexer(design.source).run();
    std::map<std::string, std::size_t> numbers;
    std::string skeleton;
    const auto start = std::ranges::find_if(lexemes, [](const php::Lexeme& each) {
        return each.kind == php::LexemeKind::Name && (each.text == "function" || each.text == "const");
    });
    for (auto each = start; each != lexemes.end(); ++each) {
        const bool isLiteral = each->kind == php::LexemeKind::Literal;
        const bool isVariable = each->kind == php::LexemeKind::Variable;
        const bool isDeclared = each != start && (each[-1].text == "function" || each[-1].text == "const");
        std::string word = isLiteral ? writeJson(each->value) : (isVariable ? "$" : "") + each->text;
        if (isVariable || isDeclared || each->value.isString() || numbers.contains(word)) {
            word = "#" + std::to_string(numbers.try_emplace(word, numbers.size()).first->second);
        }
        const bool isTrailingComma = word == "," && (each[1].text == "]" || each[1].text == ")");
        skeleton += isTrailingComma ? "" : word + " ";
    }
    return skeleton;
}

} // namespace

CopyDetector::CopyDetector(const exercise::Assignment& assignment) {
    for (const BuiltIn& builtIn : builtInDesigns()) {
        originals_.emplace(skeletonOf(*loadDesign(builtIn.name).value()), "the built-in " + builtIn.name);
    }
    if (assignment.key) {
        originals_.emplace(skeletonOf(*assignment.key->references.front()), "the solution");
    }
}

std::optional<std::string> CopyDetector::originalOf(const Design& design) const {
    const auto found = originals_.find(skeletonOf(design));
    return found == originals_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace idemlab::grading
