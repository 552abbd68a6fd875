<?php

declare(strict_types=1);

namespace Idemlab;

/** The database cannot be reached, or does not accept writes. */
final class StoreUnavailable extends StoreError
{
}
