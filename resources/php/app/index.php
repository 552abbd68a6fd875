<?php

declare(strict_types=1);

namespace Idemlab;

// Serves POST /api/v1/charges with design.php. README.md says how to start it.

require_once __DIR__ . '/runtime/autoload.php';

// A client that hangs up must not stop its worker, and a warning must not end up in a stored reply.
ignore_user_abort(true);
ini_set('display_errors', '0');
ini_set('log_errors', '1');

$response = (static function (): Response {
    $path = explode('?', $_SERVER['REQUEST_URI'])[0];
    if ("{$_SERVER['REQUEST_METHOD']} $path" !== 'POST /api/v1/charges') {
        return problem(404, 'not-found', 'This app serves only POST /api/v1/charges.');
    }
    // Browsers send an Origin with every POST, and no web page has reason to make a charge here.
    if (isset($_SERVER['HTTP_ORIGIN'])) {
        return problem(403, 'forbidden', 'This app does not answer web pages.');
    }
    $body = file_get_contents('php://input', length: Request::MAX_BODY_BYTES + 1);
    if (max(strlen($body), $_SERVER['CONTENT_LENGTH'] ?? 0) > Request::MAX_BODY_BYTES) {
        return problem(413, 'body-too-large', 'A body can be at most 1 MiB.');
    }

    // Any credential is accepted here. A real application checks it, and uses the ID of its owner.
    $bearer = preg_match('/^Bearer +(\S+)/i', $_SERVER['HTTP_AUTHORIZATION'] ?? '', $match) === 1 ? $match[1] : null;
    $credential = $bearer ?? $_SERVER['PHP_AUTH_USER'] ?? null;
    $account = $credential === null ? 'anonymous' : 'acct_' . substr(hash('sha256', $credential), 0, 16);

    try {
        $key = Request::keyFromHeader($_SERVER['HTTP_IDEMPOTENCY_KEY'] ?? null);
        $request = new Request($account, 'POST', $path, $key, $body);
        $url = getenv('PROVIDER_URL') ?: throw new \ValueError('Set PROVIDER_URL to the address of `idemlab serve`');
        $store = require __DIR__ . '/store.php';
        return (new Handler(handle(...), $store, new HttpProvider($url, $account)))->answer($request);
    } catch (InvalidRequest $invalid) {
        return problem(400, 'invalid-request', $invalid->getMessage());
    } catch (\ValueError $setting) {
        return problem(500, 'not-configured', "{$setting->getMessage()}.");
    }
})();

http_response_code($response->status);
foreach ($response->headers() as $name => $value) {
    header("$name: $value");
}
echo $response->body;
