#include "core/course/grading/submissions.h"

#include "core/course/archive/archive.h"
#include "core/course/exercise/answer.h"
#include "core/course/grading/platforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace idemlab::grading {
namespace {

constexpr ArchiveLimits studentZipLimits{
    .files = 2000, .fileBytes = exercise::maxSubmissionBytes, .totalBytes = 8 << 20};

std::string extensionOf(const std::string& name) {
    return lowerCase(pathText(pathFromText(name).extension()));
}

bool isNamedAsWork(const std::string& name) {
    const std::string extension = extensionOf(name);
    return extension == ".php" || extension == exercise::handInExtension || extension == ".zip";
}

/// Platforms and editors rename files, so plain text is worth a look too.
bool isWorthReading(const std::string& name) {
    const std::string extension = extensionOf(name);
    return isNamedAsWork(name) || extension.empty() || extension == ".txt" || extension == ".toml";
}

bool isWork(const ArchiveEntry& entry) {
    return isNamedAsWork(entry.name) ||
           (entry.bytes && (entry.bytes->find("student_id") != std::string::npos ||
                            entry.bytes->find("<?php") != std::string::npos));
}

/// Who a file belongs to, as far as its path tells: a named student, or else a folder. Empty if neither.
std::string ownerOf(const std::string& name) {
    const std::size_t slash = name.rfind('/');
    return senderIn(name).value_or(slash == std::string::npos ? "" : name.substr(0, slash));
}

/// Removes the folders that hold all else, as when a folder was zipped whole, and returns their path.
std::string stripCommonFolder(std::vector<ArchiveEntry>& entries) {
    std::string common;
    while (entries.size() > 1) {
        const std::string folder = entries.front().name.substr(0, entries.front().name.find('/') + 1);
        const auto isInside = [&](const ArchiveEntry& entry) { return entry.name.starts_with(folder); };
        if (folder.empty() || senderIn(folder) || !std::ranges::all_of(entries, isInside)) {
            break;
        }
        std::ranges::for_each(entries, [&](ArchiveEntry& entry) { entry.name.erase(0, folder.size()); });
        common += folder;
    }
    return common;
}

Expected<std::string> readSubmission(const Path& file) {
    return readBytes(file,
                     extensionOf(pathText(file)) == ".zip" ? maxArchiveBytes : exercise::maxSubmissionBytes);
}

/// The files come back empty, since together they may be larger than memory.
std::vector<ArchiveEntry> listFiles(const Path& folder) {
    std::vector<ArchiveEntry> entries;
    std::error_code failure;
    namespace fs = std::filesystem;
    for (fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied,
                                               failure);
         each != fs::recursive_directory_iterator(); each.increment(failure)) {
        const std::string name = pathText(each->path().lexically_relative(folder));
        if (isSystemClutter(name)) {
            each.disable_recursion_pending();
        } else if (each->is_symlink(failure)) {
            entries.push_back({name, fail("it is a link, not a file")});
        } else if (each->is_regular_file(failure)) {
            entries.push_back({name, ""});
        }
    }
    return entries;
}

class Collector {
public:
    void addSource(const Path& source) {
        const std::string name = pathText(source.filename());
        if (std::error_code unreadable; std::filesystem::is_directory(source, unreadable)) {
            addEntries(listFiles(source), pathText(source / ""), {}, 0);
        } else {
            addFile({pathText(source), senderIn(name).value_or(name), readSubmission(source)}, 0);
        }
    }

    std::vector<Submission> found;

private:
    /// `zips` is how many archives the file lies in.
    void addFile(Submission file, int zips) {
        if (file.bytes && (isZip(*file.bytes) || extensionOf(file.file) == ".zip")) {
            addZip(file, zips);
            return;
        }
        if (file.bytes && (file.bytes->size() > exercise::maxSubmissionBytes || file.bytes->size() > room_)) {
            file.bytes = fail(fmt::format("a submission can be at most {} MiB, and all together {} MiB",
                                          exercise::maxSubmissionBytes >> 20, maxArchiveBytes >> 20));
        }
        room_ -= file.bytes ? file.bytes->size() : 0;
        found.push_back(std::move(file));
    }

    void addZip(const Submission& zip, int zips) {
        const bool isOneStudents = zips > 0 || senderIn(zip.file);
        auto entries =
            zips > 1 ? fail("this zip is inside two others. Unpack it first")
                     : readZipEntries(*zip.bytes, zip.file,
                                      isOneStudents ? studentZipLimits : ArchiveLimits(), isWorthReading);
        const std::size_t before = found.size();
        if (entries) {
            addEntries(std::move(*entries), zip.file + "/", isOneStudents ? zip.sender : "", zips + 1);
        }
        if (found.size() == before) {
            found.push_back(
                {zip.file, zip.sender, entries ? fail("the archive is empty") : fail(entries.error())});
        }
    }

    /// `student` is who sent them all, if one did.
    void addEntries(std::vector<ArchiveEntry> entries, std::string place, const std::string& student,
                    int zips) {
        std::erase_if(entries, [](const ArchiveEntry& entry) { return isPaperwork(entry.name); });
        std::ranges::stable_sort(entries, {}, &ArchiveEntry::name);
        place += stripCommonFolder(entries);
        const auto owner = [&](const ArchiveEntry& entry) {
            return student.empty() ? ownerOf(entry.name) : student;
        };
        const auto loaded = [&](ArchiveEntry entry) {
            if (zips == 0 && entry.bytes && isWorthReading(entry.name)) {
                entry.bytes = readSubmission(pathFromText(place + entry.name));
            }
            return entry;
        };
        std::set<std::string> accountedFor;
        for (const ArchiveEntry& entry : entries) {
            if (isNamedAsWork(entry.name) || isWork(loaded(entry))) {
                accountedFor.insert(owner(entry));
            }
        }
        for (ArchiveEntry& listed : entries) {
            ArchiveEntry entry = loaded(std::move(listed));
            if (!isWork(entry) && !accountedFor.insert(owner(entry)).second && !owner(entry).empty()) {
                continue;
            }
            if (entry.bytes && !isWork(entry)) {
                entry.bytes = fail("this is neither a hand-in file nor a .php design");
            }
            const std::string sender = student.empty() ? senderIn(entry.name).value_or(entry.name) : student;
            addFile({place + entry.name, sender, std::move(entry.bytes)}, zips);
        }
    }

    std::size_t room_ = maxArchiveBytes;
};

} // namespace

std::vector<Submission> collectSubmissions(const std::vector<Path>& sources) {
    Collector collector;
    for (const Path& source : sources) {
        collector.addSource(source);
    }
    // Many students call their file design.php. Marks go by name, so such files go by their paths.
    std::map<std::string, int> uses;
    std::ranges::for_each(collector.found, [&](const Submission& each) { ++uses[each.sender]; });
    for (Submission& each : collector.found) {
        each.sender = uses[each.sender] > 1 && !senderIn(each.file) ? each.file : each.sender;
    }
    return std::move(collector.found);
}

std::vector<std::string> assignmentsAnswered(const std::vector<Submission>& submissions) {
    std::vector<std::string> names;
    for (auto each = submissions.begin(); each != submissions.end() && names.empty(); ++each) {
        const auto handIn =
            each->bytes.and_then([](const std::string& bytes) { return decodeText(bytes, {}); })
                .and_then([](const std::string& text) { return exercise::parseHandIn(text, {}); });
        if (handIn) {
            std::ranges::transform(handIn->answers, std::back_inserter(names),
                                   [](const auto& answer) { return answer.first; });
        }
    }
    return names;
}

} // namespace idemlab::grading
