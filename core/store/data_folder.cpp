#include "core/store/data_folder.h"

#include "core/payments/api/form.h"
#include "core/values/json.h"

#include <QLockFile>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::live {
namespace {

// The format and the schema stand in a file of their own, since even reading a WAL database writes beside it.
constexpr std::string_view manifestName = "idemlab.json";
constexpr std::string_view recordsName = "records.sqlite";
constexpr std::string_view ledgerName = "ledger.sqlite";

/// Each table in one line, such as "key text, status int; unique key".
Array describeSchema(const Schema& schema) {
    Array tables;
    for (const Table& table : schema.tables) {
        std::vector<std::string> parts;
        parts.reserve(table.columns.size());
        for (const Column& column : table.columns) {
            parts.push_back(fmt::format("{} {}", column.name, nameOf(column.type)));
        }
        std::string line = fmt::format("{}", fmt::join(parts, ", "));
        for (const Index& index : table.indexes) {
            line += index.unique ? "; unique" : "; index";
            for (const std::size_t column : index.columns) {
                line += " " + table.columns[column].name;
            }
        }
        tables.set(table.name,
                   table.expires ? line + "; expires " + table.columns[*table.expires].name : line);
    }
    return tables;
}

std::string listTables(const Array& tables) {
    std::vector<std::string> lines;
    for (const auto& [name, line] : tables) {
        lines.push_back(fmt::format("{}({})", keyText(name), line.isString() ? line.asString() : ""));
    }
    std::ranges::sort(lines);
    return lines.empty() ? "no tables" : fmt::format("{}", fmt::join(lines, ", "));
}

Expected<void> checkManifest(const Path& folder, const Schema& schema) {
    const Path file = folder / manifestName;
    const auto manifest = readTextFile(file).and_then(parseJson);
    if (!manifest) {
        return fail(manifest.error().message, pathText(file), manifest.error().line);
    }
    const Value& format = (*manifest)["format"];
    if (format.isInt() && format.asInt() > dataFolderFormat) {
        return fail(
            fmt::format("this data folder has format {}, and this idemlab reads up to {}. Update idemlab, "
                        "or choose another folder. Nothing was changed",
                        format.asInt(), dataFolderFormat),
            pathText(folder));
    }
    const Value& tables = (*manifest)["tables"];
    if (format != Value(dataFolderFormat) || !tables.isArray()) {
        return fail("this is not the description of an idemlab data folder", pathText(file));
    }
    const std::string has = listTables(tables.asArray());
    const std::string wanted = listTables(describeSchema(schema));
    if (has != wanted) {
        return fail(
            fmt::format("this data folder was made for another schema. Choose another folder, or the design "
                        "that made it. Nothing was changed.\n  the folder has:   {}\n  the design wants: {}",
                        has, wanted),
            pathText(folder));
    }
    return {};
}

Expected<void> adoptFolder(const Path& folder, const Schema& schema) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / manifestName, ignored)) {
        return checkManifest(folder, schema);
    }
    for (const std::string_view name : {recordsName, ledgerName}) {
        if (std::filesystem::exists(folder / name, ignored)) {
            return fail(
                fmt::format("this folder has {} but no {} to say what it holds. Choose another folder. "
                            "Nothing was changed",
                            name, manifestName),
                pathText(folder));
        }
    }
    return writeFile(folder / manifestName,
                     writeJson(Array{{"format", dataFolderFormat}, {"tables", describeSchema(schema)}}) +
                         "\n");
}

} // namespace

Expected<DataFolder> openDataFolder(const Path& folder, const Schema& schema,
                                    std::chrono::milliseconds patience) {
    std::error_code code;
    if (std::filesystem::exists(folder / manifestName, code)) {
        if (const auto fits = checkManifest(folder, schema); !fits) {
            return fail(fits.error());
        }
    }
    std::filesystem::create_directories(folder, code);
    if (code) {
        return fail("cannot make the data folder: " + code.message(), pathText(folder));
    }
    // Two servers that start together must not both create the files.
    QLockFile setup(QString::fromStdString(pathText(folder / "setup.lock")));
    setup.setStaleLockTime(std::chrono::seconds(5));
    if (!setup.tryLock(std::chrono::seconds(20))) {
        return fail(setup.error() == QLockFile::LockFailedError
                        ? "another server is still opening this data folder"
                        : "cannot write in the data folder",
                    pathText(folder));
    }
    if (const auto adopted = adoptFolder(folder, schema); !adopted) {
        return fail(adopted.error());
    }
    DataFolder data;
    try {
        data.records = std::make_unique<RecordStore>(folder / recordsName, schema, patience);
        data.ledger = std::make_unique<Ledger>(folder / ledgerName, patience);
    } catch (const SqlError& error) {
        return fail(fmt::format("cannot open it: {}", error.what()),
                    pathText(folder / (data.records ? ledgerName : recordsName)));
    }
    return data;
}

} // namespace idemlab::live
