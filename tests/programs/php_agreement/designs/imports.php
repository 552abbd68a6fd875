<?php

use Idemlab\{Request, Response as Answer, function problem};
use Idemlab\Provider, RuntimeException;
use function Idemlab\respond as reply;
use function strlen;
use const JSON_THROW_ON_ERROR;

function handle(Provider $provider, ?Request $request = null): Answer
{
    try {
        $provider->EXECUTE($request);
    } catch (Idemlab\StoreError | \ProviderTimeout $e) {
        info($e->getMessage(), [$e instanceof runtimeexception, $e instanceof \Throwable, $e::class, $e->getPrevious()]);
    }
    info('names', [\strlen(12), Idemlab\now(), \Idemlab\now(), \key(), Answer::class, JSON_THROW_ON_ERROR]);
    info('fingerprint', [fingerprint($request), $request->endpoint, $request->body, isset($request->key)]);
    info('lookup', [$provider->lookup('none')?->status, $provider->lookup('none')?->body[0] ?? 'no body']);
    $same = $one = reply('200', 'a');
    info('objects', [$one === $same, $one === reply(200, 'a'), $one == reply(200, 'a'), json_encode($one)]);
    foreach (['missing-key', 'in-progress', 'key-reused', 'other'] as $code) {
        info($code, [problem(409, $code)]);
    }
    return replay(402, json_decode('{"a":{"b":"c"}}')->a->b);
}

// PHP has a key() too, but not in the namespace that a design runs in.
function key(): string
{
    return 'own';
}
