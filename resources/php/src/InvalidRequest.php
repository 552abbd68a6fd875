<?php

declare(strict_types=1);

namespace Idemlab;

/** The client's key or body cannot be used. The message is fit to send back in a 400. */
final class InvalidRequest extends \InvalidArgumentException
{
}
