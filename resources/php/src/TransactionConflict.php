<?php

declare(strict_types=1);

namespace Idemlab;

/** A deadlock, a serialization failure, or a lock that stayed busy. Trying again may work. */
final class TransactionConflict extends StoreError
{
}
