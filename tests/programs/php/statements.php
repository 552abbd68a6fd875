<?php

// Runs the statements that the request lists, and answers with what each gave or threw.

function schema(): array
{
    return ['Records' => [
        'columns' => ['key' => 'text', 'order' => 'int', 'Note' => 'text'],
        'unique' => ['key', 'order'],
        'index' => 'Note',
        'expires' => 'order',
    ]];
}

function handle(Request $request, Store $store): Response
{
    $results = [];
    foreach ($request->body['statements'] as [$verb, $first, $second]) {
        try {
            $results[] = match ($verb) {
                'find' => $store->find('Records', $first),
                'lock' => $store->findForUpdate('Records', $first),
                'insert' => $store->insert('Records', $first + $second),
                'ignore' => $store->insertOrIgnore('Records', $first + $second),
                'update' => $store->update('Records', $first, array_slice($second, 0, 1)),
                'delete' => $store->delete('Records', $first + $second),
                'begin' => $store->begin(),
                'commit' => $store->commit(),
                'rollback' => $store->rollback(),
            };
        } catch (StoreError | ValueError $error) {
            $results[] = $error::class;
        }
    }
    return respond(200, $results);
}
