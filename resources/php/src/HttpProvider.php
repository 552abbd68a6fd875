<?php

declare(strict_types=1);

namespace Idemlab;

/** The provider that `idemlab serve --design no-key` plays. */
final class HttpProvider implements Provider
{
    private readonly string $url;

    /** @param float $timeout seconds; keep it below the design's lease */
    public function __construct(string $url, private readonly string $account, private readonly float $timeout = 20)
    {
        if (preg_match('~^https?://[^/\s]~', $url) !== 1) {
            throw new \ValueError("The provider's URL must be like http://127.0.0.1:8080");
        }
        $this->url = rtrim($url, '/');
    }

    public function execute(Request $request, ?string $key = null): Response
    {
        $headers = ['Content-Type: application/json'];
        if ($key !== null) {
            $headers[] = 'Idemlab-Provider-Key: ' . rawurlencode($key);
        }
        // The client's own key only labels the effect in the ledger.
        if (preg_match('/^[ -~]{1,255}$/D', $request->key ?? '') === 1) {
            $headers[] = 'Idempotency-Key: "' . addcslashes($request->key, '"\\') . '"';
        }
        return $this->send($request->method, $request->path, $headers, $request->rawBody);
    }

    public function lookup(string $key): ?Response
    {
        $reply = $this->send('GET', '/_idemlab/provider-result?key=' . rawurlencode($key), [], '');
        if ($reply->status === 404) {
            return null;
        }
        $result = $reply->status === 200 ? json_decode($reply->body, true) : null;
        if (!is_int($result['status'] ?? null) || !is_string($result['body'] ?? null)) {
            throw new ProviderTimeout("The provider answered a lookup with $reply->status and no result");
        }
        return new Response($result['status'], $result['body']);
    }

    /** @param list<string> $headers */
    private function send(string $method, string $target, array $headers, string $body): Response
    {
        $context = stream_context_create(['http' => [
            'method' => $method,
            'header' => [...$headers, 'Authorization: Bearer ' . rawurlencode($this->account)],
            'content' => $body,
            'timeout' => $this->timeout,
            'ignore_errors' => true,
            'follow_location' => false,
        ]]);
        $stream = @fopen($this->url . '/' . ltrim($target, '/'), 'r', false, $context);
        if ($stream === false) {
            throw new ProviderTimeout('The provider did not answer');
        }
        $reply = (string) @stream_get_contents($stream);
        $details = stream_get_meta_data($stream);
        $head = implode("\n", $details['wrapper_data']);
        $status = (int) substr($head, strlen('HTTP/1.1 '), 3);
        $cutShort = preg_match('/^Content-Length: *(\d+)/mi', $head, $length) === 1 && strlen($reply) < $length[1];
        // A reply that is stored gets replayed for good, so only a whole and definite one may pass.
        if ($cutShort || $details['timed_out'] || $status < 200 || $status >= 500) {
            throw new ProviderTimeout("The provider's answer ($status) does not say what happened");
        }
        return new Response($status, $reply);
    }
}
