<?php

declare(strict_types=1);

namespace Idemlab;

/** Where now() and info() go. A framework or a test may set these. */
final class Environment
{
    /** @var ?\Closure(): int by default, time() */
    public static ?\Closure $clock = null;

    /** @var ?\Closure(string, array<mixed>): mixed by default, a line of JSON to error_log() */
    public static ?\Closure $log = null;
}
