<?php

declare(strict_types=1);

namespace Idemlab;

// The functions of the handler API. sleep() is PHP's own.

/** @param array<mixed>|string $body an array is sent as JSON */
function respond(int $status, array|string $body = ''): Response
{
    $flags = JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR;
    return new Response($status, is_array($body) ? json_encode($body, $flags) : $body);
}

/**
 * An answer that was given before.
 *
 * @param array<mixed>|string $body
 */
function replay(int $status, array|string $body = ''): Response
{
    return new Response($status, respond($status, $body)->body, true);
}

/** An RFC 9457 body. Three codes have standard texts; $detail replaces the text of any code. */
function problem(int $status, string $code, string $detail = ''): Response
{
    [$title, $standard] = match ($code) {
        'missing-key' => ['The idempotency key is missing', 'Send this request with an Idempotency-Key header.'],
        'in-progress' => [
            'The request is still in progress',
            'An earlier request with this key has not finished. Retry it unchanged in a moment.',
        ],
        'key-reused' => [
            'The idempotency key was already used',
            'This key belongs to a different request. Use a new key for a new operation.',
        ],
        default => [$code, $code],
    };
    $body = [
        'type' => "urn:idemlab:problem:$code",
        'title' => $title,
        'status' => $status,
        'detail' => $detail === '' ? $standard : $detail,
        'code' => $code,
    ];
    $flags = JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_LINE_TERMINATORS;
    return new Response($status, json_encode($body, $flags | JSON_INVALID_UTF8_SUBSTITUTE));
}

/** Seconds since 1970. */
function now(): int
{
    return (Environment::$clock ?? time(...))();
}

/** Text that no other call gives. */
function token(): string
{
    return 'tok_' . bin2hex(random_bytes(16));
}

/** The same for two requests that differ only in the order and spacing of their JSON. */
function fingerprint(Request $request): string
{
    return $request->fingerprint();
}

/** @param array<mixed> $context */
function info(string $message, array $context = []): void
{
    if (Environment::$log !== null) {
        (Environment::$log)($message, $context);
        return;
    }
    // As JSON, a line break in a client's key cannot forge a second entry.
    $flags = JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR;
    error_log(json_encode(['message' => $message, 'context' => $context], $flags));
}
