<?php

declare(strict_types=1);

namespace Idemlab;

/** Creates a design's tables once, and notices when schema() no longer describes them. */
final class Catalog
{
    private const FORMAT = 1;

    public function __construct(private readonly \PDO $pdo, private readonly Dialect $dialect)
    {
    }

    /**
     * @param array<string, Table> $tables
     * @throws \LogicException if a table exists in another shape
     */
    public function ensure(array $tables): void
    {
        try {
            if ($this->missing($tables) === []) {
                return;
            }
        } catch (\PDOException) {
            // The catalog does not exist yet. Any other cause shows again below.
        }
        [$lock, $unlock] = $this->dialect->creationLock();
        array_map($this->waitFor(...), $lock);
        $this->pdo->exec('CREATE TABLE IF NOT EXISTS _idemlab_tables (name TEXT, shape TEXT, format INTEGER)');
        array_map($this->create(...), $this->missing($tables));
        $this->pdo->exec($unlock);
    }

    /**
     * @param array<string, Table> $tables
     * @return array<string, Table>
     */
    private function missing(array $tables): array
    {
        foreach ($this->pdo->query('SELECT name, shape, format FROM _idemlab_tables') as [$name, $shape, $format]) {
            if ($format > self::FORMAT) {
                throw new \LogicException("The table '$name' was made by a newer idemlab runtime. Use that one.");
            }
            if (isset($tables[$name]) && $tables[$name]->shape() !== $shape) {
                throw new \LogicException(
                    "The table '$name' was made from another schema(). Use a new table name or a new database.",
                );
            }
            unset($tables[$name]);
        }
        return $tables;
    }

    private function create(Table $table): void
    {
        try {
            array_map($this->pdo->exec(...), $table->creation());
        } catch (\PDOException $cause) {
            throw new \LogicException("The table '$table->name' cannot be made: {$cause->getMessage()}");
        }
        $entry = [$table->name, $table->shape(), self::FORMAT];
        $this->pdo->prepare('INSERT INTO _idemlab_tables VALUES (?, ?, ?)')->execute($entry);
    }

    /** SQLite does not wait for the lock that a change of journal needs. */
    private function waitFor(string $statement): void
    {
        for ($deadline = microtime(true) + 5;; usleep(10_000)) {
            try {
                $this->pdo->exec($statement);
                return;
            } catch (\PDOException $error) {
                if (!$this->dialect->translate($error) instanceof TransactionConflict || microtime(true) > $deadline) {
                    throw $error;
                }
            }
        }
    }
}
