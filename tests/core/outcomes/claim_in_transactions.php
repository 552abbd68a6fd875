<?php

declare(strict_types=1);

// Claim-first as it was recorded in Laravel: one transaction for the claim, and one for the work.

function schema(): array
{
    return ['records' => [
        'columns' => ['key' => 'text', 'hash' => 'text', 'state' => 'text', 'status' => 'int', 'body' => 'text'],
        'index' => ['key'],
    ]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    $id = ['key' => $request->key];
    $store->begin();
    $claimed = $store->insertOrIgnore('records', $id + ['hash' => fingerprint($request), 'state' => 'processing']);
    $store->commit();
    if (!$claimed) {
        $record = $store->find('records', $id);
        if ($record['hash'] !== fingerprint($request)) {
            return problem(422, 'key-reused');
        }
        return $record['state'] === 'processing'
            ? problem(409, 'in-progress')
            : replay($record['status'], $record['body']);
    }

    $store->begin();
    $result = $provider->execute($request);
    $store->update('records', $id, ['state' => 'completed', 'status' => $result->status, 'body' => $result->body]);
    $store->commit();
    return $result;
}
