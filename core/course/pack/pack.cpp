#include "core/course/pack/pack.h"

#include "core/course/exercise/assignment.h"
#include "core/values/toml.h"

#include <QTemporaryDir>

#include <fmt/format.h>

namespace idemlab::course {
namespace {

constexpr auto packManifest = "pack.toml";
constexpr ArchiveLimits packLimits{.files = maxCourseEntries, .totalBytes = std::size_t{64} << 20};

bool isBuiltIn(const Path& path) {
    return pathText(path).starts_with(":/");
}

/// Its name in a pack, which starts with the name of the course's folder.
Expected<std::string> packedName(const Course& course, const Path& file) {
    const Path inside = file.lexically_relative(course.root);
    if (inside.empty() || *inside.begin() == "..") {
        return fail("a lesson names this file, but it lies outside " + pathText(course.root), pathText(file));
    }
    return pathText((course.root.filename() / inside).lexically_normal());
}

Expected<void> addFile(const Course& course, const Path& file, FileSet& files) {
    return packedName(course, file).and_then([&](const std::string& name) {
        return readTextFile(file).map([&](std::string text) { files[name] = std::move(text); });
    });
}

Expected<void> addLesson(const Course& course, const Lesson& lesson, FileSet& files) {
    for (const Path& file : lesson.files) {
        if (isBuiltIn(file) && !isBuiltIn(course.root)) {
            continue;
        }
        if (lowerCase(pathText(file.lexically_relative(lesson.folder))).starts_with("solution/")) {
            return fail("a task names this file, so students need it. Move it out of solution/",
                        pathText(file));
        }
        if (auto added = addFile(course, file, files); !added) {
            return added;
        }
    }
    return {};
}

Expected<void> addAssignment(const Course& course, const Path& folder, FileSet& files) {
    return exercise::loadAssignment(pathText(folder / exercise::assignmentFileName))
        .map([&](exercise::Assignment assignment) {
            for (auto& [name, bytes] :
                 exercise::assignmentFiles(exercise::studentsCopy(std::move(assignment)))) {
                files[packedName(course, folder / pathFromText(name)).value()] = std::move(bytes);
            }
        });
}

/// The instructor should hear of this, not each student.
Expected<void> checkSize(const Course& course, const FileSet& files) {
    std::size_t bytes = 0;
    for (const auto& [name, text] : files) {
        bytes += text.size();
    }
    if (files.size() > packLimits.files || bytes > packLimits.totalBytes) {
        return fail(
            fmt::format("this is past a pack's limit of {} files or {} MiB. Pack its folders one by one",
                        packLimits.files, packLimits.totalBytes >> 20),
            pathText(course.root));
    }
    return {};
}

/// The name of the pack's one folder.
Expected<std::string> readManifest(const FileSet& files, const std::string& origin) {
    if (!files.contains(packManifest)) {
        return fail("this is not a pack of lessons. Make one with: idemlab lessons pack DIR", origin);
    }
    std::string name;
    return readToml(files.at(packManifest), origin, packFormat,
                    [&](const TomlNode& root) {
                        const TomlNode& named = TomlFields(root, {"format", "name"}).require("name");
                        name = named.word();
                        const auto first = files.lower_bound(name + "/");
                        if (name.find('/') != std::string::npos || first == files.end() ||
                            !first->first.starts_with(name + "/")) {
                            named.reject("the pack has no folder of this name");
                        }
                    })
        .map([&] { return name; });
}

} // namespace

Expected<FileSet> packFiles(const Course& course) {
    if (!course.errors.empty()) {
        return fail(course.errors.front());
    }
    FileSet files;
    files[packManifest] =
        fmt::format("format = {}\nname = {}\n", packFormat, tomlString(pathText(course.root.filename())));
    Expected<void> added;
    for (const Lesson& lesson : course.lessons) {
        added = added.and_then([&] { return addLesson(course, lesson, files); });
    }
    for (const Page& page : course.pages) {
        added = added.and_then([&] { return addFile(course, page.file, files); });
    }
    for (const Path& folder : course.assignments) {
        added = added.and_then([&] { return addAssignment(course, folder, files); });
    }
    return added.and_then([&] { return checkSize(course, files); }).map([&] { return std::move(files); });
}

Expected<std::size_t> writePack(const Course& course, const Path& file) {
    return packFiles(course).and_then([&](const FileSet& files) {
        return writeZip(files)
            .and_then([&](const std::string& zip) { return writeFile(file, zip); })
            .map([&] { return files.size(); });
    });
}

Expected<void> writeFiles(const FileSet& files, const Path& folder) {
    for (const auto& [name, bytes] : files) {
        const Path file = folder / pathFromText(name);
        std::error_code reportedOnWriting;
        std::filesystem::create_directories(file.parent_path(), reportedOnWriting);
        if (auto written = writeFile(file, bytes); !written) {
            return written;
        }
    }
    return {};
}

Expected<Path> installPack(const Path& file, const Path& shelf) {
    const std::string origin = pathText(file);
    const auto files = readBytes(file, packLimits.totalBytes).and_then([&](const std::string& zip) {
        return readZip(zip, origin, packLimits);
    });
    const auto name = files.and_then([&](const FileSet& all) { return readManifest(all, origin); });
    if (!name) {
        return fail(name.error());
    }
    std::error_code error;
    std::filesystem::create_directories(shelf, error);
    const QTemporaryDir scratch(QString::fromStdString(pathText(shelf / ".unpacking")));
    if (!scratch.isValid()) {
        return fail("cannot unpack here: " + scratch.errorString().toStdString(), pathText(shelf));
    }
    const Path unpacked = pathFromText(scratch.path().toStdString());
    const Path folder = pathFromText(*name);
    // Packing it again proves that it can be read, and that it names no file outside itself.
    const auto usable = writeFiles(*files, unpacked)
                            .and_then([&] { return loadCourse(unpacked / folder); })
                            .and_then(packFiles);
    if (!usable) {
        Error inside = usable.error();
        inside.file = pathText(pathFromText(inside.file).lexically_relative(unpacked));
        return fail(inside.describe(), origin);
    }
    std::filesystem::remove_all(shelf / folder, error);
    std::filesystem::rename(unpacked / folder, shelf / folder, error);
    if (error) {
        return fail("cannot unpack here: " + error.message(), pathText(shelf / folder));
    }
    return shelf / folder;
}

} // namespace idemlab::course
