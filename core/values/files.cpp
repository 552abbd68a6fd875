#include "core/values/files.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QStringDecoder>

#include <fmt/format.h>

namespace idemlab {

Path pathFromText(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string pathText(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Expected<std::string> readBytes(const Path& path, std::size_t maxBytes) {
    QFile file(QString::fromStdString(pathText(path)));
    if (!file.open(QIODevice::ReadOnly)) {
        return fail("cannot read the file: " + file.errorString().toStdString(), pathText(path));
    }
    // A pipe has no size, so the limit is kept while reading.
    std::string bytes;
    constexpr qint64 chunkBytes = 1 << 16;
    for (QByteArray chunk; !(chunk = file.read(chunkBytes)).isEmpty();) {
        bytes.append(chunk.constData(), chunk.size());
        if (bytes.size() > maxBytes || file.size() > static_cast<qint64>(maxBytes)) {
            return fail(fmt::format("the file is larger than the limit of {:g} MiB",
                                    static_cast<double>(maxBytes) / (1 << 20)),
                        pathText(path));
        }
    }
    if (file.error() != QFile::NoError) {
        return fail("cannot read the file: " + file.errorString().toStdString(), pathText(path));
    }
    return bytes;
}

Expected<std::string> decodeText(std::string_view bytes, const std::string& origin) {
    const QByteArrayView data(bytes);
    QStringDecoder decoder(QStringConverter::encodingForData(data).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(data);
    text.replace("\r\n", "\n").replace('\r', '\n');
    const qsizetype bad = text.indexOf(decoder.hasError() ? QChar(QChar::ReplacementCharacter) : QChar());
    if (bad >= 0) {
        return fail("this is not UTF-8 text. Save the file with the encoding UTF-8", origin,
                    static_cast<int>(text.first(bad).count('\n')) + 1);
    }
    return text.toStdString();
}

Expected<std::string> readTextFile(const Path& path, std::size_t maxBytes) {
    return readBytes(path, maxBytes).and_then([&](const std::string& bytes) {
        return decodeText(bytes, pathText(path));
    });
}

Expected<void> writeFile(const Path& path, std::string_view bytes) {
    QSaveFile file(QString::fromStdString(pathText(path)));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != std::ssize(bytes) ||
        !file.commit()) {
        return fail("cannot write the file: " + file.errorString().toStdString(), pathText(path));
    }
    return {};
}

Expected<void> writeTextFile(const Path& path, std::string_view text) {
    if (text.size() > maxTextFileBytes) {
        return fail(
            fmt::format("this is not saved: it is past the limit of {} MiB, so it could not be opened again",
                        maxTextFileBytes >> 20),
            pathText(path));
    }
    return writeFile(path, text);
}

std::vector<Path> listFolder(const Path& folder) {
    std::vector<Path> paths;
    const QDir directory(QString::fromStdString(pathText(folder)));
    for (const QString& name : directory.entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name)) {
        paths.push_back(folder / pathFromText(name.toStdString()));
    }
    return paths;
}

} // namespace idemlab
