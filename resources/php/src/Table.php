<?php

declare(strict_types=1);

namespace Idemlab;

/** One table of a design's schema(), and the pieces of SQL that name it. */
final class Table
{
    /** A column of our own, which tells the oldest row. */
    public const SERIAL = '_idemlab_id';

    /** InnoDB allows 3072 bytes in an index, and PostgreSQL about 2700. */
    private const INDEX_BYTES = 2600;

    public readonly string $quoted;
    public readonly ?string $expires;

    /** @var array<string, string> 'text' or 'int', by name */
    private readonly array $columns;

    /** @var array{unique?: list<string>, index?: list<string>} */
    private readonly array $indexes;

    /** @param array{columns: array<string, string>, unique?: mixed, index?: mixed, expires?: string} $definition */
    public function __construct(public readonly string $name, array $definition, private readonly Dialect $dialect)
    {
        $this->columns = array_map(static fn (string $type): string => strtolower(trim($type)), $definition['columns']);
        $this->indexes = array_filter([
            'unique' => array_values((array) ($definition['unique'] ?? [])),
            'index' => array_values((array) ($definition['index'] ?? [])),
        ]);
        $this->expires = $definition['expires'] ?? null;
        $this->quoted = $dialect->quote($name);
        foreach ([$name, ...array_keys($this->columns)] as $identifier) {
            if (preg_match('/^[a-z_]\w{0,47}$/iD', (string) $identifier) !== 1) {
                throw new \ValueError("'$identifier' cannot name a table or a column");
            }
        }
    }

    /** Changes whenever the table would be created differently. */
    public function shape(): string
    {
        return hash('sha256', json_encode([$this->columns, $this->indexes]));
    }

    /** @return list<string> */
    public function creation(): array
    {
        $parts = [self::SERIAL . ' ' . $this->dialect->serialColumn()];
        foreach ($this->columns as $name => $type) {
            $sqlType = $type === 'int' ? 'BIGINT' : $this->dialect->textColumn($this->indexedBytes($name));
            $parts[] = $this->column($name) . " $sqlType";
        }
        $engine = $this->dialect === Dialect::MariaDb ? ' ENGINE = InnoDB' : '';
        $statements = ["CREATE TABLE $this->quoted (" . implode(', ', $parts) . ")$engine"];
        foreach ($this->indexes as $kind => $columns) {
            $statements[] = ($kind === 'unique' ? 'CREATE UNIQUE INDEX ' : 'CREATE INDEX ')
                . $this->dialect->quote("_idemlab_{$kind[0]}_$this->name")
                . " ON $this->quoted (" . implode(', ', array_map($this->column(...), $columns)) . ')';
        }
        return $statements;
    }

    /** The name as SQL. Only a name from the schema passes, so no other text reaches a statement. */
    public function column(int|string $name): string
    {
        if (!isset($this->columns[$name])) {
            throw new \ValueError("the table has no column '$name'");
        }
        return $this->dialect->quote($name);
    }

    public function firstColumn(): string
    {
        return $this->column(array_key_first($this->columns));
    }

    /**
     * Gives each value its column's type, by the conversions on which all three databases agree.
     *
     * @param array<mixed> $map
     * @return array<string, int|string|null> by column, as SQL
     */
    public function cells(array $map): array
    {
        $cells = [];
        foreach ($map as $name => $value) {
            $column = $this->column($name);
            $isText = $this->columns[$name] === 'text';
            $cells[$column] = match (true) {
                $value === null => null,
                $isText && (is_string($value) || is_int($value)) => $this->storable($name, (string) $value),
                !$isText && (is_int($value) || is_bool($value)) => (int) $value,
                is_string($value) && preg_match('/^-?\d+$/D', $value) === 1 && is_int(+$value) => (int) $value,
                default => throw new \ValueError(
                    "the '{$this->columns[$name]}' column '$name' cannot hold this " . get_debug_type($value),
                ),
            };
        }
        return $cells;
    }

    /** Refuses text that the database would cut short in silence, making two keys one. */
    private function storable(string $name, string $text): string
    {
        $most = $this->dialect === Dialect::MariaDb ? $this->indexedBytes($name) : null;
        if (strlen($text) > ($most ?? PHP_INT_MAX)) {
            throw new StoreError("the indexed column '$name' holds at most $most bytes");
        }
        if ($this->dialect === Dialect::Postgres && str_contains($text, "\0")) {
            throw new StoreError("PostgreSQL cannot keep a zero byte in the column '$name'");
        }
        return $text;
    }

    /** The column's share of its widest index, if it is in one. */
    private function indexedBytes(string $name): ?int
    {
        $widths = array_map(count(...), array_filter($this->indexes, fn (array $all): bool => in_array($name, $all)));
        return $widths === [] ? null : intdiv(self::INDEX_BYTES, max($widths));
    }
}
