<?php

declare(strict_types=1);

namespace Idemlab;

/** One connection to the database, opened on first use, and the state of its transaction. */
final class Connection
{
    private const ISOLATIONS = ['read-committed', 'repeatable-read', 'serializable'];

    public readonly Dialect $dialect;

    /** @var array<string, Table> */
    public readonly array $tables;

    private ?\PDO $pdo = null;
    private bool $inTransaction = false;

    /** @param array<string, array<mixed>> $schema */
    public function __construct(
        array $schema,
        #[\SensitiveParameter] private readonly string $dsn,
        private readonly ?string $user,
        #[\SensitiveParameter] private readonly ?string $password,
        private readonly ?string $isolation,
    ) {
        $this->dialect = Dialect::ofDsn($dsn);
        if (!in_array($this->dialect->value, \PDO::getAvailableDrivers(), true)) {
            throw new \ValueError("PHP's extension pdo_{$this->dialect->value} is not installed");
        }
        if ($isolation !== null && !in_array($isolation, self::ISOLATIONS, true)) {
            throw new \ValueError('The isolation must be one of ' . implode(', ', self::ISOLATIONS));
        }
        $tables = [];
        foreach ($schema as $name => $definition) {
            $tables[$name] = new Table($name, $definition, $this->dialect);
        }
        $this->tables = $tables;
    }

    /**
     * @param array<int|string|null> $values one for each ?, in order
     * @throws StoreError
     */
    public function run(string $sql, array $values = []): \PDOStatement
    {
        if ($this->pdo === null && $this->inTransaction) {
            throw new StoreUnavailable('the transaction was lost with its connection');
        }
        try {
            $statement = ($this->pdo ??= $this->open())->prepare($sql);
            foreach (array_values($values) as $position => $value) {
                $statement->bindValue($position + 1, $value, is_int($value) ? \PDO::PARAM_INT : \PDO::PARAM_STR);
            }
            $statement->execute();
            return $statement;
        } catch (\PDOException $error) {
            $failure = $this->dialect->translate($error);
            if ($failure instanceof StoreUnavailable) {
                $this->pdo = null;
            } elseif ($this->dialect === Dialect::MariaDb && $error->errorInfo[1] === 1213) {
                // MariaDB has rolled back the victim of a deadlock.
                $this->inTransaction = false;
            }
            throw $failure;
        }
    }

    public function begin(): void
    {
        // MariaDB would commit the open one.
        if ($this->inTransaction) {
            throw new StoreError('a transaction is already open');
        }
        $this->run('BEGIN');
        $this->inTransaction = true;
    }

    public function commit(): void
    {
        if (!$this->inTransaction) {
            return;
        }
        try {
            $this->run('COMMIT');
            $this->inTransaction = false;
        } finally {
            $this->rollback();
        }
    }

    public function rollback(): void
    {
        try {
            if ($this->inTransaction) {
                $this->run('ROLLBACK');
            }
        } catch (StoreError) {
            // Closing the connection rolls back too.
            $this->pdo = null;
        }
        $this->inTransaction = false;
    }

    private function open(): \PDO
    {
        try {
            $pdo = new \PDO($this->dsn, $this->user, $this->password, $this->dialect->connectionOptions());
        } catch (\PDOException $error) {
            info('the store cannot be reached', ['cause' => $error->getMessage()]);
            throw new StoreUnavailable('the store cannot be reached');
        }
        (new Catalog($pdo, $this->dialect))->ensure($this->tables);
        if ($this->isolation !== null && $this->dialect !== Dialect::Sqlite) {
            $scope = $this->dialect === Dialect::Postgres ? 'SESSION CHARACTERISTICS AS' : 'SESSION';
            $pdo->exec("SET $scope TRANSACTION ISOLATION LEVEL " . strtr($this->isolation, '-', ' '));
        }
        return $pdo;
    }
}
