<?php

declare(strict_types=1);

// Looks for the order, charges, and only then records it.

function schema(): array
{
    return ['paid' => ['columns' => ['order_number' => 'text', 'status' => 'int', 'body' => 'text']]];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    $id = ['order_number' => $request->body['order']];
    $paid = $store->find('paid', $id);
    if ($paid !== null) {
        return replay($paid['status'], $paid['body']);
    }
    $result = $provider->execute($request);
    $store->insert('paid', $id + ['status' => $result->status, 'body' => $result->body]);
    return $result;
}
