<?php

// Prints the fingerprint of each request body in the file, which holds one in hexadecimal on each line.

require __DIR__ . '/../../../resources/php/autoload.php';

foreach (file($argv[1], FILE_IGNORE_NEW_LINES) as $body) {
    try {
        echo Idemlab\fingerprint(new Idemlab\Request('acme', 'POST', '/api/v1/charges', null, hex2bin($body))), "\n";
    } catch (Idemlab\InvalidRequest) {
        echo "refused\n";
    }
}
