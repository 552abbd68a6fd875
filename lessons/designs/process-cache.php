<?php

declare(strict_types=1);

// Remembers each result in this server process's memory.
// The next process has its own, and a crash empties it.

function schema(): array
{
    return [];
}

function handle(Request $request, Memory $memory, Provider $provider): Response
{
    if ($request->key === null) {
        return problem(400, 'missing-key');
    }

    $saved = $memory->get($request->key);
    if ($saved !== null) {
        return replay($saved['status'], $saved['body']);
    }

    $result = $provider->execute($request);
    $memory->set($request->key, [
        'status' => $result->status,
        'body' => $result->body,
    ]);
    return $result;
}
