<?php

declare(strict_types=1);

// The database picks the winner, before anyone touches the card.

function schema(): array
{
    return ['records' => [
        'columns' => [
            'account' => 'text',
            'key' => 'text',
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

    // Of two racing inserts, the unique index lets one through.
    $won = $store->insertOrIgnore('records', $id + ['state' => 'processing']);

    // The loser only reads.
    if (!$won) {
        $record = $store->find('records', $id);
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
