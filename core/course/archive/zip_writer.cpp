#include "core/course/archive/archive.h"
#include "core/course/archive/utf8_locale.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace idemlab {
namespace {

la_ssize_t appendBytes(archive* /*zip*/, void* output, const void* bytes, std::size_t count) {
    static_cast<std::string*>(output)->append(static_cast<const char*>(bytes), count);
    return static_cast<la_ssize_t>(count);
}

bool addFile(archive* zip, const std::string& name, const std::string& bytes) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname_utf8(header.get(), name.c_str());
    archive_entry_set_filetype(header.get(), AE_IFREG);
    archive_entry_set_perm(header.get(), 0644);
    archive_entry_set_size(header.get(), std::ssize(bytes));
    return archive_write_header(zip, header.get()) == ARCHIVE_OK &&
           archive_write_data(zip, bytes.data(), bytes.size()) == std::ssize(bytes);
}

} // namespace

Expected<std::string> writeZip(const FileSet& files) {
    [[maybe_unused]] const Utf8Locale locale;
    std::string output;
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      archive_write_free);
    archive_write_set_format_zip(zip.get());
    archive_write_set_bytes_in_last_block(zip.get(), 1);
    archive_write_open(zip.get(), &output, nullptr, appendBytes, nullptr);
    for (const auto& [name, bytes] : files) {
        if (!addFile(zip.get(), name, bytes)) {
            return fail("cannot add the file to a zip archive", name);
        }
    }
    if (archive_write_close(zip.get()) != ARCHIVE_OK) {
        return fail("cannot finish the zip archive");
    }
    return output;
}

} // namespace idemlab
