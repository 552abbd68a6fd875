#pragma once

#include "core/values/files.h"

#include <QSqlDatabase>
#include <QVariant>

#include <functional>

namespace idemlab::course {

using SqlRows = std::vector<QVariantList>;

/// One connection to a workbook's SQLite file.
class WorkbookFile {
public:
    /// Why the file must be left alone: it is damaged, newer, or no workbook. It is only read.
    [[nodiscard]] static std::optional<Error> findObjection(const Path& path);
    /// Creates the file and its tables if need be. An empty path gives a workbook in memory.
    [[nodiscard]] static Expected<std::unique_ptr<WorkbookFile>> open(const Path& path);

    WorkbookFile(Path path, const QString& options);
    WorkbookFile(const WorkbookFile&) = delete;
    WorkbookFile& operator=(const WorkbookFile&) = delete;
    ~WorkbookFile();

    [[nodiscard]] Expected<SqlRows> query(const QString& sql, const QVariantList& values = {});
    [[nodiscard]] Expected<void> run(const QString& sql, const QVariantList& values = {});
    /// All of `work` or none, with other programs kept out meanwhile.
    [[nodiscard]] Expected<void> inTransaction(const std::function<Expected<void>()>& work);

private:
    [[nodiscard]] Expected<void> createTables();

    Path path_;
    QSqlDatabase database_;
    bool wasBusy_ = false; // the last statement failed only because another program held a lock
};

} // namespace idemlab::course
