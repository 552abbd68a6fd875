<?php

declare(strict_types=1);

// Loads the runtime in a project that does not use Composer.

spl_autoload_register(static function (string $class): void {
    $file = __DIR__ . '/src/' . substr($class, strlen('Idemlab\\')) . '.php';
    if (str_starts_with($class, 'Idemlab\\') && is_file($file)) {
        require $file;
    }
});

require_once __DIR__ . '/src/functions.php';
