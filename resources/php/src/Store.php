<?php

declare(strict_types=1);

namespace Idemlab;

/**
 * A design's tables. Outside begin(), each statement commits alone.
 *
 * A $where is a map of equalities, in which null means IS NULL. Statements throw a StoreError.
 */
final class Store
{
    private readonly Connection $connection;

    /**
     * Connects on first use, and creates the tables if need be. The connection is its own, so that a claim
     * commits whatever the rest of the application is doing.
     *
     * @param array<string, array<mixed>> $schema what the design's schema() returns
     * @param ?string $isolation read-committed, repeatable-read or serializable; null for the database's own
     */
    public function __construct(
        array $schema,
        #[\SensitiveParameter] string $dsn,
        ?string $user = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $isolation = null,
    ) {
        $this->connection = new Connection($schema, $dsn, $user, $password, $isolation);
    }

    /**
     * @param array<string, mixed> $where
     * @return ?array<string, int|string|null> the oldest match
     */
    public function find(string $table, array $where): ?array
    {
        return $this->oldest($table, $where, '');
    }

    /**
     * Like find(), and locks every match until the transaction ends. SQLite has no row locks.
     *
     * @param array<string, mixed> $where
     * @return ?array<string, int|string|null>
     */
    public function findForUpdate(string $table, array $where): ?array
    {
        return $this->oldest($table, $where, $this->connection->dialect === Dialect::Sqlite ? '' : ' FOR UPDATE');
    }

    /** @param array<string, mixed> $row a column that is left out is null */
    public function insert(string $table, array $row): void
    {
        [$into, $values] = $this->into($table, $row);
        $this->connection->run("INSERT $into", $values);
    }

    /**
     * @param array<string, mixed> $row
     * @return bool false if the unique index already holds such a row
     */
    public function insertOrIgnore(string $table, array $row): bool
    {
        [$into, $values] = $this->into($table, $row);
        return $this->connection->run($this->connection->dialect->insertOrIgnore($into), $values)->rowCount() > 0;
    }

    /**
     * @param array<string, mixed> $where
     * @param array<string, mixed> $set
     * @return int the rows matched, whether or not they changed
     */
    public function update(string $table, array $where, array $set): int
    {
        [$filter, $wanted] = $this->filter($table, $where);
        $cells = $this->table($table)->cells($set)
            ?: throw new \ValueError('update() needs at least one column to set');
        $sql = "UPDATE {$this->table($table)->quoted} SET " . implode(' = ?, ', array_keys($cells)) . " = ?$filter";
        return $this->connection->run($sql, [...array_values($cells), ...$wanted])->rowCount();
    }

    /**
     * @param array<string, mixed> $where
     * @return int the rows deleted
     */
    public function delete(string $table, array $where): int
    {
        [$filter, $wanted] = $this->filter($table, $where);
        return $this->connection->run("DELETE FROM {$this->table($table)->quoted}$filter", $wanted)->rowCount();
    }

    public function begin(): void
    {
        $this->connection->begin();
    }

    /** Rolls back a transaction that an error has aborted. */
    public function commit(): void
    {
        $this->connection->commit();
    }

    /** Does nothing outside a transaction, and never throws. */
    public function rollback(): void
    {
        $this->connection->rollback();
    }

    /**
     * The sweeper: deletes the rows whose 'expires' column is in the past.
     *
     * @return int the rows deleted
     */
    public function sweep(): int
    {
        $swept = 0;
        foreach ($this->connection->tables as $table) {
            if ($table->expires !== null) {
                $sql = "DELETE FROM $table->quoted WHERE {$table->column($table->expires)} < ?";
                $swept += $this->connection->run($sql, [now()])->rowCount();
            }
        }
        return $swept;
    }

    private function table(string $name): Table
    {
        return $this->connection->tables[$name] ?? throw new \ValueError("schema() has no table '$name'");
    }

    /**
     * ORDER BY or LIMIT would change which rows the database locks, so the oldest is picked here.
     *
     * @param array<string, mixed> $where
     * @return ?array<string, int|string|null>
     */
    private function oldest(string $table, array $where, string $locking): ?array
    {
        [$filter, $wanted] = $this->filter($table, $where);
        $found = $this->connection->run("SELECT * FROM {$this->table($table)->quoted}$filter$locking", $wanted);
        $rows = array_column($found->fetchAll(\PDO::FETCH_ASSOC), null, Table::SERIAL);
        return $rows === [] ? null : array_slice($rows[min(array_keys($rows))], 1);
    }

    /**
     * @param array<string, mixed> $where
     * @return array{string, list<int|string>}
     */
    private function filter(string $table, array $where): array
    {
        $sql = '';
        $values = [];
        foreach ($this->table($table)->cells($where) as $column => $value) {
            $sql .= ($sql === '' ? ' WHERE ' : ' AND ') . $column . ($value === null ? ' IS NULL' : ' = ?');
            array_push($values, ...(array) $value);
        }
        return [$sql, $values];
    }

    /**
     * @param array<string, mixed> $row
     * @return array{string, array<string, int|string|null>}
     */
    private function into(string $table, array $row): array
    {
        $cells = $this->table($table)->cells($row) ?: [$this->table($table)->firstColumn() => null];
        $columns = implode(', ', array_keys($cells));
        $marks = implode(', ', array_fill(0, count($cells), '?'));
        return ["INTO {$this->table($table)->quoted} ($columns) VALUES ($marks)", $cells];
    }
}
