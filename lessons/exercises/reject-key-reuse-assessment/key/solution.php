<?php

declare(strict_types=1);

// A key stands for one request. Any other request under it is refused.

function schema(): array
{
    return ['records' => [
        'columns' => [
            'account' => 'text',
            'key' => 'text',
            'fingerprint' => 'text',
            'state' => 'text',
            'status' => 'int',
            'body' => 'text',
        ],
        'unique' => ['account', 'key'],
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    if ($request->key === null) {
        return problem(400, 'missing-key');
    }
    $id = [
        'account' => $request->account,
        'key' => $request->key,
    ];

    // The stamp says when the request was sent, not what it asks for.
    $asked = $request->body;
    unset($asked['sent_at']);
    ksort($asked);
    $fingerprint = hash('sha256', json_encode($asked));
    $won = $store->insertOrIgnore('records', $id + [
        'fingerprint' => $fingerprint,
        'state' => 'processing',
    ]);

    if (!$won) {
        $record = $store->find('records', $id);
        if ($record['fingerprint'] !== $fingerprint) {
            // Identifiers only: the body holds the card number.
            info('idempotency key reused', $id);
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
