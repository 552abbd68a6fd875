<?php

declare(strict_types=1);

namespace Idemlab;

/** What differs between the three databases. Each case's value is its PDO driver. */
enum Dialect: string
{
    case Postgres = 'pgsql';
    case MariaDb = 'mysql';
    case Sqlite = 'sqlite';

    public static function ofDsn(string $dsn): self
    {
        return self::tryFrom((string) strstr($dsn, ':', true))
            ?? throw new \ValueError('A DSN must start with pgsql:, mysql: or sqlite:');
    }

    /** @return array<int, mixed> */
    public function connectionOptions(): array
    {
        return [\PDO::ATTR_EMULATE_PREPARES => false, \PDO::ATTR_TIMEOUT => 5]
            // Otherwise an update counts only the rows that it changed.
            + ($this === self::MariaDb ? [\PDO::MYSQL_ATTR_FOUND_ROWS => true] : []);
    }

    public function quote(string $name): string
    {
        return $this === self::MariaDb ? "`$name`" : "\"$name\"";
    }

    public function serialColumn(): string
    {
        return match ($this) {
            self::Postgres => 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
            self::MariaDb => 'BIGINT AUTO_INCREMENT PRIMARY KEY',
            self::Sqlite => 'INTEGER PRIMARY KEY',
        };
    }

    /** MariaDB's text types ignore letter case or trailing spaces, so text is kept there as bytes. */
    public function textColumn(?int $indexedBytes): string
    {
        return $this !== self::MariaDb ? 'TEXT' : ($indexedBytes === null ? 'LONGBLOB' : "VARBINARY($indexedBytes)");
    }

    public function insertOrIgnore(string $into): string
    {
        return match ($this) {
            self::Postgres => "INSERT $into ON CONFLICT DO NOTHING",
            self::MariaDb => "INSERT IGNORE $into",
            self::Sqlite => "INSERT OR IGNORE $into",
        };
    }

    /** @return array{list<string>, string} the statements that go before creating tables, and the one after */
    public function creationLock(): array
    {
        return match ($this) {
            self::Postgres => [['BEGIN', "SELECT pg_advisory_xact_lock(hashtext('idemlab'))"], 'COMMIT'],
            self::MariaDb => [["DO GET_LOCK('idemlab', 30)"], "DO RELEASE_LOCK('idemlab')"],
            self::Sqlite => [['PRAGMA journal_mode = WAL', 'BEGIN IMMEDIATE'], 'COMMIT'],
        };
    }

    /** The driver's own text may quote a key or a body, so only its code is kept. */
    public function translate(\PDOException $error): StoreError
    {
        $code = (string) $error->errorInfo[$this === self::Postgres ? 0 : 1];
        [$duplicate, $conflict, $unavailable] = match ($this) {
            self::Postgres => ['23505', '40001|40P01|55P03', '08...|53...|57P..|25006|HY000'],
            self::MariaDb => ['1062', '1020|1205|1213', '1021|1040|1053|1290|1792|1836|1927|20..'],
            self::Sqlite => ['19', '5|6', '8|10|13|14'],
        };
        $is = static fn (string $codes): bool => preg_match("/^(?:$codes)$/", $code) === 1;
        return match (true) {
            $is($duplicate) => new UniqueViolation("duplicate key ($code)"),
            $is($conflict) => new TransactionConflict("conflict with another transaction ($code)"),
            $is($unavailable) => new StoreUnavailable("the store is unavailable ($code)"),
            default => new StoreError("the statement failed ($code)"),
        };
    }
}
