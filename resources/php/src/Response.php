<?php

declare(strict_types=1);

namespace Idemlab;

/** An answer. Designs make one with respond(), replay() or problem(). */
final class Response
{
    public function __construct(
        public readonly int $status,
        public readonly string $body,
        public readonly bool $replayed = false,
    ) {
        if ($status < 200 || $status > 599) {
            throw new \ValueError("A status must be from 200 to 599, not $status");
        }
    }

    /** @return array<string, string> the HTTP headers that go with it */
    public function headers(): array
    {
        return ['Content-Type' => $this->status < 400 ? 'application/json' : 'application/problem+json']
            + ($this->replayed ? ['Idempotent-Replayed' => 'true'] : [])
            + ($this->status === 409 ? ['Retry-After' => '1'] : []);
    }
}
