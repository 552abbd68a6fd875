<?php

// Catches the index's exception. States are numbers, and the creation time is in milliseconds.

const STARTED = 0;
const FINISHED = 1;
const KEEP = 30 * 3600;

function schema(): array
{
    return ['IdempotencyRecord' => [
        'columns' => [
            'merchantId' => 'text', 'requestKey' => 'text', 'requestHash' => 'text', 'phase' => 'int',
            'chargeId' => 'text', 'httpCode' => 'int', 'httpBody' => 'text', 'createdMs' => 'int', 'deleteAfter' => 'int',
        ],
        'unique' => ['merchantId', 'requestKey'],
        'expires' => 'deleteAfter',
    ]];
}

function computeHash(Request $req): string
{
    return fingerprint($req);
}

function handle(Request $req, Store $db, Provider $gateway): Response
{
    $pk = ['merchantId' => $req->account, 'requestKey' => $req->key];
    try {
        $db->insert('IdempotencyRecord', array_merge($pk, [
            'requestHash' => computeHash($req),
            'phase' => STARTED,
            'createdMs' => now() * 1000,
            'deleteAfter' => now() + KEEP,
        ]));
    } catch (UniqueViolation $e) {
        $existing = $db->find('IdempotencyRecord', $pk);
        if ($existing['requestHash'] != computeHash($req)) {
            return respond(422, ['message' => 'Key already used']);
        } else if ($existing['phase'] == STARTED) {
            return respond(409, ['message' => 'Busy']);
        } else {
            return respond($existing['httpCode'], $existing['httpBody']);
        }
    }
    $res = $gateway->execute($req);
    $db->update('IdempotencyRecord', $pk, [
        'phase' => FINISHED,
        'chargeId' => json_decode($res->body)->id,
        'httpCode' => $res->status,
        'httpBody' => $res->body,
    ]);
    return $res;
}
