<?php

declare(strict_types=1);

// Commits a claim on the key before doing anything else.
// It never charges twice, but a crash leaves the key stuck.

function schema(): array
{
    return ['records' => [
        'columns' => [
            'account' => 'text',
            'endpoint' => 'text',
            'key' => 'text',
            'fingerprint' => 'text',
            'state' => 'text',
            'status' => 'int',
            'body' => 'text',
        ],
        'unique' => ['account', 'endpoint', 'key'],
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    if ($request->key === null) {
        return problem(400, 'missing-key');
    }

    // Claim: the unique index lets exactly one insert through.
    $id = [
        'account' => $request->account,
        'endpoint' => $request->endpoint,
        'key' => $request->key,
    ];
    $won = $store->insertOrIgnore('records', $id + [
        'fingerprint' => fingerprint($request),
        'state' => 'processing',
    ]);

    // Everyone else reads the winner's record.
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
        'status' => $result->status,
        'body' => $result->body,
    ]);
    return $result;
}
