<?php

declare(strict_types=1);

namespace Idemlab;

function handle(): Response
{
    foreach (['overridden', 'kept', 'swallowed', 'chained', 'nested', 'checked', 'silent', 'never'] as $case) {
        try {
            info($case, [attempt($case)]);
        } catch (\Throwable $e) {
            do {
                info($e->getMessage(), [$e, $e->getCode()]);
            } while ($e = $e->getPrevious());
        }
    }
    info('defaults', [defaults(1, 2), defaults(1, 2, d: 5), defaults(...['b' => 1, 'a' => 2]), defaults(...[1, 2], d: 0)]);
    throw new \LogicException('at last');
}

function attempt(string $case): ?int
{
    $number = 1;
    try {
        try {
            switch ($case) {
                case 'swallowed':
                case 'chained':
                    throw new \RangeException(code: 7, message: 'first');
                case 'checked':
                    return 'text';
                case 'never':
                    stop();
                case 'silent':
                    break;
                default:
                    return $number;
            }
        } finally {
            $number++;
            sleep(0);
            if ($case === 'overridden' || $case === 'swallowed') {
                return $number;
            }
            if ($case === 'chained') {
                throw new \Exception('second', 0, new \Error('its own cause'));
            }
            try {
                try {
                    if ($case === 'nested') {
                        return 50;
                    }
                } finally {
                    throw new \Exception('cancels that return');
                }
            } catch (\Exception) {
                info('caught inside');
            }
        }
    } finally {
        info('outer', [$number]);
    }
}

function stop(): never
{
}

function defaults(int $a, int $b, float $c = 3, string $e = null, int $d = 4): array
{
    return [$a, $b, $c, $e, $d];
}
