<?php

declare(strict_types=1);

// The handler that tutorials teach: lock the key's row,
// and do all the work in one transaction.

function schema(): array
{
    return ['records' => [
        'columns' => [
            'key' => 'text',
            'state' => 'text',
            'hash' => 'text',
            'status' => 'int',
            'body' => 'text',
        ],
        'index' => ['key'],
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    if ($request->key === null) {
        return problem(400, 'missing-key');
    }

    $store->begin();
    $id = ['key' => $request->key];
    $record = $store->findForUpdate('records', $id);
    if ($record !== null) {
        if ($record['state'] === 'processing') {
            return problem(409, 'in-progress');
        }
        return replay($record['status'], $record['body']);
    }

    $store->insert('records', $id + [
        'state' => 'processing',
        'hash' => hash('sha256', $request->rawBody),
    ]);
    $result = $provider->execute($request);
    $store->update('records', $id, [
        'state' => 'completed',
        'status' => $result->status,
        'body' => $result->body,
    ]);
    $store->commit();
    return $result;
}
