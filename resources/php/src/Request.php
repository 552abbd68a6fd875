<?php

declare(strict_types=1);

namespace Idemlab;

/** One HTTP request, as a design sees it. */
final class Request
{
    public const MAX_BODY_BYTES = 1 << 20;

    /** The scope of a key, such as "POST /api/v1/charges". */
    public readonly string $endpoint;

    /** @var array<mixed> */
    public readonly array $body;

    private readonly string $canonicalBody;

    /**
     * @param string $account whoever was authenticated; never a value that the client chose
     * @throws InvalidRequest unless the body is a JSON object, or empty
     */
    public function __construct(
        public readonly string $account,
        public readonly string $method,
        public readonly string $path,
        public readonly ?string $key,
        public readonly string $rawBody,
    ) {
        $json = trim($rawBody, " \t\r\n") === '' ? '{}' : $rawBody;
        $this->endpoint = "$method $path";
        $this->canonicalBody = CanonicalJson::of($json);
        if ($this->canonicalBody[0] !== '{') {
            throw new InvalidRequest('The body must be a JSON object, such as {"amount":5000,"currency":"USD"}.');
        }
        $this->body = json_decode($json, true);
    }

    /**
     * The key in an Idempotency-Key header: an RFC 9651 string, or else the text as it stands.
     *
     * @throws InvalidRequest
     */
    public static function keyFromHeader(?string $header): ?string
    {
        if ($header === null) {
            return null;
        }
        $key = trim($header, " \t");
        if (str_starts_with($key, '"')) {
            $quoted = preg_match('/^"((?:[^"\\\\]|\\\\["\\\\])*+)"(;.*)?$/D', $key, $parts) === 1;
            $key = $quoted ? stripslashes($parts[1]) : '';
        }
        if (preg_match('/^[ -~]{1,255}$/D', $key) !== 1) {
            throw new InvalidRequest(
                'An Idempotency-Key is 1 to 255 printable ASCII characters, plain or in a pair of double quotes.',
            );
        }
        return $key;
    }

    /** SHA-256 of the method, the path and the canonical body. */
    public function fingerprint(): string
    {
        return hash('sha256', "$this->method $this->path\n$this->canonicalBody");
    }
}
