<?php

declare(strict_types=1);

// One record for each request. Every field is there for a reason.

const RETENTION_SECONDS = 72 * 60 * 60;

function schema(): array
{
    return ['records' => [
        'columns' => [
            'account' => 'text',
            'endpoint' => 'text',
            'key' => 'text',
            'fingerprint' => 'text',
            'state' => 'text',
            'payment_id' => 'text',
            'status' => 'int',
            'body' => 'text',
            'created_at' => 'int',
            'expires_at' => 'int',
        ],
        'unique' => ['account', 'endpoint', 'key'],
        'expires' => 'expires_at',
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    if ($request->key === null) {
        return problem(400, 'missing-key');
    }
    $id = [
        'account' => $request->account,
        'endpoint' => $request->endpoint,
        'key' => $request->key,
    ];
    $won = $store->insertOrIgnore('records', $id + [
        'fingerprint' => fingerprint($request),
        'state' => 'processing',
        'created_at' => now(),
        'expires_at' => now() + RETENTION_SECONDS,
    ]);

    if (!$won) {
        $record = $store->find('records', $id);
        if ($record['fingerprint'] !== fingerprint($request)) {
            return problem(422, 'key-reused');
        }
        if ($record['state'] === 'processing') {
            return problem(409, 'in-progress');
        }
        return replay($record['status'], $record['body']);
    }

    $result = $provider->execute($request);
    $store->update('records', $id, [
        'state' => 'completed',
        'payment_id' => json_decode($result->body, true)['id'] ?? null,
        'status' => $result->status,
        'body' => $result->body,
    ]);
    return $result;
}
