#include "core/course/archive/archive.h"
#include "core/course/archive/entry_names.h"
#include "core/course/archive/utf8_locale.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>
#include <memory>

namespace idemlab {
namespace {

std::string complaintOf(archive* zip) {
    const char* const text = archive_error_string(zip);
    return text != nullptr ? text : "it is cut short";
}

std::string storedName(archive_entry* header) {
    const char* name = archive_entry_pathname_utf8(header);
    name = name != nullptr ? name : archive_entry_pathname(header);
    return name != nullptr ? name : "";
}

Expected<void> checkHeader(archive_entry* header, const std::string& name) {
    if (leavesItsFolder(name)) {
        return fail("its path leads outside the archive");
    }
    if (archive_entry_filetype(header) != AE_IFREG) {
        return fail("it is a link, not a file");
    }
    if (archive_entry_is_encrypted(header) != 0) {
        return fail("it needs a password. Make the archive again without one");
    }
    return {};
}

/// The size in a header can lie, so the limit is also kept while unpacking. Adds the work to `unpacked`.
Expected<std::string> unpack(archive* zip, archive_entry* header, std::size_t limit, std::size_t& unpacked) {
    std::string bytes;
    std::array<char, 1 << 14> chunk{};
    while (bytes.size() <= limit && static_cast<std::uint64_t>(archive_entry_size(header)) <= limit) {
        const la_ssize_t count = archive_read_data(zip, chunk.data(), chunk.size());
        if (count < 0) {
            const std::string complaint = complaintOf(zip);
            return fail(
                complaint.starts_with("Unsupported ZIP compression")
                    ? "it is packed by a method that cannot be read here, such as Deflate64. Unpack the "
                      "archive, or make it again with ordinary Deflate"
                    : "it is damaged: " + complaint);
        }
        if (count == 0) {
            return bytes;
        }
        bytes.append(chunk.data(), static_cast<std::size_t>(count));
        unpacked += static_cast<std::size_t>(count);
    }
    return fail(fmt::format("it unpacks to more than the limit of {} MiB", limit >> 20));
}

} // namespace

bool isZip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

Expected<std::vector<ArchiveEntry>> readZipEntries(std::string_view bytes, const std::string& origin,
                                                   const ArchiveLimits& limits,
                                                   const std::function<bool(const std::string&)>& wanted) {
    [[maybe_unused]] const Utf8Locale locale;
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
    // Only the seeking reader can pass over a file without unpacking it.
    archive_read_support_format_zip_seekable(zip.get());
    archive_read_set_options(zip.get(), "zip:!mac-ext");
    if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        return fail("this is not a whole zip archive", origin);
    }
    std::vector<ArchiveEntry> entries;
    std::size_t unpacked = 0;
    archive_entry* header = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &header)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN) {
            return fail("the archive is damaged: " + complaintOf(zip.get()), origin);
        }
        const std::string name = decodeEntryName(storedName(header));
        if (archive_entry_filetype(header) == AE_IFDIR || name.ends_with('/') || isSystemClutter(name)) {
            continue;
        }
        auto contents = checkHeader(header, name).and_then([&]() -> Expected<std::string> {
            return wanted && !wanted(name) ? "" : unpack(zip.get(), header, limits.fileBytes, unpacked);
        });
        if (!contents) {
            contents.error().file = fmt::format("{}/{}", origin, name);
        }
        entries.push_back({name, std::move(contents)});
        if (entries.size() > limits.files || unpacked > limits.totalBytes) {
            return fail(fmt::format("the archive unpacks to more than the limit of {} files or {} MiB",
                                    limits.files, limits.totalBytes >> 20),
                        origin);
        }
    }
    return entries;
}

Expected<FileSet> readZip(std::string_view bytes, const std::string& origin, const ArchiveLimits& limits) {
    auto entries = readZipEntries(bytes, origin, limits);
    if (!entries) {
        return fail(entries.error());
    }
    FileSet files;
    for (ArchiveEntry& entry : *entries) {
        if (!entry.bytes) {
            return fail(entry.bytes.error());
        }
        if (!files.emplace(entry.name, std::move(*entry.bytes)).second) {
            return fail(fmt::format("the archive holds two files named '{}'", entry.name), origin);
        }
    }
    return files;
}

} // namespace idemlab
