<?php

// One string names the request, the reply is packed into one cell, and a null there means pending.

function schema(): array
{
    return ['log' => [
        'columns' => ['id' => 'text', 'sig' => 'text', 'txn' => 'text', 'out' => 'text', 'ts' => 'text', 'ttl' => 'int'],
        'unique' => ['id'],
        'expires' => 'ttl',
    ]];
}

function handle(Request $r, Store $s, Provider $p): Response
{
    $id = "{$r->account}:{$r->key}";
    $b = $r->body;
    ksort($b);
    $sig = md5(json_encode($b));
    $row = $s->find('log', ['id' => $id]);
    if (!$row && $s->insertOrIgnore('log', ['id' => $id, 'sig' => $sig, 'ts' => 'unix ' . now(), 'ttl' => now() + 86400])) {
        $x = $p->execute($r);
        $s->update('log', ['id' => $id], [
            'txn' => json_decode($x->body, true)['id'],
            'out' => json_encode(['code' => $x->status, 'text' => $x->body]),
        ]);
        return $x;
    }
    if (!$row || is_null($row['out'])) return problem(503, 'busy');
    if ($row['sig'] !== $sig) return problem(400, 'mismatch');
    $o = json_decode($row['out'], true);
    return replay($o['code'], $o['text']);
}
