<?php

declare(strict_types=1);

namespace Idemlab;

/** A statement failed. The message never holds a cell's value. */
class StoreError extends \RuntimeException
{
}
