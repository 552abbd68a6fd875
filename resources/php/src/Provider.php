<?php

declare(strict_types=1);

namespace Idemlab;

/** Whatever performs the side effect. Implement it for your own payment provider. */
interface Provider
{
    /**
     * Performs the request. Given a key that it has seen, it returns the first result instead.
     *
     * @throws ProviderTimeout if the outcome is not known
     */
    public function execute(Request $request, ?string $key = null): Response;

    /**
     * The result under this key, if there is one. It performs nothing.
     *
     * @throws ProviderTimeout
     */
    public function lookup(string $key): ?Response;
}
