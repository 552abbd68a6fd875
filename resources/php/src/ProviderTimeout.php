<?php

declare(strict_types=1);

namespace Idemlab;

/** The provider gave no answer. The effect may or may not have happened. */
final class ProviderTimeout extends \RuntimeException
{
}
