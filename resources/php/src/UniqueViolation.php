<?php

declare(strict_types=1);

namespace Idemlab;

/** A row with the same values in the unique index already exists. */
final class UniqueViolation extends StoreError
{
}
