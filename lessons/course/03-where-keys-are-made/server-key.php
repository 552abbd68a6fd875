<?php

declare(strict_types=1);

// Makes up a key for each request that arrives.

function handle(Request $request, Provider $provider): Response
{
    return $provider->execute($request, token());
}
