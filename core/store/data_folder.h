#pragma once

#include "core/store/ledger.h"
#include "core/store/record_store.h"

namespace idemlab::live {

inline constexpr int dataFolderFormat = 1;

struct DataFolder {
    std::unique_ptr<RecordStore> records;
    std::unique_ptr<Ledger> ledger;
};

/// Makes the folder if need be. One made for another schema, or by a newer version, is refused untouched.
[[nodiscard]] Expected<DataFolder> openDataFolder(const Path& folder, const Schema& schema,
                                                  std::chrono::milliseconds patience = defaultLockPatience);

} // namespace idemlab::live
