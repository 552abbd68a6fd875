<?php

// A server process of the exported app in $argv[1], which the test drives with lines of JSON. Unless
// PROVIDER_URL is set the test is also the provider, and so can hold a worker at its charge.

namespace Idemlab;

require "$argv[1]/runtime/autoload.php";

function tell(array $message): void
{
    echo json_encode($message), "\n";
}

final class TestProvider implements Provider
{
    public function execute(Request $request, ?string $key = null): Response
    {
        tell(['execute' => $key ?? '']);
        $reply = json_decode(fgets(STDIN), true) ?? throw new ProviderTimeout();
        return new Response($reply['status'], $reply['body']);
    }

    public function lookup(string $key): ?Response
    {
        throw new \LogicException('The test does not answer lookups');
    }
}

Environment::$log = function ($message, $context) use (&$logs) {
    $logs[] = str_starts_with($message, 'uncaught') ? $message : [$message, $context];
};
tell(['ready' => true]);
while ($order = json_decode(fgets(STDIN), true)) {
    Environment::$clock = fn () => $order['now'];
    $store = require "$argv[1]/store.php";
    if (!isset($order['body'])) {
        tell(['swept' => $store->sweep()]);
        continue;
    }
    $logs = [];
    $request = new Request($order['account'], 'POST', '/api/v1/charges', $order['key'], $order['body']);
    $provider = getenv('PROVIDER_URL') ? new HttpProvider(getenv('PROVIDER_URL'), $request->account) : new TestProvider();
    tell((array) (new Handler(handle(...), $store, $provider))->answer($request) + ['logs' => $logs]);
}
