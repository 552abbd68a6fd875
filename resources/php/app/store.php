<?php

declare(strict_types=1);

namespace Idemlab;

// Loads the design, and gives its store: SQLite beside this file, unless DATABASE_DSN names another.

require_once __DIR__ . '/runtime/autoload.php';
require_once __DIR__ . '/design.php';

return new Store(
    function_exists('Idemlab\schema') ? schema() : [],
    getenv('DATABASE_DSN') ?: 'sqlite:' . __DIR__ . '/records.sqlite',
    getenv('DATABASE_USER') ?: null,
    getenv('DATABASE_PASSWORD') ?: null,
    getenv('DATABASE_ISOLATION') ?: null,
);
