#include "core/course/archive/entry_names.h"

#include "core/course/archive/archive.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace idemlab {
namespace {

/// Windows Explorer stores names in a DOS code page, and does not say which. The Western European one has the
/// American one's accented letters in the same places. Qt cannot decode it without ICU.
QString fromCodePage850(std::string_view bytes) {
    static const QString upperHalf = QStringLiteral("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ"
                                                    "áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐"
                                                    "└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀"
                                                    "ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0");
    QString text;
    for (const char each : bytes) {
        const auto byte = static_cast<unsigned char>(each);
        text += byte < 0x80 ? QChar(byte) : upperHalf[byte - 0x80];
    }
    return text;
}

} // namespace

std::string decodeEntryName(std::string_view stored) {
    QStringDecoder utf8(QStringConverter::Utf8, QStringConverter::Flag::Stateless);
    const QString decoded = utf8(QByteArrayView(stored));
    QString name = utf8.hasError() ? fromCodePage850(stored) : decoded;
    name.replace('\\', '/');
    while (name.startsWith("./")) {
        name.remove(0, 2);
    }
    return name.normalized(QString::NormalizationForm_C).toStdString();
}

bool leavesItsFolder(std::string_view name) {
    static const QRegularExpression escape(R"(^$|^/|^.?:|(^|/)\.\.[. ]*(/|$))");
    return escape.match(QString::fromUtf8(name)).hasMatch();
}

bool isSystemClutter(std::string_view path) {
    static const QRegularExpression clutter(R"((^|/)(\.[^./][^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(/|$))",
                                            QRegularExpression::CaseInsensitiveOption);
    return clutter.match(QString::fromUtf8(path)).hasMatch();
}

} // namespace idemlab
