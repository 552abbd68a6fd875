<?php

// Everyone makes sure of the row, and whoever moves it from NEW to RUNNING charges.

function schema(): array
{
    return ['jobs' => [
        'columns' => [
            'user' => 'text', 'token' => 'text', 'payload' => 'text', 'step' => 'text', 'receipt' => 'text',
            'status' => 'int', 'response' => 'text', 'minute' => 'int', 'deadline' => 'int',
        ],
        'unique' => ['token', 'user'],
        'expires' => 'deadline',
    ]];
}

function canonical($value)
{
    if (is_array($value)) {
        ksort($value);
        foreach ($value as $name => $member) {
            $value[$name] = canonical($member);
        }
    }
    return $value;
}

function handle(Store $store, Provider $provider, Request $request): Response
{
    $job = ['user' => $request->account, 'token' => $request->key];
    $payload = sha1(json_encode(canonical($request->body)));
    $store->insertOrIgnore('jobs', $job + [
        'payload' => $payload, 'step' => 'NEW', 'minute' => intdiv(now(), 60), 'deadline' => now() + 25 * 3600,
    ]);
    if ($store->update('jobs', $job + ['payload' => $payload, 'step' => 'NEW'], ['step' => 'RUNNING']) === 1) {
        $charge = $provider->execute($request);
        $store->update('jobs', $job, [
            'step' => 'DONE',
            'receipt' => json_decode($charge->body, true)['id'],
            'status' => $charge->status,
            'response' => $charge->body,
        ]);
        return $charge;
    }
    $row = $store->find('jobs', $job);
    return match (true) {
        $row['payload'] !== $payload => problem(422, 'key-reused'),
        $row['step'] === 'DONE' => replay($row['status'], $row['response']),
        default => problem(409, 'in-progress'),
    };
}
