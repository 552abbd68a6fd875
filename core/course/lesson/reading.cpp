#include "core/course/lesson/reading.h"

#include <fmt/format.h>

namespace idemlab::course {

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

std::optional<Path> findFile(const Path& folder, std::string_view name) {
    for (const Path& path : listFolder(folder)) {
        if (lowerCase(pathText(path.filename())) == name) {
            return path;
        }
    }
    return std::nullopt;
}

std::string knownName(const TomlNode& node, std::string_view name, const std::vector<std::string>& known,
                      std::string_view noun) {
    std::string wanted = lowerCase(trimmed(name));
    if (std::ranges::count(known, wanted) == 0) {
        node.reject(
            fmt::format("there is no {} '{}'. {}", noun, shortened(name, 60), suggestion(wanted, known)));
    }
    return wanted;
}

std::string readKnownName(const TomlNode& node, const std::vector<std::string>& known,
                          std::string_view noun) {
    return knownName(node, node.text(), known, noun);
}

std::string readNewName(const TomlNode& node, const std::vector<std::string>& taken) {
    std::string name = lowerCase(node.word());
    if (name.empty() || std::ranges::count(taken, name) > 0) {
        node.reject(name.empty() ? "a name cannot be empty"
                                 : fmt::format("the name '{}' is already taken", shortened(name, 60)));
    }
    return name;
}

const std::vector<TomlNode>& readAtMost(const TomlNode& list, std::size_t most) {
    if (list.items().empty() || list.items().size() > most) {
        list.reject(fmt::format("'{}' needs from 1 to {} entries", list.name, most));
    }
    return list.items();
}

std::vector<TomlNode> readOneOrMore(const TomlNode* node) {
    if (node == nullptr) {
        return {};
    }
    return node->kind == TomlNode::Kind::List ? node->items() : std::vector{*node};
}

std::string readWordOr(const TomlNode* node, const std::string& otherwise) {
    return node != nullptr ? node->word() : otherwise;
}

std::string readScalarText(const TomlNode& node) {
    return node.scalar.isInt() ? std::to_string(node.scalar.asInt()) : node.word();
}

void raiseIfFailed(const Expected<void>& result, const TomlNode& mention) {
    if (!result && result.error().line == 0) {
        mention.reject(result.error().describe());
    }
    if (!result) {
        throw Error(result.error());
    }
}

} // namespace idemlab::course
