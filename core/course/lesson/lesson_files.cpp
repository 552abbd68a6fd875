#include "core/course/lesson/lesson_files.h"

#include "core/course/lesson/reading.h"

namespace idemlab::course {

Path LessonFiles::locate(const TomlNode& mention, const Path& beside, const std::string& builtInFolder,
                         const std::string& extension) {
    const std::string name = mention.word();
    const Path builtIns = Path(":/lessons") / builtInFolder;
    if (const auto builtIn = findFile(builtIns, lowerCase(name) + extension)) {
        return *builtIn;
    }
    const Path given = pathFromText(name);
    if (!given.has_extension()) {
        std::vector<std::string> known;
        for (const Path& path : listFolder(builtIns)) {
            known.push_back(pathText(path.stem()));
        }
        mention.reject("'" + shortened(name, 60) + "' is neither built in nor a " + extension + " file. " +
                       suggestion(name, known));
    }
    if (given.has_root_path()) {
        mention.reject("give this path relative to the lesson's folder, so that the lesson can be moved");
    }
    return (beside / given).lexically_normal();
}

std::string LessonFiles::text(const Path& path, const TomlNode& mention) {
    read.insert(path);
    std::string text;
    raiseIfFailed(readTextFile(path).map([&](std::string all) { text = std::move(all); }), mention);
    return text;
}

} // namespace idemlab::course
