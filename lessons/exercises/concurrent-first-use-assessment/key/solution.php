<?php

declare(strict_types=1);

// Each tab has its own key, so the order number names the operation.

function schema(): array
{
    return ['records' => [
        'columns' => [
            'account' => 'text',
            'order_number' => 'text',
            'state' => 'text',
            'status' => 'int',
            'body' => 'text',
        ],
        'unique' => ['account', 'order_number'],
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    if (!isset($request->body['order'])) {
        return problem(400, 'missing-order');
    }
    $id = [
        'account' => $request->account,
        'order_number' => $request->body['order'],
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
