<?php

declare(strict_types=1);

// Executes every request that arrives.
// A retry is a new request, so it charges again.

function schema(): array
{
    return [];
}

function handle(Request $request, Provider $provider): Response
{
    return $provider->execute($request);
}
