<?php

// An account's requests take turns on its row, which is no record and never expires.

function schema(): array
{
    return [
        'shops' => ['columns' => ['name' => 'text'], 'unique' => ['name']],
        'payments' => [
            'columns' => [
                'shop' => 'text', 'idem_key' => 'text', 'digest' => 'text', 'progress' => 'text', 'psp_ref' => 'text',
                'code' => 'int', 'json' => 'text', 'asked_at' => 'int', 'purge_at' => 'int',
            ],
            'index' => ['shop', 'idem_key'],
            'expires' => 'purge_at',
        ],
    ];
}

function handle(Request $request, Store $store, Provider $provider): Response
{
    $arrived = now();
    $store->insertOrIgnore('shops', ['name' => $request->account]);
    $store->begin();
    $store->findForUpdate('shops', ['name' => $request->account]);
    $where = ['shop' => $request->account, 'idem_key' => $request->key];
    $digest = hash_hmac('sha256', fingerprint($request), 'pepper');
    $earlier = $store->find('payments', $where);
    if ($earlier !== null) {
        $store->rollback();
        if (!hash_equals($earlier['digest'], $digest)) {
            info("Key {$request->key} of {$request->account} was reused");
            return problem(409, 'key-reused');
        }
        return replay($earlier['code'], $earlier['json']);
    }
    $answer = $provider->execute($request);
    $store->insert('payments', [
        ...$where,
        'digest' => $digest,
        'progress' => $answer->status === 200 ? 'paid' : 'declined',
        'psp_ref' => json_decode($answer->body, true)['id'],
        'code' => $answer->status,
        'json' => $answer->body,
        'asked_at' => $arrived,
        'purge_at' => now() + 2 * 24 * 3600,
    ]);
    $store->commit();
    return $answer;
}
