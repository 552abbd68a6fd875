#include "core/php/php_app.h"

#include "core/php/namespaced.h"
#include "core/values/escaping.h"

#include <QCoreApplication>
#include <QStandardPaths>

#include <fmt/format.h>

#include <map>

namespace idemlab {
namespace {

std::map<Path, std::string> appFiles(const Design& design, const Path& folder) {
    const Path runtime = ":/resources/php";
    std::map<Path, std::string> files{{folder / "design.php", namespacedSource(design)}};
    const auto add = [&](const Path& source, const Path& into) {
        files[into / source.filename()] = readTextFile(source).value();
    };
    for (const Path& source : listFolder(runtime / "app")) {
        add(source, folder);
    }
    for (const char* name : {"autoload.php", "composer.json", "LICENSE"}) {
        add(runtime / name, folder / "runtime");
    }
    for (const Path& source : listFolder(runtime / "src")) {
        add(source, folder / "runtime" / "src");
    }
    return files;
}

/// A build that is not installed has to be named by its path.
std::string idemlabCommand() {
    const QString beside =
        QStandardPaths::findExecutable("idemlab", {QCoreApplication::applicationDirPath()});
    const bool installed = !QStandardPaths::findExecutable("idemlab").isEmpty();
    return installed || beside.isEmpty() ? "idemlab" : shellWord(beside.toStdString());
}

} // namespace

std::vector<Path> filesChangedByExport(const Design& design, const Path& folder) {
    std::vector<Path> changed;
    for (const auto& [path, text] : appFiles(design, folder)) {
        if (std::error_code unreadable;
            std::filesystem::exists(path, unreadable) && readTextFile(path) != text) {
            changed.push_back(path);
        }
    }
    return changed;
}

Expected<void> exportPhpApp(const Design& design, const Path& folder, Existing existing) {
    if (folder.empty()) {
        return fail("name a folder for the app");
    }
    if (const auto changed = filesChangedByExport(design, folder);
        existing == Existing::Keep && !changed.empty()) {
        return fail(
            "this file exists, and the export would replace it. Choose another folder, or pass --force",
            pathText(changed.front()));
    }
    for (const auto& [path, text] : appFiles(design, folder)) {
        std::error_code cause;
        std::filesystem::create_directories(path.parent_path(), cause);
        if (cause) {
            return fail("cannot make this folder: " + cause.message(), pathText(path.parent_path()));
        }
        if (auto written = writeFile(path, text); !written) {
            return written;
        }
    }
    return {};
}

std::string phpAppCommands(const Path& folder) {
    return fmt::format(
        "{0} serve --design no-key --port 8080\n"
        "PROVIDER_URL=http://127.0.0.1:8080 PHP_CLI_SERVER_WORKERS=4 php -S 127.0.0.1:8000 {1}\n"
        "{0} verify http://127.0.0.1:8000/api/v1/charges --ledger http://127.0.0.1:8080 "
        "--other-account 'Authorization: Bearer second'\n",
        idemlabCommand(), shellWord(pathText(folder / "index.php")));
}

} // namespace idemlab
