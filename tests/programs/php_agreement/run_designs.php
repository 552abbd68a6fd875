<?php

// Runs each design in the folder through the runtime, in a process of its own, and writes beside it what it
// logged, warned and answered. transcript.cpp writes the same for the interpreter.

namespace Idemlab;

require __DIR__ . '/../../../resources/php/autoload.php';

function exactly($value)
{
    if (is_array($value) || is_object($value)) {
        $members = $value instanceof \Throwable ? [] : (array) $value;
        $parts = array_map(fn ($key, $member) => exactly($key) . '=>' . exactly($member) . ',', array_keys($members), $members);
        return get_debug_type($value) . '[' . implode($parts) . ']';
    }
    return match (true) {
        is_string($value) => '"' . rawurlencode($value) . '"',
        is_float($value) => is_nan($value) ? 'NAN' : 'float:' . bin2hex(pack('E', $value)),
        default => json_encode($value),
    };
}

// The interpreter reports 20 warnings in each step, and a sleep starts a new step.
function sleep($seconds)
{
    $GLOBALS['warnings'] = 0;
    return 0;
}

final class NoProvider implements Provider
{
    public function execute(Request $request, ?string $key = null): Response
    {
        throw new ProviderTimeout('The provider did not answer');
    }

    public function lookup(string $key): ?Response
    {
        return null;
    }
}

error_reporting(E_ALL);
ini_set('display_errors', '1');
ini_set('zend.exception_string_param_max_len', '0');
Environment::$clock = fn () => 1000;
Environment::$log = function ($message, $context) {
    // A design has no file names or namespaces to put in a message.
    $message = preg_replace(['/, called in .*/s', '/Idemlab\\\\(?=\w+(::\w+)?\(\): )/'], '', $message);
    echo str_starts_with($message, 'uncaught ') ? '' : 'log ' . rawurlencode($message) . ' ' . exactly($context) . "\n";
};
$request = new Request('acme', 'POST', '/api/v1/charges', 'k1', '{"amount":5000}');

foreach (glob("$argv[1]/*.php") as $file) {
    if (pcntl_fork() === 0) {
        ob_start(fn ($output) => file_put_contents("$file.txt", $output) ? '' : '');
        set_error_handler(fn () => true);
        require $file;
        sleep(0);
        set_error_handler(function ($level, $message) {
            echo ++$GLOBALS['warnings'] <= 20 ? 'warning ' . rawurlencode($message) . "\n" : '';
        });
        $response = (new Handler(handle(...), new Store([], 'sqlite::memory:'), new NoProvider()))->answer($request);
        echo 'answer ', exactly($response), "\n";
        ob_end_flush();
        // Shutting PHP down takes far longer than running the design.
        posix_kill(getmypid(), SIGKILL);
    }
    pcntl_wait($status);
}
