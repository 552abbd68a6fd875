#include "core/store/data_folder.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace idemlab::live {

class DataFolderTest : public QObject {
    Q_OBJECT

    const Schema schema_{{{"records", {{"key"}, {"status", ColumnType::Int}}, {{{0}, true}}}}};
    std::optional<QTemporaryDir> temporary_;
    Path folder_;

    [[nodiscard]] std::map<Path, std::string> contents() const {
        std::map<Path, std::string> files;
        for (const Path& file : listFolder(folder_)) {
            files[file] = readBytes(file, 1 << 24).value();
        }
        return files;
    }

    void verifyRefusedUntouched(const Schema& schema, std::string_view cause) {
        const auto before = contents();
        const auto opened = openDataFolder(folder_, schema);
        QVERIFY(!opened);
        QVERIFY2(opened.error().describe().find(cause) != std::string::npos,
                 opened.error().describe().c_str());
        QVERIFY(contents() == before);
    }

private Q_SLOTS:
    void init() {
        folder_ = pathFromText(temporary_.emplace().filePath("données ?#/new").toStdString());
        VERIFY_OK(openDataFolder(folder_, schema_));
    }

    void anotherSchemaIsRefusedUntouched() {
        Schema plainIndex = schema_;
        plainIndex.tables[0].indexes[0].unique = false;
        verifyRefusedUntouched(plainIndex, "records(key text, status int; unique key)");
        verifyRefusedUntouched({}, "another schema");
    }

    void aNewerFormatIsRefusedUntouched() {
        VERIFY_OK(writeFile(folder_ / "idemlab.json", R"({"format":2})"));
        verifyRefusedUntouched(schema_, "format 2");
    }

    void databasesOfUnknownMakeAreRefusedUntouched() {
        std::filesystem::remove(folder_ / "idemlab.json");
        verifyRefusedUntouched(schema_, "no idemlab.json");
    }

    void aDamagedDatabaseIsNamed() {
        VERIFY_OK(writeFile(folder_ / "ledger.sqlite", std::string(5000, 'x')));
        verifyRefusedUntouched(schema_, "ledger.sqlite: cannot open it");
    }

    void aKeyIsFoundInEveryRunOfTheLedgersIndex() {
        const auto data = openDataFolder(folder_, schema_);
        const CardAliases none;
        std::vector<Request> requests;
        for (const char* key : {"rare", "common"}) {
            requests.push_back(makeRequest("acme", "POST", "/api/v1/emails", key, "").value());
        }
        for (int i = 0; i < 2100; ++i) {
            data->ledger->execute({requests[i % 1000 == 0 ? 0 : 1], none, {}, {std::to_string(i)}},
                                  [](const auto&) {});
        }
        data->ledger->flush();
        QCOMPARE(data->ledger->counts("rare"), (EffectCounts{{Operation::Email, 3}}));
        QCOMPARE(data->ledger->counts({}), (EffectCounts{{Operation::Email, 2100}}));
        QCOMPARE(data->ledger->lines("rare", 1, 10).front().effect.id, "em_1000");
    }
};

IDEMLAB_SUITE(DataFolderTest);

} // namespace idemlab::live

#include "data_folder_test.moc"
