#include "core/values/escaping.h"

#include "core/values/text.h"

#include <QString>

#include <algorithm>

namespace idemlab {
namespace {

/// Valid UTF-8 with a space for each control character that is not `allowed`, and for what XML forbids.
std::string withoutControls(std::string_view text, std::u16string_view allowed) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte >= ' ' && byte < 0x7f; })) {
        return std::string(text);
    }
    QString decoded = QString::fromUtf8(QByteArrayView(text));
    for (QChar& character : decoded) {
        const char16_t code = character.unicode();
        const bool unfit =
            code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 || code >= 0xfffe;
        if (unfit && allowed.find(code) == std::u16string_view::npos) {
            character = ' ';
        }
    }
    return decoded.toStdString();
}

void appendCsvCell(std::string& record, std::string_view text) {
    std::string cell = withoutControls(text, u"\n");
    const std::size_t start = cell.find_first_not_of(" \n");
    if (start != std::string::npos && std::string_view("=+-@").find(cell[start]) != std::string_view::npos) {
        cell.insert(0, 1, '\'');
    }
    // Where the comma marks decimals, spreadsheets split at semicolons.
    if (cell.find_first_of(",;\"\n") == std::string::npos) {
        record += cell;
        return;
    }
    record += '"';
    for (const char character : cell) {
        record.append(character == '"' ? 2 : 1, character);
    }
    record += '"';
}

} // namespace

std::string oneLine(std::string_view text) {
    return withoutControls(text, u"");
}

std::string escapeMarkup(std::string_view text) {
    std::string escaped;
    escaped.reserve(text.size());
    for (const char character : withoutControls(text, u"\n\t")) {
        switch (character) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        case '\'': escaped += "&#39;"; break;
        default: escaped += character;
        }
    }
    return escaped;
}

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-./";
    if (!text.empty() && lowerCase(text).find_first_not_of(plain) == std::string::npos) {
        return std::string(text);
    }
    std::string quoted = "'";
    for (const char c : text) {
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return quoted + "'";
}

std::string csvRecord(const std::vector<std::string>& cells) {
    std::string record;
    for (const std::string& cell : cells) {
        record += &cell == cells.data() ? "" : ",";
        appendCsvCell(record, cell);
    }
    return record + "\r\n";
}

} // namespace idemlab
