<?php

declare(strict_types=1);

namespace Idemlab;

/**
 * The memory of one server process, which is lost when that process ends.
 *
 * PHP forgets its variables after each request, but keeps a persistent connection.
 */
final class Memory
{
    private readonly \PDO $values;

    public function __construct()
    {
        $this->values = new \PDO('sqlite::memory:', options: [\PDO::ATTR_PERSISTENT => 'idemlab-memory']);
        $this->values->exec('CREATE TABLE IF NOT EXISTS memory (name TEXT PRIMARY KEY, value TEXT)');
    }

    /** Null if nothing was set under this name. */
    public function get(string $name): mixed
    {
        $query = $this->values->prepare('SELECT value FROM memory WHERE name = ?');
        $query->execute([$name]);
        return unserialize($query->fetchColumn() ?: serialize(null));
    }

    public function set(string $name, mixed $value): void
    {
        $this->values->prepare('REPLACE INTO memory VALUES (?, ?)')->execute([$name, serialize($value)]);
    }
}
