#include "core/trace/store_events.h"

namespace idemlab {

Statement statementFor(const Schema& schema, const StoreOperation& operation, SqlDialect dialect) {
    Statement statement{.verb = operation.verb, .sql = displaySql(schema, operation, dialect)};
    if (operation.verb >= Verb::Begin) {
        return statement;
    }
    const Table& table = schema.tables[operation.table];
    statement.table = table.name;
    for (const Cell& cell : operation.values) {
        const std::string& column = table.columns[cell.column].name;
        if ((column == "state" || column == "status") && cell.value.isString()) {
            statement.state = shortened(cell.value.asString(), 12);
        }
    }
    return statement;
}

} // namespace idemlab
